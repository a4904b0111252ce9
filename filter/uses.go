package filter

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/model"
)

// A Usage says why a suggestion on unchanged lines was kept: one of them uses a changed declaration.
type Usage struct {
	// Symbol, Path and Why are those of its [model.Reference].
	Symbol string               `json:"symbol"`
	Path   string               `json:"path"`
	Why    model.ReferenceCause `json:"why"`
	// Line is that of the use, in the suggestion's file.
	Line int `json:"line"`
}

// A listedUse is a use with the declaration that it is listed under.
type listedUse struct {
	*model.Use
	reference *model.Reference
}

// usesByPath has each file's uses in order. A line that uses several declarations keeps the weightiest.
func usesByPath(references []model.Reference) map[string][]listedUse {
	byPath := map[string][]listedUse{}
	for i := range references {
		for j := range references[i].Uses {
			use := &references[i].Uses[j]
			byPath[use.Path] = append(byPath[use.Path], listedUse{use, &references[i]})
		}
	}
	for path, uses := range byPath {
		slices.SortStableFunc(uses, func(a, b listedUse) int { return cmp.Compare(a.Line, b.Line) })
		byPath[path] = slices.CompactFunc(uses, func(a, b listedUse) bool { return a.Line == b.Line })
	}
	return byPath
}

// nearestUse returns the first use within the lines, or else the nearest within the tolerance, or nil.
func (f *indexedFile) nearestUse(lines model.Range, tolerance int) (nearest *listedUse) {
	next, _ := slices.BinarySearchFunc(f.uses, lines.Start, func(use listedUse, line int) int { return cmp.Compare(use.Line, line) })
	for i := max(next-1, 0); i <= next && i < len(f.uses); i++ {
		if distance := max(lines.Start-f.uses[i].Line, f.uses[i].Line-lines.End, 0); distance <= tolerance {
			nearest, tolerance = &f.uses[i], distance
		}
	}
	return nearest
}

// keepFor makes a use the reason to keep the suggestion, and moves it there if it only came near.
func (v *verdict) keepFor(use *listedUse) {
	v.use = use
	if line := (model.Range{Start: use.Line, End: use.Line}); !contains(v.lines, line) {
		v.detail = fmt.Sprintf("moved from %s to the use at %s", describeLines(v.side, v.lines), describeLines(v.side, line))
		v.lines, v.isInexact = line, true
	}
}

// explain adds the use to a kept suggestion.
func (u *listedUse) explain(kept *Kept) {
	kept.Use = &Usage{Symbol: u.reference.Symbol, Path: u.reference.Path, Why: u.reference.Why, Line: u.Line}
	if kept.Detail != "" {
		kept.Detail += "; "
	}
	kept.Detail += fmt.Sprintf("line %d is unchanged, but uses %s, declared in %s: %s", u.Line, u.reference.Symbol, u.reference.Path, describe.Cause(u.reference))
}

// withUses adds the uses that no hunk shows, as hunks of context, and puts all in the order of the new side.
func withUses(hunks []model.Hunk, uses []listedUse) []model.Hunk {
	var all []model.Hunk
	lastUse := -1
	for _, use := range uses {
		for len(hunks) > 0 && hunks[0].NewStart+hunks[0].NewLines <= use.Line {
			all, hunks, lastUse = append(all, hunks[0]), hunks[1:], -1
		}
		if isShown := len(hunks) > 0 && hunks[0].NewStart <= use.Line; isShown {
			continue
		}
		if lastUse < 0 || use.Line != lastUse+1 {
			all = append(all, model.Hunk{})
		}
		last := &all[len(all)-1]
		last.Lines, lastUse = append(last.Lines, model.Line{Type: model.LineContext, NewNo: use.Line, Text: use.Text}), use.Line
	}
	return append(all, hunks...)
}
