package audit

import (
	"math/rand/v2"
	"slices"
	"sort"
	"strings"
)

// An edit replaces some bytes of a text.
type edit struct {
	start, end int
	text       string
}

func (e edit) touches(other edit) bool { return e.start <= other.end && other.start <= e.end }

// apply makes edits that do not touch each other.
func apply(text string, edits ...edit) string {
	for _, e := range slices.SortedFunc(slices.Values(edits), func(a, b edit) int { return b.start - a.start }) {
		text = text[:e.start] + e.text + text[e.end:]
	}
	return text
}

// An editor makes up edits to one text.
type editor struct {
	*language
	random *rand.Rand
	text   string
	tokens []token
}

func newEditor(l *language, random *rand.Rand, text string) *editor {
	return &editor{l, random, text, tokenise(text, l.markers)}
}

func (e *editor) oneOf(texts ...string) string { return texts[e.random.IntN(len(texts))] }

func (e *editor) textOf(t token) string { return e.text[t.start:t.end] }

// place picks a token, mostly outside comments and filler, which would take half of all mutants.
func (e *editor) place() (index int) {
	for range 4 {
		index = e.random.IntN(len(e.tokens))
		line := e.text[e.lineStart(e.tokens[index].start):]
		if isFiller := e.isFiller != nil && e.isFiller(line); !isFiller && !e.looksLikeComment(line) {
			break
		}
	}
	return index
}

func (e *editor) looksLikeComment(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return strings.HasPrefix(line, "* ") || slices.ContainsFunc(e.markers, func(m string) bool { return strings.HasPrefix(line, m) })
}

func (e *editor) lineStart(offset int) int { return strings.LastIndexByte(e.text[:offset], '\n') + 1 }

// seek returns the first token from index on that passes the test, wrapping around; failing that, the one at index.
func (e *editor) seek(index int, test func(token) bool) int {
	for step := range e.tokens {
		if at := (index + step) % len(e.tokens); test(e.tokens[at]) {
			return at
		}
	}
	return index
}

// tokenAt finds the token that holds an offset, or else the last.
func (e *editor) tokenAt(offset int) int {
	return sort.Search(len(e.tokens)-1, func(i int) bool { return e.tokens[i].end > offset })
}

func (e *editor) seekByte(index int, set string) token {
	return e.tokens[e.seek(index, func(t token) bool { return strings.IndexByte(set, e.text[t.start]) >= 0 })]
}

func replace(t token, text string) edit { return edit{t.start, t.end, text} }

func insert(offset int, text string) edit { return edit{offset, offset, text} }

// mutation makes one edit of any sort at or after a token.
func (e *editor) mutation(index int) edit {
	t := e.tokens[index]
	switch e.random.IntN(19) {
	case 0, 1:
		return e.tokenChange(index)
	case 2:
		return replace(e.seekByte(index, " \t"), e.oneOf("", "", "\n", "\t"))
	case 3:
		return insert(t.start+e.random.IntN(2)*asciiPrefix(e.textOf(t)), " ")
	case 4:
		return insert(t.start, e.oneOf("\n", "\n", "\n\n", "\n"+e.indentAt(t.start)))
	case 5:
		return e.joinLines(e.seekByte(index, "\n"))
	case 6:
		return e.reindent(t)
	case 7:
		return e.commentMarker(index)
	case 8:
		return insert(e.seekByte(index, ",;)]}>\n").start, e.oneOf(",", ";"))
	case 9:
		return replace(e.seekByte(index, ",;"), e.oneOf("", "", ",", ";", "\n"))
	case 10, 11:
		return e.parenthesise(index)
	case 12:
		open := e.seek(index, func(t token) bool { return e.textOf(t) == "(" })
		return e.rewrap(open, e.closer(open), e.oneOf("", " "), "")
	case 13:
		return e.requote(index)
	case 14:
		return e.respell(index)
	case 15:
		return e.rearrange(t)
	case 16, 17:
		return e.endLine(e.seekByte(index, "\n"))
	default:
		return insert(t.start, e.oneOf(append([]string{",", ";", "(", ")", "\\\n", "\r", "\f"}, e.extras...)...))
	}
}

