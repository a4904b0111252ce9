package comment

import (
	"slices"

	"github.com/siftdiff/siftdiff/model"
)

// A listedUse is an unchanged line that uses a changed declaration.
type listedUse struct {
	line      int
	reference *model.Reference
}

func usesByPath(references []model.Reference) map[string][]listedUse {
	byPath := map[string][]listedUse{}
	for i := range references {
		for _, use := range references[i].Uses {
			byPath[use.Path] = append(byPath[use.Path], listedUse{use.Line, &references[i]})
		}
	}
	return byPath
}

// usedBy returns the declaration that the first use among a remark's lines is listed under, or nil.
func (p *Placer) usedBy(remark Remark) *model.Reference {
	if remark.Old || remark.OffLines != "" {
		return nil
	}
	first := listedUse{line: remark.End + 1}
	for _, use := range p.uses[remark.Path] {
		if remark.Start <= use.line && use.line < first.line {
			first = use
		}
	}
	return first.reference
}

// locateDeclaration anchors a remark on a use to the change that the use has not followed.
func (p *Placer) locateDeclaration(reference *model.Reference, remark Remark) anchor {
	at := p.locate(Remark{Path: reference.Path})
	for _, candidate := range declarationLines(p.files[reference.Path], reference) {
		if onLine := p.locate(candidate); onLine.level == LevelLine {
			at = onLine
			break
		}
	}
	at.used = reference
	at.reason = "the host's diff does not show " + describeLines(remark.Start, remark.End, false) + ", where " + reference.Symbol + " is used"
	return at
}

// declarationLines lists where a declaration changed, the best place for a comment first.
func declarationLines(file *model.File, reference *model.Reference) (lines []Remark) {
	if file == nil {
		return nil
	}
	add := func(line int, old bool) {
		if line > 0 {
			lines = append(lines, Remark{Path: reference.Path, Old: old, Start: line, End: line})
		}
	}
	if isStillInFile := reference.To == nil || reference.To.Path == reference.Path; isStillInFile {
		add(reference.NewLine, false)
	}
	add(reference.OldLine, true)
	// In a long list of parameters, the one that changed may be too far from the name for the host to show both.
	for _, symbol := range file.Symbols {
		if symbol.Name == reference.Symbol && symbol.OldLine <= reference.OldLine && reference.OldLine <= symbol.OldEnd {
			add(firstWithin(file.Ranges, symbol.NewLine, symbol.NewEnd), false)
			add(firstWithin(file.OldRanges, symbol.OldLine, symbol.OldEnd), true)
		}
	}
	return lines
}

// firstWithin returns the first line from start to end that the ranges hold, or 0.
func firstWithin(ranges []model.Range, start, end int) int {
	if i := slices.IndexFunc(ranges, func(r model.Range) bool { return r.End >= start && r.Start <= end }); i >= 0 {
		return max(ranges[i].Start, start)
	}
	return 0
}
