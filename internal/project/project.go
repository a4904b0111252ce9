// Package project lays the change map of two syntax trees over their line diff,
// and so marks what changed on each changed line.
package project

import (
	"github.com/siftdiff/siftdiff/internal/align"
	"github.com/siftdiff/siftdiff/internal/syntax"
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

// cosmetic kinds never change the program, even where the options make them significant.
const cosmetic = Format | Style | Comment

func kindsOf(class syntax.Class) Kinds {
	switch class {
	case syntax.ClassDirective:
		return Directive
	case syntax.ClassDocstring:
		return Docstring
	case syntax.ClassComment:
		return Comment
	case syntax.ClassStyle:
		return Style
	default:
		return Code
	}
}

// A Projection is the marks on the lines of both versions.
type Projection struct {
	Old, New *Side
	// FirstDoubt is the first doubt that cost a changed line, if any.
	FirstDoubt *SideDoubt

	ignore Kinds
}

// A SideDoubt is a doubt, and the version that has it.
type SideDoubt struct {
	syntax.Doubt
	Side *align.Side
}

// Unmarked is a projection without any mark. Ignore is what counts as noise.
func Unmarked(pair *align.Pair, ignore Kinds) *Projection {
	p := &Projection{ignore: ignore}
	p.Old, p.New = newSide(p, pair.Old), newSide(p, pair.New)
	p.Old.other, p.New.other = p.New, p.Old
	return p
}

// Mark marks every change.
func (p *Projection) Mark() {
	p.markGaps()
	for _, s := range p.sides() {
		s.markNovelAtoms()
		s.markRegrouped()
		s.markNewCode()
	}
	for _, s := range p.sides() {
		s.markSwallowingComments()
		s.markMovedSwallowingComments()
	}
	p.markCommentsLeftOpen()
	p.markDoubts()
	p.markUnexplained()
	p.markPartingBlanks()
}

func (p *Projection) blocks() int32 { return p.Old.Blocks() }

func (p *Projection) sides() [2]*Side { return [2]*Side{p.Old, p.New} }
