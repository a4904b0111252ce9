package follow

import (
	"github.com/siftdiff/siftdiff"
)

// lostCode looks for commented text among the added lines of every file. That
// covers what the engine does not call a move: short code, and files without a
// grammar. The key is the text of a quest's most telling removed line.
type lostCode map[string]*lostText

// A lostText has the quests that look up one text, and counts the places where it was added.
type lostText struct {
	quests []*quest
	places int
}

const (
	// neighbours is how many lines on either side may vouch for a match.
	neighbours = 20
	// minEvidence is the weight of matching text that makes chance unlikely.
	// Less will do in the same file, for a line that it had only once.
	minEvidence = 40
	// maxPlaces is the most added lines with one text among which a comment on that text is looked for.
	maxPlaces = 1000
)

// A quest is the search for one comment's text.
type quest struct {
	*trail
	lines  []lostLine // with the neighbours on both sides
	key    int        // the old line that is looked up
	unique bool
	// home is the comment's own file, and its block, where a match is no move.
	home      string
	homeBlock siftdiff.Range

	best     spot
	evidence int
	tied     bool
}

type lostLine struct {
	known  bool
	text   string
	weight int
}

func (l lostCode) add(t *trail, f *fileLines) {
	q, heaviest := &quest{trail: t, home: f.NewPath}, 0
	for no := t.start - neighbours; no <= t.end+neighbours; no++ {
		line := f.old[no]
		if line == nil {
			q.lines = append(q.lines, lostLine{})
			continue
		}
		own := weight(line.Text)
		q.lines = append(q.lines, lostLine{true, trimmed(line), own})
		if own > heaviest && line.Type == siftdiff.LineRemoved && no >= t.start && no <= t.end {
			q.key, heaviest = no, own
		}
	}
	if heaviest == 0 {
		return
	}
	text := trimmed(f.old[q.key])
	q.unique = f.occursOnceInOld(text)
	if added := f.blocks[f.blockAfter(q.key)].added; len(added) > 0 {
		q.homeBlock = siftdiff.Range{Start: added[0].NewNo, End: added[len(added)-1].NewNo}
	}
	if l[text] == nil {
		l[text] = &lostText{}
	}
	l[text].quests = append(l[text].quests, q)
}

func (l lostCode) search(f *fileLines) {
	places := map[*lostText][]int{}
	for _, b := range f.blocks {
		for _, line := range b.added {
			if lost := l[trimmed(line)]; lost != nil {
				places[lost] = append(places[lost], line.NewNo)
			}
		}
	}
	for lost, lines := range places {
		if lost.places += len(lines); lost.places > maxPlaces {
			continue
		}
		for _, q := range lost.quests {
			for _, newNo := range lines {
				q.consider(f, newNo)
			}
		}
	}
}

func (q *quest) line(oldNo int) lostLine {
	if at := oldNo - (q.start - neighbours); at >= 0 && at < len(q.lines) {
		return q.lines[at]
	}
	return lostLine{}
}

// consider weighs the new line as the place of the quest's key line.
func (q *quest) consider(f *fileLines, newNo int) {
	offset, evidence := newNo-q.key, 0
	run := func(from, step int) (last int) {
		for no := from; ; no += step {
			own := q.line(no)
			if line := f.new[no+offset]; !own.known || line == nil || trimmed(line) != own.text {
				return no - step
			}
			evidence += own.weight
		}
	}
	if first, last := run(q.key, -1), run(q.key+1, 1); first > q.start || last < q.end {
		return
	}
	atHome := f.NewPath == q.home
	if atHome && q.unique {
		evidence += minEvidence
	}
	found := spot{f.NewPath, q.start + offset, fateRelocated}
	if atHome && newNo >= q.homeBlock.Start && newNo <= q.homeBlock.End {
		found.fate = fateEdited // Only white space differs, and the engine did not call that noise.
	}
	if evidence > q.evidence {
		q.best, q.evidence, q.tied = found, evidence, false
	} else if evidence == q.evidence {
		q.tied = true
	}
}

// settle overrides the trails whose text was found at one place.
func (l lostCode) settle() {
	for _, lost := range l {
		for _, q := range lost.quests {
			switch {
			case lost.places > maxPlaces && q.result.Status == StatusOrphaned:
				q.result.fail(StatusUnknown, "the lines are gone, and their text was added in over 1,000 places")
			case lost.places <= maxPlaces && q.evidence >= minEvidence && !q.tied && q.best.fate == fateRelocated:
				q.settle(StatusMoved, q.best.path, q.best.line, q.best.line+q.end-q.start)
			}
		}
	}
}
