package engine

import (
	"context"
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/astdiff"
	"github.com/siftdiff/siftdiff/internal/align"
	"github.com/siftdiff/siftdiff/internal/project"
	"github.com/siftdiff/siftdiff/internal/realign"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

// judgeBySyntax returns the result with its hunks, or why the file cannot be compared by syntax.
func judgeBySyntax(ctx context.Context, r Result, language *syntax.Language, t texts, opts Options) (_ Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = internalError(cause)
		}
	}()
	parser := newParser(language, r.Path(), t, opts)
	pair, err := parser.parsePair(ctx)
	if err != nil {
		return r, err
	}
	defer pair.Release()
	v, err := match(ctx, parser, pair)
	if err != nil {
		return r, err
	}
	if !t.isPinned && v.realign() {
		t.blocks = pair.Excerpts.FileBlocks()
	}
	v.project()
	if err := v.check(ctx); err != nil {
		return r, err
	}

	r.Engine, r.Fallback, r.FallbackReason = model.EngineAST, strings.Join(v.fallbacks, "; "), v.fallbackReason
	v.describe(&r, t)
	r.PlainHunks = t.plainHunks()
	if opts.Highlight {
		v.colour(ctx, r.Hunks)
	}
	return r, nil
}

// A verdict is what the syntax says of each changed line. It lives as long as the trees.
type verdict struct {
	parser *parser
	pair   *align.Pair
	marks  *project.Projection
	// applied says which blocks make up the smallest patch that gives the new program.
	applied []bool

	// fallbacks say which changed parts were not compared by syntax, and why.
	fallbacks      []string
	fallbackReason model.FallbackReason
}

// report notes a fallback. Each step's costs more than the one before, so the latest names the reason.
func (v *verdict) report(reason model.FallbackReason, text string) {
	v.fallbacks, v.fallbackReason = append(v.fallbacks, text), reason
}

func match(ctx context.Context, parser *parser, pair *align.Pair) (*verdict, error) {
	changes, err := astdiff.Match(ctx, pair.Old.Tree, pair.New.Tree, astdiff.Options{Guide: pair.Guide(), MaxVertices: parser.opts.Limits.MaxVertices})
	if err != nil {
		return nil, err
	}
	if err := pair.Adopt(changes); err != nil {
		return nil, err
	}
	v := &verdict{parser: parser, pair: pair, marks: project.Unmarked(pair, parser.opts.ignoredKinds())}
	if len(changes.Coarse) > 0 {
		line := pair.New.Atoms[pair.New.Nodes[changes.Coarse[0]].First].Line
		v.report(model.FallbackSearchBudget, fmt.Sprintf("search budget exceeded near line %d: aligned by tokens there", pair.New.Number(line)))
	}
	return v, nil
}

// realign lets the change map correct the line diff, if it is exact and the trees are sound.
func (v *verdict) realign() (differs bool) {
	if len(v.fallbacks) > 0 || v.pair.Old.DoubtsAChange() || v.pair.New.DoubtsAChange() {
		return false
	}
	blocks, differs := realign.ByTree(v.pair)
	if differs {
		v.pair.Rediff(blocks)
	}
	return differs
}

func (v *verdict) project() {
	v.marks.Mark()
	if doubt := v.marks.FirstDoubt; doubt != nil {
		which := "old line"
		if doubt.Side.IsNew {
			which = "line"
		}
		v.report(doubt.Reason(), fmt.Sprintf("%s at %s %d: the code around it is compared by line", doubt.Cause, which, doubt.Side.Number(doubt.CauseLine)))
	}
}
