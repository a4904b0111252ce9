package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff/prompt"
)

func newInstructionsCommand() *cobra.Command {
	var wantsSchema bool
	cmd := &cobra.Command{
		Use:     "instructions",
		Short:   "Print what to tell a model before --format prompt",
		Example: "  { siftdiff instructions; siftdiff git main... --format prompt; } > prompt.txt",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			text := prompt.Instructions
			if wantsSchema {
				text = prompt.AnswerSchema
			}
			_, err := io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
	cmd.Flags().BoolVar(&wantsSchema, "schema", false, "print the JSON Schema of the answer")
	return cmd
}
