package interdiff

import (
	"bytes"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/linediff"
)

var approximateNote = siftdiff.Note{
	Kind:    siftdiff.NoteApproximate,
	Message: "an edit of revision 1 that could not be located is shown reversed, at an estimated line",
}

// existenceNotes covers a file that either side added or deleted. Such a note
// stands for all those on the file's lines.
func (v versions) existenceNotes() []siftdiff.Note {
	note := func(kind siftdiff.NoteKind, message string) []siftdiff.Note {
		return []siftdiff.Note{{Kind: kind, Message: message}}
	}
	switch base, own, upstream := v.base1, v.head1, v.base2; {
	case !base.exists && own.exists && upstream.exists && bytes.Equal(own.content, upstream.content):
		return note(siftdiff.NoteAbsorbed, "upstream added the same file")
	case !base.exists && own.exists && upstream.exists:
		return note(siftdiff.NoteConflict, "upstream also added this file, with other content")
	case !base.exists, own.exists && own.mode == base.mode && bytes.Equal(own.content, base.content):
		return nil
	case !own.exists && !upstream.exists:
		return note(siftdiff.NoteAbsorbed, "upstream also deleted this file")
	case !upstream.exists:
		return note(siftdiff.NoteConflict, "upstream deleted this file, which revision 1 changed")
	case !own.exists && !bytes.Equal(base.content, upstream.content):
		return note(siftdiff.NoteConflict, "upstream changed this file, which revision 1 deleted")
	default:
		return nil
	}
}

// valueNotes words the outcome of mergeValue.
func valueNotes(kind siftdiff.NoteKind, what string) []siftdiff.Note {
	switch kind {
	case siftdiff.NoteAbsorbed:
		return []siftdiff.Note{{Kind: kind, Message: "upstream made the same change to the file's " + what}}
	case siftdiff.NoteConflict:
		return []siftdiff.Note{{Kind: kind, Message: "upstream and revision 1 both changed the file's " + what}}
	default:
		return nil
	}
}

func meetingNotes(meetings []linediff.Meeting, headHasLines bool) (notes []siftdiff.Note) {
	for _, m := range meetings {
		note := siftdiff.Note{Kind: siftdiff.NoteConflict}
		switch {
		case m.Kind == linediff.Absorbed:
			note.Kind, note.Message = siftdiff.NoteAbsorbed, "upstream made the same edit as revision 1"
		case m.Kind == linediff.Adjacent:
			note.Kind, note.Message = siftdiff.NoteAdjacent, "upstream edited the lines next to an edit of revision 1"
		case m.OwnLines == 0 && m.UpstreamLines > 0:
			note.Message = "upstream changed lines that revision 1 deleted"
		case m.UpstreamLines == 0 && m.OwnLines > 0:
			note.Message = "upstream deleted lines that revision 1 changed"
		default:
			note.Message = "upstream and revision 1 edited the same place"
		}
		if headHasLines {
			note.Line = m.Line + 1
		}
		notes = append(notes, note)
	}
	return notes
}
