package comment

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/siftdiff/siftdiff/model"
)

// hostContext is the number of unchanged lines that every host shows around a change.
const hostContext = 3

// A row is a line of a hunk, with the numbers that each side has reached there.
type row struct {
	*model.Line
	oldAt, newAt int
}

// An anchor is where a comment goes.
type anchor struct {
	level  Level
	reason string
	file   model.HostFile
	// For a line comment: its ends, which are both removed lines if old is set and else neither.
	first, last row
	old         bool
	// used is set if the remark is about a use of this declaration, and the anchor is at the declaration.
	used *model.Reference
}

func (a anchor) number(r row) int { return r.number(a.old) }

func (a anchor) isRange() bool { return a.first.Line != a.last.Line }

// number is 0 if the row is not on that side.
func (r row) number(old bool) int {
	if old {
		return r.OldNo
	}
	return r.NewNo
}

func (r row) removed() bool { return r.Type == model.LineRemoved }

func (p *Placer) locate(remark Remark) anchor {
	if remark.Path == "" {
		return anchor{level: LevelGeneral}
	}
	file := p.files[remark.Path]
	if file == nil {
		return anchor{level: LevelGeneral, reason: "the file is not in the diff"}
	}
	// Without the host's list, our diff can stand for its diff only if they have one base.
	if pull := p.span.PullRequest; pull != nil && file.HostFile == nil && (!pull.Unlisted || pull.BaseSHA != p.span.FromSHA) {
		return anchor{level: LevelGeneral, reason: "the host does not list the file in the pull request"}
	}
	at := anchor{level: LevelFile}
	at.file = *cmp.Or(file.HostFile, &model.HostFile{OldPath: file.OldPath, NewPath: file.NewPath})
	if revision := file.Revision; revision != nil && file.HostFile == nil {
		if at.file = (model.HostFile{OldPath: revision.OldPath, NewPath: revision.NewPath}); path(at.file) == "" {
			return anchor{level: LevelGeneral, reason: "the pull request no longer changes the file"}
		}
	}
	hunks := p.hunks(file)
	switch {
	case remark.OffLines != "":
		at.reason = remark.OffLines
	case remark.Start < 1:
		at.reason = "no line is named"
	case len(hunks) == 0:
		at.reason = "the host shows no lines of this file"
	case remark.Old && !p.oldSideIsHosts(file, at.file):
		at.reason = "the old side of this diff is not the one that the host shows"
	default:
		at.cover(bestRows(hunks, file, remark), remark)
	}
	return at
}

// cover makes the anchor a line comment on the rows, if there are any.
func (a *anchor) cover(rows []row, remark Remark) {
	if len(rows) == 0 {
		a.reason = "the host's diff does not show " + describeLines(remark.Start, remark.End, remark.Old)
		return
	}
	// Hosts address an unchanged line by its new number, so an old range keeps to its removed lines.
	if a.old = slices.ContainsFunc(rows, row.removed); a.old {
		rows = slices.DeleteFunc(rows, func(r row) bool { return !r.removed() })
	}
	a.level, a.first, a.last = LevelLine, rows[0], rows[len(rows)-1]
	if start, end := a.first.number(remark.Old), a.last.number(remark.Old); start != remark.Start || end != remark.End {
		a.reason = "clipped to " + describeLines(start, end, remark.Old) + ", to lie on one side of one hunk of the host's diff"
	}
}

func (p *Placer) oldSideIsHosts(file *model.File, listed model.HostFile) bool {
	if file.OldIsReplay || file.OldPath != listed.OldPath {
		return false
	}
	if pull := p.span.PullRequest; pull != nil {
		return pull.BaseSHA == p.span.FromSHA
	}
	return p.span.BaselineKind != model.BaselineEarliestCommit
}

