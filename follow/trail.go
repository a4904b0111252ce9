package follow

import (
	"cmp"
	"slices"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
)

// A trail is one comment on its way.
type trail struct {
	result     *Result
	start, end int
}

// settle records a place. Code that is the same counts as moved if its place is not.
func (t *trail) settle(status Status, path string, start, end int) {
	comment := t.result.Comment
	*t.result = Result{Comment: comment, Status: status, Path: path, Side: cmp.Or(comment.Side, filter.SideNew), Start: start, End: end}
	if status == StatusSame {
		t.result.Status = t.result.sameOrMoved()
	}
}

// maxRange bounds the lines of one comment that are followed one by one.
const maxRange = 100_000

// follow settles the trail by its own file's diff, and reports whether that is sure.
func (t *trail) follow(f *fileLines) (sure bool) {
	switch {
	case f.Error != "":
		t.result.fail(StatusUnknown, f.Error)
		return true
	case f.Binary && f.Similarity != 100:
		t.result.fail(StatusUnknown, "binary file")
		return true
	case t.end-t.start >= maxRange:
		t.result.fail(StatusUnknown, "the range is over the limit of 100,000 lines")
		return true
	}
	spots, worst := t.mainSpots(f)
	if len(spots) == 0 {
		reason := "the lines were deleted"
		if f.NewPath == "" {
			reason = "the file was deleted"
		}
		t.result.fail(StatusOrphaned, reason)
		return false
	}
	byLine := func(a, b spot) int { return cmp.Compare(a.line, b.line) }
	path, start, end := spots[0].path, slices.MinFunc(spots, byLine).line, slices.MaxFunc(spots, byLine).line
	if !slices.IsSortedFunc(spots, byLine) {
		worst = min(worst, fateEdited)
	}
	if path == f.NewPath {
		end = t.extend(f, end)
		worst = min(worst, gained(f, start, end))
	}
	if worst <= fateEdited {
		t.settle(StatusChanged, path, start, end)
		return false
	}
	t.settle(StatusSame, path, start, end)
	t.result.Reformatted = worst == fateReformatted
	return true
}

// mainSpots locates the trail's lines. If they parted, it keeps those that went
// where most of their text did.
func (t *trail) mainSpots(f *fileLines) (spots []spot, worst fate) {
	type destination struct {
		path      string
		relocated bool
	}
	groups, weights := map[destination][]spot{}, map[destination]int{}
	var main destination
	worst, total := fateKept, 0
	for no := t.start; no <= t.end; no++ {
		s, own := f.locate(no), 1
		if line := f.old[no]; line != nil {
			own = weight(line.Text)
		}
		if worst, total = min(worst, s.fate), total+own; s.line == 0 {
			continue
		}
		to := destination{cmp.Or(s.path, f.NewPath), s.fate == fateRelocated || s.fate == fateCarried}
		s.path = to.path
		groups[to], weights[to] = append(groups[to], s), weights[to]+own
		if groups[main] == nil || weights[to] > weights[main] {
			main = to
		}
	}
	if len(groups) > 1 {
		worst = min(worst, fateEdited)
	}
	if weights[main] == 0 && total > 0 {
		return nil, fateGone // Only braces and blank lines are left.
	}
	return groups[main], worst
}

// extend takes in the lines that the trail's last line was broken into.
func (t *trail) extend(f *fileLines, end int) int {
	last := f.old[t.end]
	if last == nil || last.Type == siftdiff.LineContext {
		return end
	}
	for next := end + 1; f.isAdded(next); next = f.nextTraced[next] {
		from := f.origin(next)
		if from >= t.start && from <= t.end {
			end = next
		} else if from != 0 {
			break
		}
	}
	return end
}

// gained is the fate of new lines start to end, judged by what was added among them.
func gained(f *fileLines, start, end int) fate {
	worst := fateKept
	for no := start; no <= end; no++ {
		switch line := f.new[no]; {
		case line == nil || line.Type == siftdiff.LineContext:
		case line.Significant && (line.Move == nil || f.new[start].Move == nil):
			return fateEdited
		case !line.Significant:
			worst = fateReformatted
		}
	}
	return worst
}
