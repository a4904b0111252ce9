package interdiff

import (
	"bytes"
	"cmp"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/textenc"
	"github.com/siftdiff/siftdiff/linediff"
)

// A version is one state of a file. An absent file is empty.
type version struct {
	exists  bool
	content []byte
	mode    siftdiff.Mode
}

type versions struct{ base1, head1, base2, head2 version }

// replayInto fills in all of the pair but its paths.
func (v versions) replayInto(pair *siftdiff.Pair) {
	pair.OldIsReplay = true
	pair.Notes = append(pair.Notes, v.existenceNotes()...)
	pair.New = v.head2.content
	if !v.replayLines(pair) {
		content, kind := mergeValue(string(v.base1.content), string(v.head1.content), string(v.base2.content), string(v.head2.content))
		pair.Old = []byte(content)
		if len(pair.Notes) == 0 {
			pair.Notes = valueNotes(kind, "content")
		}
	}
	v.replayMode(pair)
	exists := v.base2.exists
	if v.head1.exists != v.base1.exists {
		exists = v.head1.exists
	}
	setStatus(pair, exists || len(pair.Old) > 0, v.head2.exists)
}

// replayLines reports false for a file that cannot be merged by line.
func (v versions) replayLines(pair *siftdiff.Pair) bool {
	var texts [4]textenc.Text
	for i, one := range []version{v.base1, v.head1, v.base2, v.head2} {
		texts[i] = textenc.Decode(one.content)
		if texts[i].Binary || one.mode == siftdiff.ModeSymlink || one.mode == siftdiff.ModeSubmodule {
			return false
		}
	}
	replayed := linediff.Replay(linediff.Revisions{Base1: texts[0].Content, Head1: texts[1].Content, Base2: texts[2].Content, Head2: texts[3].Content})
	encoding, _ := mergeValue(texts[0].Encoding, texts[1].Encoding, texts[2].Encoding, texts[3].Encoding)
	pair.Old, pair.Pins = textenc.Encode(replayed.Text, encoding), replayed.Pins
	if len(pair.Notes) == 0 {
		pair.Notes = meetingNotes(replayed.Meetings, len(pair.New) > 0)
	}
	return true
}

func (v versions) replayMode(pair *siftdiff.Pair) {
	// A mode that is unknown, or of an absent file, counts as unchanged.
	base := cmp.Or(v.base1.mode, v.base2.mode, v.head1.mode)
	mode, kind := mergeValue(base, cmp.Or(v.head1.mode, base), cmp.Or(v.base2.mode, base), v.head2.mode)
	pair.OldMode, pair.NewMode = mode, v.head2.mode
	pair.Notes = append(pair.Notes, valueNotes(kind, "mode")...)
}

// mergeValue merges something that has no parts. Of two values in conflict it
// returns one that the second head did not keep, so that the loss shows.
func mergeValue[T comparable](base, own, upstream, head T) (T, siftdiff.NoteKind) {
	switch {
	case own == base:
		return upstream, ""
	case upstream == base:
		return own, ""
	case own == upstream:
		return own, siftdiff.NoteAbsorbed
	case own == head:
		return upstream, siftdiff.NoteConflict
	default:
		return own, siftdiff.NoteConflict
	}
}

func setStatus(pair *siftdiff.Pair, inReplay, inHead bool) {
	switch {
	case inReplay && !inHead:
		pair.Status, pair.NewPath = siftdiff.StatusDeleted, ""
	case inHead && !inReplay:
		pair.Status, pair.OldPath = siftdiff.StatusAdded, ""
	case inHead && pair.OldPath != pair.NewPath:
		pair.Status = siftdiff.StatusRenamed
		if pair.Hunks == nil && !pair.Binary && bytes.Equal(pair.Old, pair.New) {
			pair.Similarity = 100
		}
	case !inHead:
		pair.OldPath, pair.OldMode, pair.NewMode = pair.Path(), "", ""
	}
}
