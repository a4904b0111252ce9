package filter

import (
	"fmt"
	"index/suffixarray"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/cells"
	"github.com/siftdiff/siftdiff/model"
)

// minFragment is the fewest bytes with which a part of a line identifies a place.
const minFragment = 6

// rowPrefix matches what stands before the code in a row of a prompt or a patch.
var rowPrefix = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(?:\[(?:Line|Old) \d+\] [+-]|\d+ [+ ]|\d+[-+<> ]|[+-])`)
})

// followQuote moves the verdict to the one place that the quote matches, unless it also matches where it is.
func (v *verdict) followQuote(file *indexedFile, suggestion Suggestion) {
	sides := []Side{suggestion.Side}
	if suggestion.Side == "" {
		sides = []Side{SideNew, SideOld}
	}
	for _, side := range sides {
		text := file.side(side).searchText()
		stated := v.lines
		if side != v.side {
			stated = model.Range{}
		}
		place, matches := text.locate(suggestion.Quote, stated)
		if matches == 0 {
			place, matches = text.locate(rowPrefix().ReplaceAllString(suggestion.Quote, ""), stated)
		}
		if matches == 1 && place != stated {
			v.detail = fmt.Sprintf("moved by its quote from %s to %s", describeLines(v.side, v.lines), describeLines(side, place))
			v.side, v.lines = side, place
		}
		if matches > 0 {
			return
		}
	}
	v.quoteNotFound = true
}

func describeLines(side Side, lines model.Range) string {
	if lines.Start == lines.End {
		return fmt.Sprintf("%s line %d", side, lines.Start)
	}
	return fmt.Sprintf("%s lines %d-%d", side, lines.Start, lines.End)
}

// A searchText is one side's lines with each run of white space, line breaks
// included, as one space. A line feed separates hunks, so no match spans two.
type searchText struct {
	text    string
	starts  []int // of each line that is not blank
	numbers []int
	// matches remembers each quote's. After many quotes, index finds them without reading all of the text.
	matches map[string]quoteMatches
	index   *suffixarray.Index
}

func (v *sideView) searchText() *searchText {
	if v.text != nil {
		return v.text
	}
	v.text = &searchText{matches: map[string]quoteMatches{}}
	var text strings.Builder
	for _, hunk := range withUses(v.file.Hunks, v.uses) {
		for i := range hunk.Lines {
			number, start := v.number(&hunk.Lines[i]), text.Len()
			if number > 0 && writeWords(&text, cells.Text(&hunk.Lines[i])) {
				v.text.starts, v.text.numbers = append(v.text.starts, start), append(v.text.numbers, number)
			}
		}
		v.text.starts, v.text.numbers = append(v.text.starts, text.Len()), append(v.text.numbers, 0)
		text.WriteByte('\n')
	}
	v.text.text = text.String()
	return v.text
}

// writeWords writes each word and a space, and reports whether there was any.
func writeWords(to *strings.Builder, text string) bool {
	before := to.Len()
	for word := range strings.FieldsSeq(text) {
		to.WriteString(word)
		to.WriteByte(' ')
	}
	return to.Len() > before
}

// locate counts the places that quote matches and returns one of them. A match
// at stated outranks all others, and whole lines outrank parts of lines.
func (t *searchText) locate(quote string, stated model.Range) (place model.Range, matches int) {
	var words strings.Builder
	if !writeWords(&words, quote) {
		return place, 0
	}
	quote = strings.TrimSuffix(words.String(), " ")
	found, known := t.matches[quote]
	if !known {
		found = t.match(quote)
		t.matches[quote] = found
	}
	switch {
	case found.includes(stated):
		return stated, 1
	case len(found.best) == 0:
		return place, 0
	default:
		return found.best[0], len(found.best)
	}
}

// quoteMatches are the places of a quote in order: all, and those that may overrule a line number.
type quoteMatches struct{ all, best []model.Range }

// includes reports a match within stated or around it. Both ends of the matches ascend, so two are enough to look at.
func (m quoteMatches) includes(stated model.Range) bool {
	firstWithin := sort.Search(len(m.all), func(i int) bool { return m.all[i].Start >= stated.Start })
	firstAround := sort.Search(len(m.all), func(i int) bool { return m.all[i].End >= stated.End })
	isWithin := firstWithin < len(m.all) && contains(stated, m.all[firstWithin])
	isAround := firstAround < len(m.all) && contains(m.all[firstAround], stated)
	return isWithin || isAround
}

func (t *searchText) match(quote string) (m quoteMatches) {
	var partial []model.Range
	for _, start := range t.offsetsOf(quote) {
		end := start + len(quote)
		if t.splitsWord(start) || t.splitsWord(end) {
			continue
		}
		first, last := t.lineAt(start), t.lineAt(end)
		found := model.Range{Start: t.numbers[first], End: t.numbers[last]}
		m.all = append(m.all, found)
		switch {
		case start == t.starts[first] && end+1 == t.starts[last+1]:
			m.best = append(m.best, found)
		case len(quote) >= minFragment:
			partial = append(partial, found)
		}
	}
	if m.best == nil {
		m.best = slices.Compact(partial)
	}
	return m
}

// quotesBeforeIndexing is about as many searches as building the index costs.
const quotesBeforeIndexing = 64

// offsetsOf finds every occurrence, in order.
func (t *searchText) offsetsOf(quote string) (offsets []int) {
	if len(t.matches) >= quotesBeforeIndexing {
		if t.index == nil {
			t.index = suffixarray.New([]byte(t.text))
		}
		offsets = t.index.Lookup([]byte(quote), -1)
		slices.Sort(offsets)
		return offsets
	}
	for from := 0; ; {
		skipped := strings.Index(t.text[from:], quote)
		if skipped < 0 {
			return offsets
		}
		offsets, from = append(offsets, from+skipped), from+skipped+1
	}
}

func contains(outer, inner model.Range) bool {
	return outer.Start <= inner.Start && inner.End <= outer.End
}

func (t *searchText) lineAt(offset int) int {
	i, found := slices.BinarySearch(t.starts, offset)
	if !found {
		i--
	}
	return i
}

func (t *searchText) splitsWord(offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(t.text[:offset])
	after, _ := utf8.DecodeRuneInString(t.text[offset:])
	return inWord(before) && inWord(after)
}

func inWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
