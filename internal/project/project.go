// Package project lays the change map of two syntax trees over their line diff,
// and so decides which changed lines are significant.
package project

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/siftdiff/siftdiff/astdiff"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
)

// Kinds is a set of things that changed on a line. Higher bits matter more.
type Kinds uint8

// The members of [Kinds].
const (
	Format Kinds = 1 << iota
	Style
	Comment
	Docstring
	Text
	Directive
	Code
)

// Input is two versions of a file and their line diff.
type Input struct {
	Language      *syntax.Language
	Before, After []string
	Blocks        []linediff.Block
	// Ignore is what counts as noise.
	Ignore Kinds
	// Context is how many lines around each change will be shown.
	Context int
	// Colours asks for [Line.Colours].
	Colours bool
	// WholeFile parses even the statements that are far from any change.
	WholeFile bool
	Parse     syntax.Options
	MaxBytes  int
	// MaxTokens of 0 means no limit.
	MaxTokens   int
	MaxVertices int
}

// A Result is the verdict on a file.
type Result struct {
	Old, New Side
	// Applied says which blocks make up the smallest patch that gives the new program.
	Applied []bool
	Symbols []SymbolChange
	// Fallback says which changed parts were not compared by syntax, and why.
	Fallback string
}

// A Line is the verdict on one line.
type Line struct {
	// Kinds is empty for an unchanged line. The line is significant if a member is not ignored.
	Kinds Kinds
	// Counterpart is the line of the other side that holds the first surviving token, or -1.
	Counterpart int32
	// Spans are offsets into the line as it stands in the file.
	Spans   []syntax.Extent
	Colours []Coloured
	// Prints identify the tokens and comments that start on a significant line.
	Prints []uint32
	// Nesting counts the blocks of indentation around the line.
	Nesting int16

	// noiseSpans become Spans if the line turns out to be noise.
	noiseSpans []syntax.Extent
	// displaced says that the line diff moves it past lines that the tree calls changed.
	displaced bool
	block     int32 // -1 if the line is unchanged
	twin      int32 // the equal line on the other side, or -1
	cause     int32 // offset of the first significant change, or -1
}

// A projection is the work on one file.
type projection struct {
	Input
	// Blocks are numbered by the lines of the excerpts.
	Blocks        []linediff.Block
	before, after side
	fallbacks     []string
}

// Compare parses both sides and judges each changed line. An error says why the
// file cannot be compared by syntax.
func Compare(ctx context.Context, in Input) (*Result, error) {
	in.Parse.DocstringsAreTrivia = in.Ignore&Docstring != 0
	p := &projection{Input: in}
	defer p.release()
	if err := p.parse(ctx); err != nil {
		return nil, err
	}
	changes, err := astdiff.Match(ctx, p.before.Tree, p.after.Tree, astdiff.Options{Guide: p.before.twins(), MaxVertices: in.MaxVertices})
	if err != nil {
		return nil, err
	}
	p.before.adopt(changes.Old)
	p.after.adopt(changes.New)
	if !p.partnersAscend() {
		return nil, errors.New("the change map failed its check")
	}
	if len(changes.Coarse) > 0 {
		line := p.after.Atoms[p.after.Nodes[changes.Coarse[0]].First].Line
		p.report(fmt.Sprintf("search budget exceeded near line %d: aligned by tokens there", p.after.fileLine(int(line))+1))
	}

	p.markGaps()
	for _, s := range p.sides() {
		s.markNovelAtoms()
		s.markRegrouped()
		s.markNewCode()
	}
	p.markDoubts()
	p.markUnexplained()
	applied, err := p.check(ctx)
	if err != nil {
		return nil, err
	}
	result := &Result{Applied: applied, Symbols: p.symbolChanges(), Fallback: strings.Join(p.fallbacks, "; ")}
	result.Old, result.New = p.before.finish(), p.after.finish()
	return result, nil
}

func (p *projection) sides() [2]*side { return [2]*side{&p.before, &p.after} }

func (p *projection) report(fallback string) { p.fallbacks = append(p.fallbacks, fallback) }

// parse tries excerpts first. An error near a change may be their doing, so then the whole is parsed.
func (p *projection) parse(ctx context.Context) error {
	before, after := p.Language.Prepare(p.Before), p.Language.Prepare(p.After)
	if cuts := p.findCuts(before, after); len(cuts) > 0 {
		err := p.parseWithout(ctx, cuts, before, after)
		if err != nil && !isRejected(err) || err == nil && !p.before.doubtsAChange() && !p.after.doubtsAChange() {
			return err
		}
		p.release()
	}
	return p.parseWithout(ctx, nil, before, after)
}

func isRejected(err error) bool {
	_, rejected := errors.AsType[*syntax.RejectedError](err)
	return rejected
}

func (p *projection) parseWithout(ctx context.Context, cuts []cut, before, after syntax.Text) (err error) {
	p.Blocks = excerptBlocks(p.Input.Blocks, cuts)
	p.before = side{p: p, other: &p.after, excerpt: newExcerpt(p.Before, before.Source, cuts, func(c cut) int { return c.oldStart })}
	p.after = side{p: p, other: &p.before, excerpt: newExcerpt(p.After, after.Source, cuts, func(c cut) int { return c.newStart }), isNew: true}
	for _, s := range p.sides() {
		if s.Tree, err = p.parseExcerpt(ctx, s.excerpt); err != nil {
			return err
		}
	}
	p.before.indexLines()
	p.after.indexLines()
	return nil
}

func (p *projection) parseExcerpt(ctx context.Context, e excerpt) (*syntax.Tree, error) {
	text := p.Language.Prepare(e.raw)
	if len(text.Source) > p.MaxBytes {
		return nil, fmt.Errorf("%d bytes to parse is over the limit of %d", len(text.Source), p.MaxBytes)
	}
	if len(text.Source) > p.MaxTokens && p.MaxTokens > 0 && roughTokens(text.Source) > p.MaxTokens {
		return nil, fmt.Errorf("more than %d tokens to parse", p.MaxTokens)
	}
	text.Whole, text.Seams = e.whole, e.seams
	return p.Language.Parse(ctx, text, p.Parse)
}

// roughTokens counts words and punctuation marks, by which a parser's memory goes.
func roughTokens(source string) (count int) {
	inWord := false
	for _, r := range source {
		isWord := r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
		if r > ' ' && (!isWord || !inWord) {
			count++
		}
		inWord = isWord
	}
	return count
}

func (p *projection) release() {
	for _, s := range p.sides() {
		if s.Tree != nil {
			s.Release()
		}
	}
}
