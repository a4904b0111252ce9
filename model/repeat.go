package model

import (
	"cmp"
	"slices"
	"strings"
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
	f.Repeats = nil
	for _, id := range slices.Compact(slices.Sorted(f.repeatIDs)) {
		if repeat, found := FindRepeat(all, id); found {
			f.Repeats = append(f.Repeats, repeat)
		}
	}
}

// lines is how many lines of a whole diff name the repeat.
func (r Repeat) lines() int {
	if r.IsBlock() {
		return r.Count * (1 + strings.Count(r.Old+r.New, "\n"))
	}
	return 2 * r.Count
}

// A renumbering keeps apart the repeats of files that were compared separately, and so each count from 1.
type renumbering struct {
	// offset is added to the IDs of the comparison that the latest file came from.
	offset    int
	linesSeen map[int]int
}

// keepApart takes each file in turn, with the repeats of those before it.
func (n *renumbering) keepApart(file *File, known []Repeat) {
	if len(file.Repeats) == 0 {
		return
	}
	clashes := func(repeat Repeat) bool {
		repeat.ID += n.offset
		other, taken := FindRepeat(known, repeat.ID)
		return taken && (other != repeat || n.linesSeen[other.ID] >= other.lines())
	}
	if slices.ContainsFunc(file.Repeats, clashes) {
		n.offset = known[len(known)-1].ID
	}
	if n.offset > 0 {
		file.shiftRepeats(n.offset)
	}
	for id := range file.repeatIDs {
		n.linesSeen[id]++
	}
}

// shiftRepeats works on copies, since the file shares its slices with the caller's.
func (f *File) shiftRepeats(offset int) {
	f.Repeats, f.Hunks = slices.Clone(f.Repeats), slices.Clone(f.Hunks)
	for i := range f.Repeats {
		f.Repeats[i].ID += offset
	}
	for i := range f.Hunks {
		lines := slices.Clone(f.Hunks[i].Lines)
		for j := range lines {
			ids := slices.Clone(lines[j].Repeats)
			for k := range ids {
				ids[k] += offset
			}
			lines[j].Repeats = ids
		}
		f.Hunks[i].Lines = lines
	}
}

// repeatIDs yields each ID of each line.
func (f *File) repeatIDs(yield func(id int) bool) {
	for _, hunk := range f.Hunks {
		for i := range hunk.Lines {
			for _, id := range hunk.Lines[i].Repeats {
				if !yield(id) {
					return
				}
			}
		}
	}
}
