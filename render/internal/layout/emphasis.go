package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

// maxWordDiffBytes bounds the work on one pair of lines.
const maxWordDiffBytes = 4096

func emphasise(row *Row) {
	before, after := &row.Old, &row.New
	if row.Context() {
		return
	}
	for _, cell := range [...]*Cell{before, after} {
		if cell.Line != nil {
			cell.emphasis = soundSpans(cell.Line)
			cell.showSpace = cell.Significant && strings.TrimSpace(cell.Text) == ""
		}
	}
	// Where most of a line stands out, nothing does.
	most := 0.6
	if before.Line != nil && after.Line != nil {
		if before.Counterpart == after.NewNo || before.Kind != model.KindCode {
			most = 0.85
		}
		before.showEnding = row.Significant() && before.EOL != after.EOL
		after.showEnding = before.showEnding
		if row.Significant() && equalButForSpace(before.Text, after.Text) {
			before.showSpace, after.showSpace = true, true
			before.emphasis, after.emphasis = changedSpace(before.Text, after.Text)
			return
		}
		refine(before, after)
	}
	for _, cell := range [...]*Cell{before, after} {
		switch {
		case cell.showSpace:
			cell.emphasis = whole(cell.Text)
		case cell.Line != nil && (share(cell.emphasis, cell.Text) >= most || rewritten(cell.emphasis, cell.Text)):
			cell.emphasis = nil
		}
	}
}

// soundSpans is nil unless the line's spans are in order and inside it: a caller may have built the line.
func soundSpans(line *model.Line) []model.Span {
	at := 0
	for _, span := range line.Spans {
		if span.Start < at || span.End < span.Start || span.End > len(line.Text) {
			return nil
		}
		at = span.End
	}
	return line.Spans
}

func whole(text string) []model.Span { return []model.Span{{End: len(text)}} }

// rewritten reports whether spans hold all of a line's words, and it has some.
func rewritten(spans []model.Span, text string) bool {
	at, changedWord := 0, false
	for _, span := range spans {
		if hasWord(text[at:span.Start]) {
			return false
		}
		at, changedWord = span.End, changedWord || hasWord(text[span.Start:span.End])
	}
	return changedWord && !hasWord(text[at:])
}

func hasWord(text string) bool {
	for i := range len(text) {
		if inWord(text[i]) {
			return true
		}
	}
	return false
}

func inWord(c byte) bool {
	return c >= utf8.RuneSelf || c == '_' || ('0' <= c && c <= '9') || ('a' <= c|0x20 && c|0x20 <= 'z')
}

// share is the part of a line that spans cover, leaving out its indentation.
func share(spans []model.Span, text string) float64 {
	size := 0
	for _, span := range spans {
		size += span.End - span.Start
	}
	return float64(size) / float64(max(len(strings.TrimSpace(text)), 1))
}

// invisible is white space in the widest sense: a byte order mark or a soft hyphen shows no more.
func invisible(r rune) bool {
	return unicode.IsSpace(r) || (r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Variation_Selector))
}

func equalButForSpace(a, b string) bool {
	for {
		a, b = strings.TrimLeftFunc(a, invisible), strings.TrimLeftFunc(b, invisible)
		if a == "" || b == "" || a[0] != b[0] {
			return a == b
		}
		a, b = a[1:], b[1:]
	}
}

// changedSpace finds the gaps that differ between two texts that are otherwise equal.
func changedSpace(a, b string) (inA, inB []model.Span) {
	gap := func(text string, at int) int {
		return len(text) - len(strings.TrimLeftFunc(text[at:], invisible))
	}
	for i, j := 0, 0; i <= len(a) && j <= len(b); {
		endA, endB := gap(a, i), gap(b, j)
		if a[i:endA] != b[j:endB] {
			inA, inB = append(inA, model.Span{Start: i, End: endA}), append(inB, model.Span{Start: j, End: endB})
		}
		i, j = endA+1, endB+1
	}
	return inA, inB
}

// refine narrows a replaced string, comment or line of text down to its changed words.
func refine(before, after *Cell) {
	oldSpans, newSpans := before.emphasis, after.emphasis
	if len(oldSpans)+len(newSpans) == 0 && before.Kind == model.KindText {
		oldSpans, newSpans = whole(before.Text), whole(after.Text)
	}
	if len(oldSpans) != len(newSpans) || len(before.Text)+len(after.Text) > maxWordDiffBytes {
		return
	}
	before.emphasis, after.emphasis = nil, nil
	for i := range oldSpans {
		inOld, inNew := changedWords(before.Text, after.Text, oldSpans[i], newSpans[i])
		before.emphasis, after.emphasis = append(before.emphasis, inOld...), append(after.emphasis, inNew...)
	}
}

// changedWords returns the spans themselves if they have little in common.
func changedWords(oldText, newText string, oldSpan, newSpan model.Span) (inOld, inNew []model.Span) {
	const shortest, leastCommon = 8, 0.4
	size := oldSpan.End - oldSpan.Start + newSpan.End - newSpan.Start
	if size >= 2*shortest {
		oldWords, oldStarts := words(oldText, oldSpan)
		newWords, newStarts := words(newText, newSpan)
		common := size
		for _, b := range linediff.Values(oldWords, newWords).Blocks {
			inOld = extend(inOld, oldText, oldStarts[b.OldStart], oldStarts[b.OldEnd])
			inNew = extend(inNew, newText, newStarts[b.NewStart], newStarts[b.NewEnd])
			common -= oldStarts[b.OldEnd] - oldStarts[b.OldStart] + newStarts[b.NewEnd] - newStarts[b.NewStart]
		}
		if common < size && float64(common) >= leastCommon*float64(size) {
			return inOld, inNew
		}
	}
	return []model.Span{oldSpan}, []model.Span{newSpan}
}

// extend adds a span, or lengthens the last one if only a space lies between them.
func extend(spans []model.Span, text string, start, end int) []model.Span {
	switch last := len(spans) - 1; {
	case start == end:
	case last >= 0 && text[spans[last].End:start] == " ":
		spans[last].End = end
	default:
		spans = append(spans, model.Span{Start: start, End: end})
	}
	return spans
}

// words cuts a span into words and single marks. The offsets end with the span's end.
func words(text string, span model.Span) (words []string, starts []int) {
	words, starts = make([]string, 0, 32), make([]int, 0, 32)
	for start := span.Start; start < span.End; {
		end := start + 1
		for end < span.End && inWord(text[start]) && inWord(text[end]) {
			end++
		}
		words, starts = append(words, text[start:end]), append(starts, start)
		start = end
	}
	return words, append(starts, span.End)
}
