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
	latest := map[string]int{} // by the path that a file has so far
	for _, file := range files {
		source := cmp.Or(file.OldPath, file.NewPath)
		at, seen := latest[source]
		if seen && file.follows(&result[at]) {
			if err := result[at].compose(&file); err != nil {
				return nil, fmt.Errorf("line %d: %s does not follow from its change at line %d: %w", file.Line, source, result[at].Line, err)
			}
			delete(latest, source)
		} else {
			at, result = len(result), append(result, file)
		}
		latest[file.Path()] = at
	}
	return slices.DeleteFunc(result, func(file File) bool { return file.Status == "" }), nil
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

// compose leaves an empty Status for a file that came and went.
func (f *File) compose(next *File) (err error) {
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
		return nil
	}
	f.Hunks, err = composeHunks(f.Hunks, next.Hunks)
	return err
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

// A step is one row of a patch, or a run of unchanged lines that it does not show.
type step struct {
	model.Line
	skip int
}

// steps spells out a patch from the top of its file. An endless run follows.
func steps(hunks []model.Hunk) []step {
	var all []step
	at := 1
	for i := range hunks {
		before := oldExtent(&hunks[i])
		if before.first > at {
			all = append(all, step{skip: before.first - at})
		}
		for _, line := range hunks[i].Lines {
			all = append(all, step{Line: model.Line{Type: line.Type, Text: line.Text, EOL: line.EOL}})
		}
		at = before.end()
	}
	return all
}

// composeHunks walks the middle version, which is the first patch's result and the second's start.
func composeHunks(firstHunks, secondHunks []model.Hunk) ([]model.Hunk, error) {
	first, second := steps(firstHunks), steps(secondHunks)
	var merged []step
	for len(first) > 0 && len(second) > 0 {
		a, b := first[0], second[0]
		switch {
		case a.Type == model.LineRemoved:
			merged, first = append(merged, a), first[1:]
			continue
		case b.Type == model.LineAdded:
			merged, second = append(merged, b), second[1:]
			continue
		case a.skip == 0 && b.skip == 0 && strings.TrimSuffix(a.Text, "\r") != strings.TrimSuffix(b.Text, "\r"):
			return nil, fmt.Errorf("it expects %.40q where that leaves %.40q", b.Text, a.Text)
		case a.skip > 0 && b.skip > 0:
			merged = append(merged, step{skip: min(a.skip, b.skip)})
		case a.Type == model.LineAdded && b.Type == model.LineRemoved:
		case a.skip > 0 || b.Type == model.LineRemoved:
			merged = append(merged, b)
		default:
			merged = append(merged, a)
		}
		n := max(min(a.skip, b.skip), 1)
		first, second = consume(first, n), consume(second, n)
	}
	return hunksOf(slices.Concat(merged, first, second)), nil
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
			lines = append(lines, s.Line)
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
