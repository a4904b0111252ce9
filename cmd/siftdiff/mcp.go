package main

import (
	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff/internal/mcpserver"
)

func newMCPCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "mcp [-C DIR]",
		Short: "Serve a repository's changes to a coding agent",
		Long: "Run a Model Context Protocol server on standard input and output. Its tools only read:\n" +
			"diff, hidden, uses, interdiff and filter_comments.",
		Example: "  claude mcp add siftdiff -- siftdiff mcp\n  codex mcp add siftdiff -- siftdiff mcp",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return mcpserver.Serve(cmd.Context(), dir, version(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	directoryFlag(cmd, &dir, "serve the repository at `DIR`")
	return cmd
}
