package model

import (
	"cmp"
	"slices"
)

// A Repeat is an edit, or an added or removed block, that occurs in four places or more.
//
// An edit has both Old and New, each a part of one line. Its lines come in pairs,
// a removed and an added one, which are each other's [Line.Counterpart] and have
// the same [Line.Repeats]. Replacing each Old by its New in the one gives the other.
//
// A block has only New, if it was added, or only Old. That is its lines, joined by line feeds.
type Repeat struct {
	// ID is unique within a diff, and counts from 1.
	ID  int    `json:"id"`
	Old string `json:"old"`
	New string `json:"new"`
	// Count is the number of places: pairs of lines, or copies of the block.
	Count int `json:"count"`
}

// IsBlock reports whether whole lines were added or removed, as opposed to edited.
func (r Repeat) IsBlock() bool { return r.Old == "" || r.New == "" }

// FindRepeat looks an ID up in [Diff.Repeats] or [File.Repeats].
func FindRepeat(repeats []Repeat, id int) (repeat Repeat, found bool) {
	if at, found := searchRepeats(repeats, id); found {
		return repeats[at], true
	}
	return Repeat{}, false
}

func searchRepeats(repeats []Repeat, id int) (at int, found bool) {
	return slices.BinarySearchFunc(repeats, id, func(r Repeat, id int) int { return cmp.Compare(r.ID, id) })
}

// withRepeat adds a repeat to a list in order of ID, or replaces the one with its ID.
func withRepeat(repeats []Repeat, repeat Repeat) []Repeat {
	at, found := searchRepeats(repeats, repeat.ID)
	if found {
		repeats[at] = repeat
		return repeats
	}
	return slices.Insert(repeats, at, repeat)
}

// LinkRepeats sets each file's Repeats from the diff's. [ReadDiff] does this
// itself; call it after decoding a diff's JSON in another way.
func (d *Diff) LinkRepeats() {
	for i := range d.Files {
		d.Files[i].LinkRepeats(d.Repeats)
	}
}

// LinkRepeats sets the file's Repeats to those that its lines name, out of a list in order of ID.
func (f *File) LinkRepeats(all []Repeat) {
	var ids []int
	for _, hunk := range f.Hunks {
		for i := range hunk.Lines {
			ids = append(ids, hunk.Lines[i].Repeats...)
		}
	}
	slices.Sort(ids)
	f.Repeats = nil
	for _, id := range slices.Compact(ids) {
		if repeat, found := FindRepeat(all, id); found {
			f.Repeats = append(f.Repeats, repeat)
		}
	}
}
