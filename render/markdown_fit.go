package render

import (
	"slices"
	"sort"
)

// fit shares out the room. Names come first, and may take half of it. Then each
// rank gets what the ranks before it left: whole files, then the starts of the others.
// The lines behind folds come last.
func fit(sections []*section, room int) {
	ranked := slices.SortedStableFunc(slices.Values(sections), func(a, b *section) int { return int(a.rank - b.rank) })
	list := func(reserved int) {
		for _, s := range ranked {
			if !s.listed && s.titleSize() <= room-reserved {
				s.listed, room = true, room-s.titleSize()
			}
		}
	}
	list(room / 2)
	for rank := range rankCount {
		var tooLong []*section
		for _, s := range ranked {
			switch size := s.bodySize(len(s.body.rows)); {
			case s.rank != rank || !s.listed:
			case size <= room:
				s.body.shown, room = len(s.body.rows), room-size
			default:
				tooLong = append(tooLong, s)
			}
		}
		for i, s := range tooLong {
			const leastUseful = 1000
			share := min(room, max(room/(len(tooLong)-i), leastUseful))
			if rows := sort.Search(len(s.body.rows), func(n int) bool { return s.bodySize(n+1) > share }); s.body.upTo(rows).significant > 0 {
				s.body.shown, room = rows, room-s.bodySize(rows)
			}
		}
	}
	list(0)
	for _, s := range ranked {
		if size := s.foldedSize(); s.body.shown > 0 && size <= room {
			s.folded.shown, room = len(s.folded.rows), room-size
		}
	}
}
