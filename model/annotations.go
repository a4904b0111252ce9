package model

import "fmt"

// Annotations is what a source knows about a file beyond its content. It passes
// unchanged from a [Pair] to its [File].
type Annotations struct {
	// Notes says how the author's and upstream's edits met in an interdiff.
	Notes []Note `json:"notes,omitempty"`
	// OldIsReplay reports that the old side is an interdiff's replay, which is
	// in no commit: no comment can be anchored to its line numbers.
	OldIsReplay bool `json:"old_is_replay,omitempty"`
	// HostHunks are the hunks of the code host's own diff, which decide where
	// it accepts a comment.
	HostHunks []Hunk `json:"host_hunks,omitempty"`
	// PlainHunks outline the shortest line diff, if the file's own hunks depart
	// from it. Without HostHunks they are the best guess at the host's diff.
	PlainHunks []PlainHunk `json:"plain_hunks,omitempty"`
	// Revision is set in an interdiff, whose own hunks are not those of the pull request.
	Revision *RevisionDiff `json:"revision,omitempty"`
	// HostFile is set if the code host lists the file.
	HostFile *HostFile `json:"host_file,omitempty"`
}

// A PlainHunk is a hunk with three lines of context, without its texts.
type PlainHunk struct {
	OldStart int `json:"old_start"`
	NewStart int `json:"new_start"`
	// Types has the [LineType] of each row, as in "   --+   ".
	Types string `json:"types"`
}

// A RevisionDiff outlines what the second revision of an interdiff does to a
// file, from its own base. It is empty if that revision leaves the file alone.
type RevisionDiff struct {
	OldPath string      `json:"old_path,omitempty"`
	NewPath string      `json:"new_path,omitempty"`
	Hunks   []PlainHunk `json:"hunks,omitempty"`
}

// A HostFile is a file as the code host lists it. The host may pair renamed
// files differently from us.
type HostFile struct {
	// OldPath is empty for an added file, NewPath for a deleted one.
	OldPath string `json:"old_path,omitempty"`
	NewPath string `json:"new_path,omitempty"`
	// ChangeTrackingID is the file's number in an Azure DevOps pull request.
	ChangeTrackingID int `json:"change_tracking_id,omitempty"`
}

// A Note is a remark on an interdiff.
type Note struct {
	Kind NoteKind `json:"kind"`
	// Line is the nearest line of the new side, or 0 for the whole file.
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

// String gives the note on one line, as the text formats show it.
func (n Note) String() string {
	if n.Line > 0 {
		return fmt.Sprintf("%s at line %d: %s", n.Kind, n.Line, n.Message)
	}
	return fmt.Sprintf("%s: %s", n.Kind, n.Message)
}

// A NoteKind classifies a [Note].
type NoteKind string

// The kinds of a note.
const (
	NoteAbsorbed    NoteKind = "absorbed"    // upstream made the same edit
	NoteAdjacent    NoteKind = "adjacent"    // upstream edited the neighbouring lines
	NoteConflict    NoteKind = "conflict"    // upstream edited the same lines
	NoteApproximate NoteKind = "approximate" // made from patches alone
)
