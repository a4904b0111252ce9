package filter

import (
	"github.com/emirpasic/gods/trees/redblacktree"

	"github.com/siftdiff/siftdiff/model"
)

// An indexedFile is a file of the diff with the look-up tables built so far.
type indexedFile struct {
	*model.File
	// uses are its lines that use a changed declaration, in order. A file that
	// has nothing else isUnchanged, and its File is not one of the diff's.
	uses          []listedUse
	isUnchanged   bool
	before, after *sideView
}

func (f *indexedFile) side(side Side) *sideView {
	view := &f.after
	if side == SideOld {
		view = &f.before
	}
	if *view == nil {
		*view = &sideView{file: f.File, old: side == SideOld, inScope: map[Scope]*lineSet{}}
		if side == SideNew {
			(*view).uses = f.uses
		}
	}
	return *view
}

// inDiff is nil for a file that did not change.
func (f *indexedFile) inDiff() *model.File {
	if f.isUnchanged {
		return nil
	}
	return f.File
}

// A sideView is what the diff shows of one version of a file.
type sideView struct {
	file    *model.File
	old     bool
	uses    []listedUse
	inScope map[Scope]*lineSet
	text    *searchText
}

// number is the line's number on this side, or 0.
func (v *sideView) number(line *model.Line) int {
	if v.old {
		return line.OldNo
	}
	return line.NewNo
}

func (v *sideView) overlaps(scope Scope, lines model.Range) bool {
	if v.inScope[scope] == nil {
		v.inScope[scope] = v.linesIn(scope)
	}
	return v.inScope[scope].overlaps(lines)
}

// adds reports whether the scope takes in a line that is not significant.
func (s Scope) adds(line *model.Line) bool {
	switch s {
	case ScopeComments:
		return line.Kind == model.KindComment || line.Kind == model.KindDocstring
	case ScopeChanged:
		return line.Type != model.LineContext
	default:
		return s == ScopeHunk
	}
}

func (v *sideView) linesIn(scope Scope) *lineSet {
	set := &lineSet{redblacktree.NewWithIntComparator()}
	significant := v.file.Ranges
	if v.old {
		significant = v.file.OldRanges
	}
	for _, r := range significant {
		set.add(r)
	}
	if scope == ScopeSignificant {
		return set
	}
	for _, hunk := range v.file.Hunks {
		for i := range hunk.Lines {
			line := &hunk.Lines[i]
			if n := v.number(line); n > 0 && !line.Significant && scope.adds(line) {
				set.add(model.Range{Start: n, End: n})
			}
		}
	}
	return set
}

// A lineSet maps the starts of disjoint ranges to their ends.
type lineSet struct{ ends *redblacktree.Tree }

// last returns the last range that starts at or before line.
func (s *lineSet) last(line int) (model.Range, bool) {
	node, found := s.ends.Floor(line)
	if !found {
		return model.Range{}, false
	}
	return model.Range{Start: node.Key.(int), End: node.Value.(int)}, true
}

func (s *lineSet) overlaps(lines model.Range) bool {
	r, found := s.last(lines.End)
	return found && r.End >= lines.Start
}

func (s *lineSet) add(lines model.Range) {
	for r, found := s.last(lines.End); found && r.End >= lines.Start-1; r, found = s.last(lines.End) {
		lines = model.Range{Start: min(lines.Start, r.Start), End: max(lines.End, r.End)}
		s.ends.Remove(r.Start)
	}
	s.ends.Put(lines.Start, lines.End)
}