// endLine takes off a line's last character, or adds one that may tie it to the next line.
func (e *editor) endLine(newline token) edit {
	if before := newline.start - 1; before >= 0 && classOf(e.text[before]) == classPunctuation && e.random.IntN(2) == 0 {
		return edit{before, newline.start, ""}
	}
	return insert(newline.start, e.oneOf(`\`, ` \`, ",", ";", " ", " "+e.oneOf(append([]string{""}, e.markers...)...)))
}

func asciiPrefix(text string) int {
	if text[0] < 0x80 {
		return 1
	}
	return 0
}

// tokenChange deletes, inserts, replaces or swaps a visible token, within one line.
func (e *editor) tokenChange(index int) edit {
	index = e.seek(index, token.visible)
	t, other := e.tokens[index], e.textOf(e.tokens[e.seek(e.place(), token.visible)])
	switch next := e.tokens[e.seek(index+1, token.visible)%len(e.tokens)]; e.random.IntN(5) {
	case 0:
		return replace(t, "")
	case 1:
		return insert(t.start, other+" ")
	case 2:
		return replace(t, other)
	case 3:
		if next.line == t.line && next.start >= t.end {
			return edit{t.start, next.end, e.textOf(next) + e.text[t.end:next.start] + e.textOf(t)}
		}
	}
	return e.rename(index)
}

// rename changes a name or number, which mostly leaves the program valid.
func (e *editor) rename(index int) edit {
	return insert(e.tokens[e.seek(index, func(t token) bool { return t.class == classWord })].end, "7")
}

func (e *editor) indentAt(offset int) string {
	line := e.text[e.lineStart(offset):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (e *editor) joinLines(newline token) edit {
	if e.random.IntN(3) == 0 {
		return replace(newline, "")
	}
	return edit{newline.start, newline.end + len(e.indentAt(newline.end)), e.oneOf("", " ", "; ")}
}

// reindent gives a line more or less indentation, or that of another line.
func (e *editor) reindent(t token) edit {
	start, indent := e.lineStart(t.start), e.indentAt(t.start)
	less := func(n int) string { return indent[min(n, len(indent)):] }
	return edit{start, start + len(indent), e.oneOf(less(1), less(2), less(4), indent+" ", indent+"  ", indent+"    ", indent+"\t",
		e.indentAt(e.tokens[e.place()].start))}
}

// rearrange indents, dedents, rotates or comments out a few whole lines.
func (e *editor) rearrange(t token) edit {
	start := e.lineStart(t.start)
	lines := strings.SplitAfterN(e.text[start:], "\n", 3+e.random.IntN(6))
	lines = lines[:max(len(lines)-1, 1)]
	change := edit{start: start, end: start + len(strings.Join(lines, ""))}
	unit, prefix := e.oneOf("\t", "  ", "    "), e.oneOf(append([]string{" "}, e.markers...)...)
	for i, choice := 0, e.random.IntN(4); i < len(lines); i++ {
		change.text += []string{unit + lines[i], strings.TrimPrefix(lines[i], unit), lines[(i+1)%len(lines)], prefix + lines[i]}[choice]
	}
	return change
}

func (e *editor) commentMarker(index int) edit {
	if len(e.markers) == 0 {
		return e.tokenChange(index)
	}
	t, marker := e.tokens[index], e.oneOf(e.markers...)
	switch e.random.IntN(5) {
	case 0:
		return replace(e.tokens[e.seek(index, func(t token) bool { return slices.Contains(e.markers, e.textOf(t)) })], "")
	case 1:
		return insert(e.lineStart(t.start)+len(e.indentAt(t.start)), marker+" ")
	case 2:
		return insert(t.start, marker+" note"+e.oneOf("\n", " "+e.oneOf(e.markers...), "\n"+e.oneOf(e.markers...)))
	case 3:
		last := e.tokens[min(index+e.random.IntN(30), len(e.tokens)-1)]
		return edit{t.start, last.end, marker + e.text[t.start:last.end] + e.oneOf(e.markers...)}
	}
	return insert(t.start, marker)
}

// closer is the token that closes the bracket at index, or else that token itself.
func (e *editor) closer(index int) int {
	for at, depth := index, 0; at < len(e.tokens); at++ {
		switch e.textOf(e.tokens[at]) {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if depth <= 0 {
			return at
		}
	}
	return index
}

// parenthesise puts parentheses around a few tokens whose brackets balance.
func (e *editor) parenthesise(index int) edit {
	index = e.seek(index, token.visible)
	last := e.closer(index)
	for more := e.random.IntN(3) * e.random.IntN(6); more > 0 && last+1 < len(e.tokens) && !strings.ContainsAny(e.textOf(e.tokens[last+1]), ")]}\n"); more-- {
		last = e.closer(last + 1)
	}
	start, end := e.tokens[index].start, e.tokens[last].end
	return edit{start, end, "(" + e.text[start:end] + ")"}
}

// rewrap replaces two tokens and keeps what lies between them.
func (e *editor) rewrap(first, last int, opening, closing string) edit {
	from, to := e.tokens[first], e.tokens[last]
	if last <= first {
		return replace(from, opening)
	}
	return edit{from.start, to.end, opening + e.text[from.end:to.start] + closing}
}

func (e *editor) requote(index int) edit {
	first := e.seek(index, func(t token) bool { return strings.Contains(e.quotes, e.textOf(t)) })
	last := e.seek(first+1, func(t token) bool { return e.textOf(t) == e.textOf(e.tokens[first]) }) % len(e.tokens)
	quote := strings.Repeat(e.oneOf(append(strings.Split(e.quotes, ""), "")...), 1+2*(e.random.IntN(5)/4))
	return e.rewrap(first, last, quote, quote)
}

// respell changes the case of a word, or the digits around a number.
func (e *editor) respell(index int) edit {
	if e.random.IntN(3) == 0 {
		t := e.tokens[e.seek(index, token.visible)]
		return replace(t, e.oneOf(strings.ToUpper(e.textOf(t)), strings.ToLower(e.textOf(t))))
	}
	t := e.seekByte(index, "0123456789")
	number := e.textOf(t)
	return replace(t, e.oneOf(strings.ToUpper(number), strings.ToLower(number), "0"+number, number+"0", number+".", number+".0", number+"_", number+"_0", number+"e0", "+"+number,
		strings.TrimSuffix(number, "0")))
}
