package patch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// composeSeries folds each later change of a file into its first, so that line
// numbers are those of the final version. It also joins the deletion and the
// addition as which git prints a change of type.
func composeSeries(files []File) ([]File, error) {
	var result []File
	var changes [][]*File      // of each result
	latest := map[string]int{} // by the path that a file has so far
	for _, file := range files {
		source := cmp.Or(file.OldPath, file.NewPath)
		at, seen := latest[source]
		if seen && file.follows(&result[at]) {
			if err := result[at].composeHeader(&file); err != nil {
				return nil, result[at].notFollowedBy(&file, err)
			}
			delete(latest, source)
		} else {
			at, result, changes = len(result), append(result, file), append(changes, nil)
		}
		latest[file.Path()] = at
		if !result[at].Binary {
			changes[at] = append(changes[at], &file)
		}
	}
	for i := range result {
		if err := result[i].composeHunks(changes[i]); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(result, func(file File) bool { return file.Status == "" }), nil
}

func (f *File) notFollowedBy(later *File, why error) error {
	return fmt.Errorf("line %d: %s does not follow from its change at line %d: %w", later.Line, cmp.Or(later.OldPath, later.NewPath), f.Line, why)
}

// follows reports whether f starts from what earlier left. Within one commit, a
// rename or copy starts from the old version.
func (f *File) follows(earlier *File) bool {
	switch {
	case f.Missing != "" || earlier.Missing != "" || earlier.Status == "" || f.Status == model.StatusCopied:
		return false
	case f.Status == model.StatusRenamed:
		return f.message > earlier.message && earlier.Status != model.StatusDeleted
	default:
		return (f.Status == model.StatusAdded) == (earlier.Status == model.StatusDeleted)
	}
}

// composeHeader leaves an empty Status for a file that came and went.
func (f *File) composeHeader(next *File) error {
	if n := min(len(f.NewID), len(next.OldID)); f.NewID[:n] != next.OldID[:n] {
		return fmt.Errorf("blob %s is not %s; commits must come oldest first", next.OldID, f.NewID)
	}
	if len(f.Hunks) == 0 && !f.Binary && f.Status != model.StatusAdded {
		f.OldID = cmp.Or(f.OldID, next.OldID)
	}
	if len(next.Hunks) > 0 || next.Binary || next.Status == model.StatusDeleted || next.Status == model.StatusAdded {
		f.NewID, f.Similarity = next.NewID, 0
	}
	if f.Status != model.StatusAdded {
		f.OldMode = cmp.Or(f.OldMode, next.OldMode)
	}
	f.NewPath, f.NewMode = next.NewPath, cmp.Or(next.NewMode, f.NewMode)
	f.Binary, f.binaryData, f.message = f.Binary || next.Binary, nil, next.message
	f.composeStatus(next.Status)
	if f.Binary {
		f.Hunks = []model.Hunk{}
	} else if len(f.Hunks) == 0 {
		f.Hunks = next.Hunks // They stand for all until composeHunks.
	}
	return nil
}

func (f *File) composeStatus(next model.Status) {
	isNew := f.Status == model.StatusAdded || f.Status == model.StatusCopied
	switch {
	case next == model.StatusDeleted && isNew:
		f.Status = ""
	case next == model.StatusDeleted:
		f.Status, f.NewPath, f.NewMode = next, f.OldPath, ""
	case isNew:
	case f.OldPath == f.NewPath:
		f.Status = model.StatusModified
	case next == model.StatusRenamed || next == model.StatusAdded:
		f.Status = model.StatusRenamed
	}
}

// composeHunks gives f the sum of its changes, which are in order.
func (f *File) composeHunks(changes []*File) error {
	if len(changes) < 2 {
		return nil
	}
	sum, err := f.sumOf(changes)
	if err == nil && !f.Binary {
		f.Hunks = hunksOf(sum)
	}
	return err
}

// sumOf composes halves. Adding one change at a time would copy the growing sum for each.
func (f *File) sumOf(changes []*File) ([]step, error) {
	if len(changes) == 1 {
		return stepsOf(changes[0]), nil
	}
	first, err := f.sumOf(changes[:len(changes)/2])
	if err != nil {
		return nil, err
	}
	second, err := f.sumOf(changes[len(changes)/2:])
	if err != nil {
		return nil, err
	}
	return f.composeSteps(first, second)
}

// A step is one row of a patch, or a run of unchanged lines that it does not show.
type step struct {
	row  *model.Line
	from *File // the first change that shows the row's line
	skip int
}

func (s step) is(lineType model.LineType) bool { return s.row != nil && s.row.Type == lineType }

// stepsOf spells out a change from the top of its file. An endless run follows.
func stepsOf(change *File) []step {
	var all []step
	at := 1
	for i := range change.Hunks {
		hunk := &change.Hunks[i]
		before := oldExtent(hunk)
		if before.first > at {
			all = append(all, step{skip: before.first - at})
		}
		for j := range hunk.Lines {
			all = append(all, step{row: &hunk.Lines[j], from: change})
		}
		at = before.end()
	}
	return all
}

// composeSteps walks the middle version, which is the first patch's result and the second's start.
func (f *File) composeSteps(first, second []step) ([]step, error) {
	merged := make([]step, 0, len(first)+len(second))
	for len(first) > 0 && len(second) > 0 {
		a, b := first[0], second[0]
		switch {
		case a.is(model.LineRemoved):
			merged, first = append(merged, a), first[1:]
			continue
		case b.is(model.LineAdded):
			merged, second = append(merged, b), second[1:]
			continue
		case a.skip > 0 && b.skip > 0:
			merged = append(merged, step{skip: min(a.skip, b.skip)})
		case a.skip > 0:
			merged = append(merged, b)
		case b.skip == 0 && strings.TrimSuffix(a.row.Text, "\r") != strings.TrimSuffix(b.row.Text, "\r"):
			return nil, f.notFollowedBy(b.from, fmt.Errorf("it expects %.40q where that leaves %.40q", b.row.Text, a.row.Text))
		case a.is(model.LineAdded) && b.is(model.LineRemoved):
		case b.is(model.LineRemoved):
			merged = append(merged, step{row: b.row, from: a.from})
		default:
			merged = append(merged, a)
		}
		n := max(min(a.skip, b.skip), 1)
		first, second = consume(first, n), consume(second, n)
	}
	return append(append(merged, first...), second...), nil
}

func consume(steps []step, lines int) []step {
	if steps[0].skip > lines {
		steps[0].skip -= lines
		return steps
	}
	return steps[1:]
}

func hunksOf(steps []step) []model.Hunk {
	hunks := []model.Hunk{}
	oldAt, newAt := 1, 1
	var lines []model.Line
	for _, s := range append(steps, step{skip: 1}) {
		if s.skip == 0 {
			lines = append(lines, model.Line{Type: s.row.Type, Text: s.row.Text, EOL: s.row.EOL})
			continue
		}
		hunk := newHunk(oldAt, newAt, lines, "")
		if slices.ContainsFunc(lines, func(line model.Line) bool { return line.Type != model.LineContext }) {
			hunks = append(hunks, hunk)
		}
		oldAt, newAt, lines = oldAt+hunk.OldLines+s.skip, newAt+hunk.NewLines+s.skip, nil
	}
	return hunks
}
