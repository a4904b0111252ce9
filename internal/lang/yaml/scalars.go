package yaml

import (
	"math"
	"strings"
)

// No line is indented further than oneLine, so none can continue a scalar.
const oneLine = math.MaxInt

func isFlowIndicator(c byte) bool {
	return c == ',' || c == '[' || c == ']' || c == '{' || c == '}'
}

// referenceEnd is the end of an anchor, alias or tag. Parsers disagree on
// whether a tag takes in a comma or bracket, so this one does, and is rejected.
func (r *reader) referenceEnd(start int, inFlow bool) int {
	sigil, end := r.Source[start], start+1
	endsAtIndicator := inFlow && sigil == '*' // [*a, *b]
	for ; !r.isBlank(end); end++ {
		if endsAtIndicator && isFlowIndicator(r.Source[end]) {
			break
		}
	}
	name := r.Source[start+1 : end]
	isOddAnchor := sigil != '!' && strings.ContainsAny(name, ":?%@`,[]{}") // *a: b
	holdsIndicator := inFlow && strings.ContainsAny(name, ",[]{}")         // [!a, b]
	if isOddAnchor || holdsIndicator {
		r.reject(start)
		return len(r.Source)
	}
	return end
}

// scalarAt measures an alias or a flow scalar whose lines are indented past
// indent. Where there is none, it ends at its start.
func (r *reader) scalarAt(start, indent int, inFlow bool) (kind, end int) {
	switch c := r.ByteAt(start); c {
	case '*':
		return kindReference, r.referenceEnd(start, inFlow)
	case '"', '\'':
		return kindQuoted, r.quotedScalarEnd(start, indent)
	case '-', '?', ':':
		isDisputed := inFlow && (c != '-' || isFlowIndicator(r.ByteAt(start+1))) // [:a], [-]
		if r.isBlank(start+1) || isDisputed {
			return kindPlain, start
		}
	case 0, '\n', '\t', ',', '[', ']', '{', '}', '#', '&', '!', '|', '>', '%', '@', '`':
		return kindPlain, start
	}
	end = r.plainEnd(start, indent, inFlow)
	switch text := r.Source[start:end]; {
	case inFlow && strings.HasSuffix(text, ":"):
		return kindPlain, start
	case inFlow && strings.Contains(text, "?"), inFlow && hasPlaceholder(text): // What fills [$PORTS] may hold a comma.
		return kindDisputed, end
	default:
		return kindPlain, end
	}
}

// continues skips from a line feed to the next text, and reports whether a scalar may go on there.
func (r *reader) continues(lineFeed, indent int) (next int, ok bool) {
	var lineStart int
	for next = lineFeed; r.ByteAt(next) == '\n'; next = r.SkipIndent(lineStart) {
		lineStart = next + 1
	}
	isIndented := next < len(r.Source) && next-lineStart > indent
	return next, isIndented && r.Source[next] != '\t' && !r.isMarker(lineStart)
}

func (r *reader) plainEnd(start, indent int, inFlow bool) int {
	end := start
	for i := start; i < len(r.Source); i++ {
		switch c := r.Source[i]; {
		case c > ':' && !inFlow: // Most bytes are letters.
			end = i + 1
		case c == ' ':
		case c == '\n':
			next, ok := r.continues(i, indent)
			if !ok {
				return end
			}
			i = next - 1
		case c == '\t',
			c == '#' && end < i,        // "a #b", but not "a#b"
			c == ':' && r.isBlank(i+1), // "a: b", but not "a:b"
			inFlow && isFlowIndicator(c):
			return end
		default:
			end = i + 1
		}
	}
	return end
}

