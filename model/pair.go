package model

import (
	"cmp"
	"context"

	"github.com/siftdiff/siftdiff/linediff"
)

// A Pair is two versions of one file, ready to compare.
type Pair struct {
	// One path is enough for a file that kept its name. The new path gives the language.
	OldPath, NewPath string
	// Status is [StatusModified] if empty.
	Status           Status
	Similarity       int
	OldMode, NewMode Mode
	// Old and New are the contents, which are never modified. A symlink's is its
	// target, and a submodule's is "Subproject commit ID\n".
	Old, New []byte
	// Load, if set, is called just before the comparison to fill in a copy of
	// the pair, so that a large change is never in memory at once. Calls for
	// different pairs run concurrently. Its error becomes [File.Error].
	Load func(ctx context.Context, pair *Pair) error
	// Hunks, if set, stands in for contents that are not at hand. Every changed
	// line in it is then significant, and Fallback says why.
	Hunks    []Hunk
	Fallback string
	// Binary marks a binary change whose contents are not at hand.
	Binary bool
	// Pins names lines that must be shown as unchanged.
	Pins []linediff.Pin
	// Label is what the repository's attributes said of the file before the change.
	Label Label
	// Language is what those attributes call the file's language, in linguist's words, such as "C#".
	// It yields to [Options.Language], and one that this build lacks gives a line diff.
	// OldLanguage is the same for the old path of a file that was renamed or copied.
	Language, OldLanguage string
	// NoDiff says that those attributes have -diff or binary for the file. As in git, it is then taken
	// for binary: named, and significant, but without its lines. It yields to [Options.Text].
	NoDiff bool
	// Ignore, unless nil, is what those attributes call noise in the file. It replaces
	// the default of [Options.Ignore]. If both are set, only the kinds in both are noise.
	Ignore []Kind
	// IgnoreError says why Ignore is not known. No kind is then noise, and [File.Fallback] reports it.
	IgnoreError error
	Annotations
}

// Path is the pair's new path or, failing that, its old one.
func (p *Pair) Path() string { return cmp.Or(p.NewPath, p.OldPath) }
