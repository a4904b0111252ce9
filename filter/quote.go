package filter

import (
	"fmt"
	"index/suffixarray"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/cells"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/model"
)

// minFragment is the fewest bytes with which a part of a line identifies a place.
const minFragment = 6

// rowPrefix matches what stands before the code in a row of a prompt or a patch.
var rowPrefix = lazy.Pattern(`(?m)^(?:\[(?:Line|Old) \d+\] [+-]|\d+ [+ ]|\d+[-+<> ]|[+-])`)

// followQuote moves the verdict to the one place that the quote matches, unless it also matches where it is.
func (s *sieve) followQuote(v *verdict, file *indexedFile, suggestion Suggestion) {
	side, found := findQuote(file, suggestion)
	hasLines := suggestion.Start != 0
	isOnStatedSide := side == v.side || suggestion.Side == ""
	places := found.best
	if !hasLines && len(places) > 1 { // Of equal lines, the changed one is meant.
		inScope := slices.DeleteFunc(slices.Clone(places), func(r model.Range) bool { return !file.side(side).overlaps(s.scope, r) })
		if len(inScope) > 0 {
			places = inScope
		}
	}
	v.quoteNotFound, v.isInexact = len(found.all) == 0, true
	switch here, isHere := found.at(v.lines); {
	case isHere && side == v.side:
		if suggestion.End == 0 && here.Start == v.lines.Start && here != v.lines {
			v.detail, v.lines = fmt.Sprintf("widened by its quote to %s", describeLines(side, here)), here
		}
		v.isInexact = here != v.lines
	case len(places) == 1 && isOnStatedSide:
		if hasLines {
			v.detail = fmt.Sprintf("moved by its quote from %s to %s", describeLines(v.side, v.lines), describeLines(side, places[0]))
		}
		v.isInexact = suggestion.End != 0 && v.lines.End-v.lines.Start != places[0].End-places[0].Start
		v.side, v.lines = side, places[0]
	case hasLines:
	case v.quoteNotFound:
		v.reason, v.detail = ReasonOutsideDiff, "it names no line, and its quote is not in the file's diff"
	default:
		v.reason, v.detail = ReasonInvalid, "it names no line, and its quote does not single one out"
	}
}

// findQuote tries the stated side first, and the quote as it is before what may be left of it without decoration.
func findQuote(file *indexedFile, suggestion Suggestion) (Side, quoteMatches) {
	sides := []Side{SideNew, SideOld}
	if suggestion.Side == SideOld {
		slices.Reverse(sides)
	}
	stated := model.Range{Start: suggestion.Start, End: max(suggestion.Start, suggestion.End)}
	weakSide, weak := sides[0], quoteMatches{}
	for _, side := range sides {
		text := file.side(side).searchText()
		for _, tidy := range []func(string) string{strings.TrimSpace, withoutRowPrefixes, withoutBackticks} {
			found := text.find(tidy(suggestion.Quote))
			if _, isHere := found.at(stated); len(found.best) > 0 || (isHere && side == sides[0]) {
				return side, found
			}
			if len(weak.all) == 0 {
				weakSide, weak = side, found
			}
		}
	}
	return weakSide, weak
}

func withoutRowPrefixes(quote string) string { return rowPrefix().ReplaceAllString(quote, "") }

var codeMarkup = lazy.Pattern("^\\s*(?:```.*\n|`+|…|\\.\\.\\.)|(?:`+|…|\\.\\.\\.)\\s*$")

// withoutBackticks also removes the ellipsis of a clipped row.
func withoutBackticks(quote string) string {
	return codeMarkup().ReplaceAllString(withoutRowPrefixes(quote), "")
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

// find returns the places that quote matches.
func (t *searchText) find(quote string) quoteMatches {
	var words strings.Builder
	if !writeWords(&words, quote) {
		return quoteMatches{}
	}
	quote = strings.TrimSuffix(words.String(), " ")
	found, known := t.matches[quote]
	if !known {
		found = t.match(quote)
		t.matches[quote] = found
	}
	return found
}

// quoteMatches are the places of a quote in order: all, and those that may overrule a line number.
// Among those, whole lines outrank parts of lines.
type quoteMatches struct{ all, best []model.Range }

// at returns a match within stated or around it. Both ends of the matches ascend, so two are enough to look at.
func (m quoteMatches) at(stated model.Range) (model.Range, bool) {
	startsHere := sort.Search(len(m.all), func(i int) bool { return m.all[i].Start >= stated.Start })
	endsHere := sort.Search(len(m.all), func(i int) bool { return m.all[i].End >= stated.End })
	for _, i := range []int{startsHere, endsHere} {
		if i < len(m.all) && (contains(stated, m.all[i]) || contains(m.all[i], stated)) {
			return m.all[i], true
		}
	}
	return model.Range{}, false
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
