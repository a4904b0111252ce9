package repeats

import (
	"slices"
	"strings"
)

// A wording says a change as a replacement, with some of the unchanged text around it.
type wording struct {
	replacement
	// call is set for an argument that means nothing by itself, such as ", true".
	// Only calls of the same function share that edit.
	call string
}

// A site is one change of one pair.
type site struct {
	*pair
	index int
}

func (s site) change() *change { return &s.changes[s.index] }

// maxVoters bounds the sites, and so the wordings, that are in memory at once.
const maxVoters = 4096

// chooseEdits gives an edit to as many as it can of the sites, which all have the same change.
func chooseEdits(sites []site, edits map[wording]*edit) {
	// A plain rename is said plainly. A line that it does not explain, such as one that
	// was renamed only in part, must find its own company or stay in view.
	if core := sites[0].textOf(*sites[0].change()); standsAlone(core) {
		plain := slices.DeleteFunc(slices.Clone(sites), func(s site) bool { return !s.isOnlyUse(core, 0) })
		if len(plain) >= minPlaces {
			shared := editFor(edits, wording{replacement: core})
			for _, s := range plain {
				s.change().edit = shared
			}
			sites = slices.DeleteFunc(sites, func(s site) bool { return s.change().edit != nil })
		}
	}
	// Batches are of even size, so that the last is not too small to fold.
	batches := 1 + len(sites)/maxVoters
	for batch := range slices.Chunk(sites, 1+len(sites)/batches) {
		chooseByVote(batch, edits)
	}
}

func chooseByVote(sites []site, edits map[wording]*edit) {
	options := make([][]wording, len(sites))
	for i, s := range sites {
		options[i] = s.wordings()
	}
	// Each site takes the wording that is open to the most. Those left in too small a company try again.
	const rounds = 3
	for range rounds {
		chosen, takers := vote(options)
		for i, s := range sites {
			if len(options[i]) > 0 && takers[chosen[i]] >= minPlaces {
				s.change().edit, options[i] = editFor(edits, chosen[i]), nil
			}
		}
	}
}

// vote picks from each list the wording that is in the most lists, and of those the first.
func vote(options [][]wording) (chosen []wording, takers map[wording]int) {
	offers := map[wording]int{}
	for _, list := range options {
		for _, w := range list {
			offers[w]++
		}
	}
	chosen, takers = make([]wording, len(options)), map[wording]int{}
	for i, list := range options {
		most := 0
		for _, w := range list {
			if n := offers[w]; n > most {
				chosen[i], most = w, n
			}
		}
		takers[chosen[i]]++
	}
	return chosen, takers
}

// standsAlone reports whether a change can be said without any text around it.
func standsAlone(core replacement) bool {
	return !isBlank(core.old) && !isBlank(core.new) && hasName(core)
}

func hasName(r replacement) bool { return hasToken(r.old, isName) || hasToken(r.new, isName) }

// wordings lists the ways to say the change that are exact on its line and mean something, best first.
func (s site) wordings() []wording {
	c, line := s.change(), s.before.Text
	core := s.textOf(*c)
	if isBlank(core.old) && isBlank(core.new) {
		return nil // Layout that matters has to be seen in its place.
	}
	isNamed, isReplaced := hasName(core), core.old != "" && core.new != ""
	hasLiteral := hasToken(core.old, isWord) || hasToken(core.new, isWord)
	call := ""
	if isArgument := !isReplaced && strings.Contains(core.old+core.new, ","); isArgument && !isNamed {
		call = callAround(line, c.old.Start)
	}

	var located, vague []wording
	lefts, rights := s.margins()
	for _, right := range rights {
		for _, left := range lefts {
			w := wording{replacement: replacement{
				line[c.old.Start-left : c.old.End+right],
				s.after.Text[c.new.Start-left : c.new.End+right],
			}}
			if isBlank(w.old) || w.new == "" || !s.isOnlyUse(w.replacement, left) {
				continue
			}
			// A literal belongs to the key or call before it. An operator belongs to either operand.
			followsName := hasToken(w.old[:left], isName)
			precedesName := hasToken(w.old[len(w.old)-right:], isName)
			switch {
			case isNamed && isReplaced, followsName, precedesName && (isNamed || !hasLiteral):
				located = append(located, w)
			case isNamed || call != "":
				w.call = call
				vague = append(vague, w)
			}
		}
	}
	byLength := func(a, b wording) int { return a.length() - b.length() }
	slices.SortStableFunc(located, byLength)
	slices.SortStableFunc(vague, byLength)
	return append(located, vague...)
}

// length ranks wordings. One that leaves nothing but a space is the hardest to read.
func (w wording) length() int {
	if isBlank(w.new) {
		return maxLineBytes + len(w.old)
	}
	return len(w.old)
}

// margins lists how many bytes a wording may take in on each side of the change:
// none, a token or two, or all up to one of the next two words.
func (s site) margins() (lefts, rights []int) {
	line, own := s.before.Text, s.change().old
	floor, ceiling := 0, len(line)
	if s.index > 0 {
		floor = s.changes[s.index-1].old.End
	}
	if s.index+1 < len(s.changes) {
		ceiling = s.changes[s.index+1].old.Start
	}
	before, after := line[floor:own.Start], line[own.End:ceiling]
	lefts = marginsOf(len(before), func(taken int) string {
		end := len(before) - taken
		return before[tokenStart(before, end):end]
	})
	rights = marginsOf(len(after), func(taken int) string { return after[taken:tokenEnd(after, taken)] })
	return lefts, rights
}

func marginsOf(room int, nextToken func(taken int) string) []int {
	const maxTokens, maxWords = 10, 2
	margins := append(make([]int, 0, 4), 0)
	for n, taken, words := 0, 0, 0; taken < room && n < maxTokens && words < maxWords; n++ {
		token := nextToken(taken)
		taken += len(token)
		if isWord(token) {
			words++
		}
		isSecondMark := n == 1 && words == 0 && !isSpace(token[0])
		if n == 0 || isSecondMark || isWord(token) {
			margins = append(margins, taken)
		}
	}
	return margins
}

// isOnlyUse reports whether the line has r.old only where it was changed to r.new.
// The site's own change starts left bytes into it.
func (s site) isOnlyUse(r replacement, left int) bool {
	for from := 0; ; {
		at := strings.Index(s.before.Text[from:], r.old)
		if at < 0 {
			return true
		}
		start, end := from+at, from+at+len(r.old)
		explaining := slices.IndexFunc(s.changes, func(c change) bool {
			isAlike := c.old.Start == start+left && c.new.Start >= left && strings.HasPrefix(s.after.Text[c.new.Start-left:], r.new)
			isInLongerName := c.old.Start <= start && end <= c.old.End // "Account" in "AccountID", renamed too
			return isAlike || (isInLongerName && strings.Contains(s.textOf(c).new, r.new))
		})
		if explaining < 0 {
			return false
		}
		from = max(end, s.changes[explaining].old.End)
	}
}

// callAround names the function in whose parentheses an offset lies, if the line shows it.
func callAround(line string, offset int) string {
	for closed := 0; offset > 1; offset-- {
		switch line[offset-1] {
		case ')':
			closed++
		case '(':
			if closed--; closed >= 0 {
				continue
			}
			if name := line[tokenStart(line, offset-1) : offset-1]; isName(name) {
				return name
			}
			return ""
		}
	}
	return ""
}
