package follow

import (
	"github.com/siftdiff/siftdiff"
)

// lostCode looks for commented text among the added lines of every file. That
// covers what the engine does not call a move: short code, and files without a
// grammar. The key is the text of a quest's most telling removed line.
type lostCode map[string][]*quest

const (
	// neighbours is how many lines on either side may vouch for a match.
	neighbours = 20
	// minEvidence is the weight of matching text that makes chance unlikely.
	// Less will do in the same file, for a line that it had only once.
	minEvidence = 40
)

// A quest is the search for one comment's text.
type quest struct {
	*trail
	text   map[int]string // by old line, neighbours included
	key    int            // the old line that is looked up
	unique bool
	// home is the comment's own file, and its block, where a match is no move.
	home      string
	homeBlock siftdiff.Range

	best     spot
	evidence int
	tied     bool
}

func (l lostCode) add(t *trail, f *fileLines) {
	q, heaviest := &quest{trail: t, text: map[int]string{}, home: f.NewPath}, 0
	for no := t.start - neighbours; no <= t.end+neighbours; no++ {
		line := f.old[no]
		if line == nil {
			continue
		}
		q.text[no] = trimmed(line)
		if own := weight(line.Text); own > heaviest && line.Type == siftdiff.LineRemoved && no >= t.start && no <= t.end {
			q.key, heaviest = no, own
		}
	}
	if heaviest == 0 {
		return
	}
	q.unique = true
	for no, line := range f.old {
		q.unique = q.unique && (no == q.key || trimmed(line) != q.text[q.key])
	}
	if added := f.blocks[f.blockAfter(q.key)].added; len(added) > 0 {
		q.homeBlock = siftdiff.Range{Start: added[0].NewNo, End: added[len(added)-1].NewNo}
	}
	l[q.text[q.key]] = append(l[q.text[q.key]], q)
}

func (l lostCode) search(f *fileLines) {
	for _, b := range f.blocks {
		for _, line := range b.added {
			for _, q := range l[trimmed(line)] {
				q.consider(f, line.NewNo)
			}
		}
	}
}

// consider weighs the new line as the place of the quest's key line.
func (q *quest) consider(f *fileLines, newNo int) {
	offset, evidence := newNo-q.key, 0
	run := func(from, step int) (last int) {
		for no := from; ; no += step {
			text, known := q.text[no]
			if line := f.new[no+offset]; !known || line == nil || trimmed(line) != text {
				return no - step
			}
			evidence += weight(text)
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
	for _, quests := range l {
		for _, q := range quests {
			if q.evidence >= minEvidence && !q.tied && q.best.fate == fateRelocated {
				q.settle(StatusMoved, q.best.path, q.best.line, q.best.line+q.end-q.start)
			}
		}
	}
}