func (r *reader) quotedScalarEnd(start, indent int) int {
	quote := r.Source[start]
	for i := start + 1; i < len(r.Source); i++ {
		switch c := r.Source[i]; {
		case c == '\n':
			next, ok := r.continues(i, indent)
			// Parsers disagree on an empty line after an escaped line break.
			isEscaped := quote == '"' && r.Source[i-1] == '\\'
			if !ok || (isEscaped && strings.Count(r.Source[i:next], "\n") > 1) {
				return start
			}
			i = next - 1
		case c == '\'' && quote == c && r.ByteAt(i+1) == c: // 'it''s'
			i++
		case c == quote:
			return i + 1
		case c == '\\' && quote == '"' && r.ByteAt(i+1) != '\n':
			_, length := readEscape(r.Source[i+1:])
			if length == 0 {
				return start
			}
			i += length
		}
	}
	return start
}

// blockScalar adds a token for each line without its margin, so that a change stays on its own line.
func (r *reader) blockScalar(indent int) {
	headerEnd := r.Skip(r.At+1, "+-123456789")
	header := r.Source[r.At:headerEnd]
	r.open(kindBlock)
	defer r.close()
	r.Take(kindIndicator, headerEnd)
	lineEnd := r.LineEnd(headerEnd)
	r.At = r.Skip(headerEnd, " ")
	if r.At > headerEnd && r.Sees("#") {
		r.Take(kindComment, lineEnd)
		headerEnd = lineEnd
	}
	margin := r.margin(header, lineEnd, indent)
	if r.At < lineEnd || indent == outside || margin < 0 {
		r.reject(r.At)
		return
	}

	end, emptyFrom := headerEnd, lineEnd+1
	start := emptyFrom
	for ; start < len(r.Source); start = lineEnd + 1 {
		lineEnd = r.LineEnd(start)
		if text := r.SkipIndent(start); text < lineEnd && text-start < margin {
			break
		}
		if lineEnd-start > margin {
			r.emptyLines(emptyFrom, start)
			r.scalarLine(header, start+margin, lineEnd)
			end, emptyFrom = lineEnd, lineEnd+1
		}
	}
	if strings.Contains(header, "+") { // "|+" keeps the empty lines at its end.
		// Parsers disagree on whether spaces at the very end are a line.
		if start > len(r.Source) && end < len(r.Source) {
			r.reject(len(r.Source))
			return
		}
		end = max(end, r.emptyLines(emptyFrom, min(start, len(r.Source))))
	}
	r.At, r.endsInBlock = end, true
	r.advance()
}

// margin is the indentation of a block scalar's text, or -1 if an empty line before that is longer.
func (r *reader) margin(header string, lineFeed, indent int) int {
	if digit := strings.Trim(header, "|>+-"); digit != "" { // |2
		return indent + int(digit[0]-'0')
	}
	text := r.Skip(lineFeed, " \n")
	margin, longest := 0, 0
	for line := range strings.SplitSeq(r.Source[lineFeed:text], "\n") {
		margin, longest = len(line), max(longest, len(line))
	}
	if margin <= indent || text == len(r.Source) {
		margin = indent + 1
	}
	if longest > margin {
		return -1
	}
	return margin
}

// emptyLines adds the line feeds in a range, and returns the end of the last.
func (r *reader) emptyLines(from, to int) (end int) {
	for ; from < to; from++ {
		if r.Source[from] == '\n' {
			end = from + 1
			r.Tree.Leaf(kindLine, from, end)
		}
	}
	return end
}

func (r *reader) scalarLine(header string, start, end int) {
	switch {
	case end == len(r.Source) && !strings.Contains(header, "-"):
		r.Tree.Leaf(kindUnendedLine, start, end)
	case header[0] == '|' || r.isBlank(start):
		r.Tree.Leaf(kindLine, start, end)
	default:
		// Folding makes a line break the same as a lone space.
		for i := start + 1; i < end; i++ {
			if r.Source[i] == ' ' && !r.isBlank(i-1) && !r.isBlank(i+1) {
				r.Tree.Leaf(kindWord, start, i)
				start = i + 1
			}
		}
		r.Tree.Leaf(kindWord, start, end)
	}
}
