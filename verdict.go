package siftdiff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/moves"
	"github.com/siftdiff/siftdiff/internal/project"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
)

// kindsByWeight lists the kinds in the order in which they name a line that has several.
var kindsByWeight = [...]struct {
	bit  project.Kinds
	kind Kind
}{
	{project.Code, KindCode}, {project.Directive, KindDirective}, {project.Text, KindText}, {project.Docstring, KindDocstring},
	{project.Comment, KindComment}, {project.Style, KindStyle}, {project.Format, KindFormat},
}

func ignoredKinds(o Options) (ignored project.Kinds) {
	for _, k := range kindsByWeight {
		if ignores(o, k.kind) {
			ignored |= k.bit
		}
	}
	return ignored
}

// chooseLanguage sets the file's language, and returns its rules or why there are none to use.
func chooseLanguage(file *File, before, after []string, opts Options) (*syntax.Language, error) {
	detect := func(path string, lines []string) string {
		if len(lines) == 0 {
			return cmp.Or(opts.Language, lang.Detect(path, ""))
		}
		return cmp.Or(opts.Language, lang.Detect(path, lines[0]))
	}
	if isLinkOrSubmodule(file) {
		return nil, errors.New("symbolic link or submodule")
	}
	if file.Language = detect(file.NewPath, after); file.Status == StatusDeleted {
		file.Language = detect(file.OldPath, before)
	}
	language := lang.Named(file.Language)
	switch {
	case file.Language == "":
		return nil, errors.New("no grammar for this file type")
	case ignoredKinds(opts) == 0:
		return nil, errors.New("nothing is ignored, so nothing was parsed")
	case language == nil:
		return nil, fmt.Errorf("this build has no grammar for %s", file.Language)
	case file.Status == StatusRenamed || file.Status == StatusCopied:
		if was := detect(file.OldPath, before); was != file.Language && !lang.Reads(file.Language, was) {
			return nil, errors.New("the file changed its language")
		}
	}
	return language, nil
}

func isLinkOrSubmodule(f *File) bool {
	return slices.ContainsFunc([]Mode{f.OldMode, f.NewMode}, func(m Mode) bool { return m == ModeSymlink || m == ModeSubmodule })
}

// judge compares the two sides by syntax. An error says why it could not.
func judge(ctx context.Context, file *File, before, after []string, blocks []linediff.Block, opts Options) (verdict *project.Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			verdict, err = nil, fmt.Errorf("internal error: %v", cause)
		}
	}()
	language, err := chooseLanguage(file, before, after, opts)
	if err != nil {
		return nil, err
	}
	return project.Compare(ctx, project.Input{
		Language: language, Before: before, After: after, Blocks: blocks,
		Ignore: ignoredKinds(opts), Context: contextLines(opts), Colours: opts.Highlight, WholeFile: opts.Highlight && opts.FunctionContext,
		Parse:    syntax.Options{Path: file.Path(), MaxDepth: opts.Limits.MaxDepth, Timeout: opts.Limits.ParseTimeout},
		MaxBytes: opts.Limits.MaxParseBytes, MaxTokens: opts.Limits.MaxParseTokens, MaxVertices: opts.Limits.MaxVertices,
	})
}

// An annotator copies a verdict into the rows of a file's hunks.
type annotator struct {
	*comparison
	verdict *project.Result
	ignored project.Kinds
	block   int // of the row at hand
}

func (a *annotator) annotate(hunk *Hunk) {
	inBlock := false
	for i := range hunk.Lines {
		row := &hunk.Lines[i]
		if row.Type != LineContext && !inBlock {
			a.block++
		}
		switch inBlock = row.Type != LineContext; row.Type {
		case LineRemoved:
			a.annotateChange(row, row.OldNo, &a.verdict.Old, &a.removed)
		case LineAdded:
			a.annotateChange(row, row.NewNo, &a.verdict.New, &a.added)
		default:
			row.Tokens = tokensOf(a.verdict.New.Line(row.NewNo - 1))
		}
	}
	if hunk.Symbol = enclosingSymbol(hunk, a.verdict); hunk.Symbol != "" {
		hunk.Header += " " + hunk.Symbol
	}
}

func (a *annotator) annotateChange(row *Line, number int, side *project.Side, movable *candidates) {
	line := side.Line(number - 1)
	kinds := line.Kinds &^ a.ignored
	if (a.Status == StatusAdded || a.Status == StatusDeleted) && kinds < project.Docstring {
		kinds = project.Code
	}
	row.Significant = kinds != 0
	for _, k := range kindsByWeight {
		if cmp.Or(kinds, line.Kinds)&k.bit != 0 {
			row.Kind = k.kind
			break
		}
	}
	row.Companion = !row.Significant && a.verdict.Applied[a.block]
	row.Counterpart, row.Tokens = int(line.Counterpart)+1, tokensOf(line)
	for _, span := range line.Spans {
		row.Spans = append(row.Spans, Span(span))
	}
	if row.Significant && row.Kind.Impact() == ImpactFunctionality && line.Kinds&project.Text == 0 {
		movable.rows = append(movable.rows, row)
		movable.lines = append(movable.lines, moves.Line{
			Number: int32(number), Block: int32(a.block), Counterpart: int32(row.Counterpart), Nesting: line.Nesting, Prints: line.Prints,
		})
	}
}

func tokensOf(line *project.Line) (tokens []Token) {
	for _, c := range line.Colours {
		tokens = append(tokens, Token{Span: Span(c.Extent), Class: TokenClass(c.Colour)})
	}
	return tokens
}