// hunks returns the runs of rows within which the host takes a comment.
func (p *Placer) hunks(file *model.File) (hunks [][]row) {
	switch {
	case file.Encoding != "" || file.OldMode == model.ModeSubmodule || file.NewMode == model.ModeSubmodule:
		// To git, UTF-16 is binary. A submodule's one line is in no file.
	case len(file.HostHunks) > 0:
		for i := range file.HostHunks {
			hunks = append(hunks, rowsOf(&file.HostHunks[i]))
		}
	case p.rules.takesAnyLine:
		for i := range file.Hunks {
			hunks = append(hunks, rowsOf(&file.Hunks[i]))
		}
	case file.HostFile != nil:
		// The host lists the file without a patch.
	case file.Revision != nil:
		for _, plain := range file.Revision.Hunks {
			hunks = append(hunks, rowsOfPlain(plain))
		}
	case file.OldIsReplay:
		// An interdiff's rows may be none of the pull request's, such as a line that was put back.
	case len(file.PlainHunks) > 0:
		for _, plain := range file.PlainHunks {
			hunks = append(hunks, rowsOfPlain(plain))
		}
	default:
		for i := range file.Hunks {
			hunks = append(hunks, narrow(rowsOf(&file.Hunks[i]))...)
		}
	}
	return hunks
}

func rowsOf(hunk *model.Hunk) []row {
	rows := make([]row, len(hunk.Lines))
	// Without context, a side that has no lines is numbered by the line before.
	first := func(start, count int) int {
		if count == 0 && start > 0 {
			return start + 1
		}
		return start
	}
	oldAt, newAt := first(hunk.OldStart, hunk.OldLines), first(hunk.NewStart, hunk.NewLines)
	for i := range hunk.Lines {
		line := &hunk.Lines[i]
		rows[i] = row{line, oldAt, newAt}
		if line.Type != model.LineAdded {
			oldAt++
		}
		if line.Type != model.LineRemoved {
			newAt++
		}
	}
	return rows
}

func rowsOfPlain(plain model.PlainHunk) []row {
	lines := make([]model.Line, len(plain.Types))
	for i := range lines {
		lines[i].Type = model.LineType(plain.Types[i : i+1])
	}
	hunk := model.NewHunk(plain.OldStart, plain.NewStart, lines)
	return rowsOf(&hunk)
}

// narrow cuts one of our hunks, which may have wide context, into those that git would show.
func narrow(rows []row) (hunks [][]row) {
	start, end := 0, -1
	for i, r := range rows {
		if r.Type == model.LineContext {
			continue
		}
		if from := max(i-hostContext, 0); from > end {
			start = from
			hunks = append(hunks, nil)
		}
		end = min(i+1+hostContext, len(rows))
		hunks[len(hunks)-1] = rows[start:end]
	}
	return hunks
}

// bestRows returns the remark's rows in the hunk where most of them are
// significant or, failing that, changed. The first hunk wins a tie.
func bestRows(hunks [][]row, file *model.File, remark Remark) (best []row) {
	significant := file.Ranges
	if remark.Old {
		significant = file.OldRanges
	}
	bestScore := []int{-1}
	for _, hunk := range hunks {
		var rows []row
		score := []int{0, 0}
		for _, r := range hunk {
			n := r.number(remark.Old)
			if n < remark.Start || n > remark.End {
				continue
			}
			rows = append(rows, r)
			if holds(significant, n) {
				score[0]++
			}
			if r.Type != model.LineContext {
				score[1]++
			}
		}
		if len(rows) > 0 && slices.Compare(score, bestScore) > 0 {
			best, bestScore = rows, score
		}
	}
	return best
}

func holds(ranges []model.Range, line int) bool {
	i, _ := slices.BinarySearchFunc(ranges, line, func(r model.Range, line int) int { return r.End - line })
	return i < len(ranges) && ranges[i].Start <= line
}

func describeLines(start, end int, old bool) string {
	lines := fmt.Sprintf("lines %d-%d", start, end)
	if start == end {
		lines = fmt.Sprintf("line %d", start)
	}
	if old {
		return "old " + lines
	}
	return lines
}
