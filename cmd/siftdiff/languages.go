package main

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/review"
)

func newLanguagesCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "languages",
		Short: "List the languages that are compared by syntax",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if format == "json" {
				return review.WriteJSON(cmd.OutOrStdout(), siftdiff.Languages())
			}
			if format != "table" {
				return fmt.Errorf("unknown format %q: choose from table, json", format)
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "LANGUAGE\tNOISE\tFILES")
			for _, language := range siftdiff.Languages() {
				var noise []string
				for _, kind := range language.Noise {
					noise = append(noise, string(kind))
				}
				fmt.Fprintf(table, "%s\t%s\t%s\n", language.Name, strings.Join(noise, ","), strings.Join(slices.Concat(language.Extensions, language.FileNames), " "))
			}
			return table.Flush()
		},
	}
	cmd.Flags().StringVar(&format, "format", "table", "output `FORMAT`: table, json")
	return cmd
}
