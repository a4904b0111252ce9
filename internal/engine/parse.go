package engine

import (
	"context"

	"github.com/siftdiff/siftdiff/internal/align"
	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/excerpt"
	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/project"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
)

// A parser parses excerpts of one pair of files, within the limits.
type parser struct {
	language      *syntax.Language
	opts          Options
	path          string
	directives    directive.Patterns
	before, after *excerpt.File
	blocks        []lineno.Block[lineno.File]
}

func newParser(language *syntax.Language, path string, t texts, opts Options) *parser {
	p := &parser{
		language: language, opts: opts, path: path, directives: directive.MustCompile(opts.Directives),
		before: excerpt.NewFile(language, path, t.before), after: excerpt.NewFile(language, path, t.after),
		blocks: make([]lineno.Block[lineno.File], len(t.blocks)),
	}
	for i, block := range t.blocks {
		p.blocks[i] = fileBlock(block)
	}
	return p
}

func fileBlock(b linediff.Block) lineno.Block[lineno.File] {
	return lineno.Block[lineno.File]{
		Old: lineno.Run[lineno.File]{Start: lineno.File(b.OldStart), End: lineno.File(b.OldEnd)},
		New: lineno.Run[lineno.File]{Start: lineno.File(b.NewStart), End: lineno.File(b.NewEnd)},
	}
}

// parsePair tries excerpts first. An error near a change may be their doing, so then the whole is parsed.
func (p *parser) parsePair(ctx context.Context) (*align.Pair, error) {
	if excerpts, isCut := excerpt.AroundChanges(p.before, p.after, p.blocks); isCut && !p.opts.ParseWhole {
		pair, err := p.parseBoth(ctx, &excerpts)
		switch {
		case err == nil && !pair.Old.DoubtsAChange() && !pair.New.DoubtsAChange():
			return pair, nil
		case err == nil:
			pair.Release()
		case !fallback.IsRejection(err):
			return nil, err
		}
	}
	whole := excerpt.Uncut(p.before, p.after, p.blocks)
	return p.parseBoth(ctx, &whole)
}

func (p *parser) parseBoth(ctx context.Context, excerpts *excerpt.Pair) (*align.Pair, error) {
	size := len(excerpts.Old.Text.Source) + len(excerpts.New.Text.Source)
	p.opts.treeMemory.await(ctx, bytesPerParsedByte*int64(size))
	before, err := p.parse(ctx, &excerpts.Old)
	if err != nil {
		return nil, err
	}
	after, err := p.parse(ctx, &excerpts.New)
	if err != nil {
		before.Release()
		return nil, err
	}
	return align.Lines(excerpts, before, after), nil
}

func (p *parser) parse(ctx context.Context, e *excerpt.Excerpt) (*syntax.Tree, error) {
	opts := syntax.Options{Path: p.path, Directives: p.directives, DocstringsAreTrivia: p.opts.ignoredKinds()&project.Docstring != 0}
	return p.language.ParseWithin(ctx, e.Text, p.opts.Limits, opts)
}
