package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/input"
	"github.com/siftdiff/siftdiff/render"
	"github.com/siftdiff/siftdiff/source"
)

// diffFlags are the flags of every command that prints a diff. Most set an
// option directly; resolve fills in the rest.
type diffFlags struct {
	compare siftdiff.Options
	source  source.Options
	render  render.Options
	budget  budgetFlags
	display displayFlags

	format           render.Format
	ignore           *string // nil unless given
	renames          string
	include, exclude []string
	references       bool
	exitCode         bool
	nameOnly, quiet  bool
	// ifInsignificant, if set, is called after a diff in which nothing significant changed.
	ifInsignificant func()
}

func (f *diffFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	var formats []string
	for _, format := range render.Formats() {
		formats = append(formats, string(format))
	}
	flags.StringVar((*string)(&f.format), "format", "", "output `FORMAT`: "+strings.Join(formats, ", ")+" (default side on a wide terminal, else inline)")
	flags.BoolVar(&f.render.Unfold, "unfold", false, "show what is folded: moves, repeats, noise in the views, and deleted files in a prompt")
	flags.BoolVar(&f.references, "references", false, "also list the unchanged lines that use a changed symbol, and the functions that are newly called")
	flags.Func("ignore", "`KINDS` that count as noise; add docstring, or give none (default format,style,comment)", f.setIgnore)
	flags.StringArrayVar(&f.compare.Directives, "directive", nil, "count comments that match `REGEX` as directives; may be repeated")
	flags.FuncP("context", "U", "show `N` lines of context (default 3, and 2 in a prompt)", f.setContext)
	flags.BoolVarP(&f.compare.FunctionContext, "function-context", "W", false, "widen each hunk to its enclosing function")
	flags.BoolVarP(&f.compare.IgnoreWhitespace, "ignore-all-space", "w", false, "ignore white space in files compared by line; can hide real changes")
	flags.BoolVar(&f.render.OldNumbers, "old-numbers", false, "number the removed rows of numbered and annotated")
	flags.BoolVar(&f.render.DropDeletions, "drop-deletions", false, "leave pure deletions out of the formats for a model")
	flags.BoolVar(&f.render.HideComments, "hide-comments", false, "leave changed comments that are far from any significant line out of a prompt")
	flags.BoolVar(&f.render.ShowLabelled, "show-labelled", false, "show lock, vendored, minified and generated files, snapshots and translations")
	f.budget.register(flags)
	flags.BoolVar(&f.source.NoRenames, "no-renames", false, "show a renamed file as deleted and added")
	flags.StringVarP(&f.renames, "find-renames", "M", "50", "least similarity of a rename, in `PERCENT`")
	flags.StringVar(&f.compare.Language, "language", "", "treat every file as `LANGUAGE`")
	flags.BoolVarP(&f.compare.Text, "text", "a", false, "show the lines of text files that .gitattributes marks -diff or binary")
	flags.StringArrayVar(&f.include, "include", nil, "compare only paths that match `GLOB`; may be repeated")
	flags.StringArrayVar(&f.exclude, "exclude", nil, "skip paths that match `GLOB`; may be repeated")
	flags.IntVarP(&f.compare.Jobs, "jobs", "j", 0, "compare `N` files at once (default one for each CPU)")
	f.display.register(cmd)
	flags.BoolVar(&f.exitCode, "exit-code", false, "exit 1 if something significant changed")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print nothing; implies --exit-code")
	flags.BoolVar(&f.nameOnly, "name-only", false, "list only the paths of the significant files")

	limits, defaults := &f.compare.Limits, siftdiff.Limits{}.WithDefaults()
	flags.IntVar(&limits.MaxFileBytes, "max-file-bytes", defaults.MaxFileBytes, "do not compare a file of more than `N` bytes")
	flags.IntVar(&limits.MaxLines, "max-lines", defaults.MaxLines, "compare files of at most `N` lines")
	flags.IntVar(&limits.MaxParseBytes, "max-parse-bytes", defaults.MaxParseBytes, "parse at most `N` bytes of a file")
	flags.IntVar(&limits.MaxParseTokens, "max-parse-tokens", defaults.MaxParseTokens, "parse at most `N` words and marks of a file")
	flags.IntVar(&limits.MaxDepth, "max-depth", defaults.MaxDepth, "compare by line where syntax nests deeper than `N`")
	flags.IntVar(&limits.MaxVertices, "max-vertices", defaults.MaxVertices, "search at most `N` vertices in one changed region")
	flags.DurationVar(&limits.ParseTimeout, "parse-timeout", defaults.ParseTimeout, "compare by line where a parse takes longer than `TIME`")

	complete(cmd, "format", formats...)
	complete(cmd, "ignore", "none", "format", "format,style", "format,style,comment", "format,style,comment,docstring")
	_ = cmd.RegisterFlagCompletionFunc("language", completeLanguage)
}

func (f *diffFlags) setIgnore(list string) error {
	f.ignore = &list
	return nil
}

func (f *diffFlags) setContext(value string) error {
	lines, err := strconv.Atoi(value)
	switch {
	case err != nil:
		return errors.New("not a number of lines")
	case lines < 0:
		return fmt.Errorf("--context %d is negative", lines)
	}
	f.compare.Context = cmp.Or(lines, siftdiff.NoContext)
	return nil
}

func complete(cmd *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

func completeLanguage(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	for _, language := range siftdiff.Languages() {
		names = append(names, language.Name)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func directoryFlag(cmd *cobra.Command, dir *string, usage string) {
	cmd.Flags().StringVarP(dir, "directory", "C", "", usage)
}

func inputLimitFlag(cmd *cobra.Command, limit *int) {
	cmd.Flags().IntVar(limit, "max-input-bytes", input.DefaultLimit, "refuse input of more than `N` bytes")
}

func fileOrStdin(args []string) string {
	if len(args) == 0 {
		return "-"
	}
	return args[0]
}

// resolve checks the flags and completes the options for output to stdout.
func (f *diffFlags) resolve(stdout io.Writer) (err error) {
	if err := f.display.resolve(stdout, &f.render); err != nil {
		return err
	}
	if f.nameOnly && f.format != "" {
		return errors.New("--name-only and --format cannot be combined")
	}
	f.exitCode = f.exitCode || f.quiet
	f.format = cmp.Or(f.format, f.display.defaultFormat)
	if err := f.format.Validate(); err != nil {
		return err
	}
	if err := f.budget.validate(f.format); err != nil {
		return err
	}
	if f.ignore != nil {
		if f.compare.Ignore, err = siftdiff.ParseIgnore(*f.ignore); err != nil {
			return err
		}
	}
	percent, err := strconv.Atoi(strings.TrimSuffix(f.renames, "%"))
	if err != nil || percent < 1 || percent > 100 {
		return fmt.Errorf("--find-renames %q is not a percentage from 1 to 100", f.renames)
	}
	f.source.RenameThreshold, f.source.MaxFileBytes = percent, f.compare.Limits.MaxFileBytes

	f.compare = f.format.Prepare(f.compare)
	return f.compare.Validate()
}
