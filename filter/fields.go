package filter

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/filter/internal/loose"
	"github.com/siftdiff/siftdiff/internal/lazy"
)

// The names under which models and review bots write each field, the best first, as [keyOf] gives them.
var (
	pathNames  = []string{"path", "relevantfile", "file", "filepath", "filename", "absolutefilepath", "relativefilepath", "relativepath", "newpath", "oldpath"}
	startNames = []string{
		"start", "relevantlinesstart", "startline", "linestart", "startlinenumber", "linenumberstart", "fromline", "linefrom", "firstline", "begin", "beginline", "from",
	}
	endNames = []string{"end", "relevantlinesend", "endline", "lineend", "endlinenumber", "linenumberend", "toline", "lineto", "lastline", "to"}
	// Beside a start, as on GitHub, these are the end.
	lineNames  = []string{"line", "lines", "linenumber", "linenumbers", "lineno", "linenum", "linerange", "range", "relevantlines", "relevantline", "newline", "row"}
	quoteNames = []string{"quote", "existingcode", "originalcode", "oldcode", "currentcode", "codesnippet", "snippet", "codequote", "linecontent"}
	bodyNames  = []string{
		"body", "suggestioncontent", "issuecontent", "comment", "reviewcomment", "message", "description", "explanation", "text", "content",
		"issue", "problem", "finding", "feedback", "review", "details", "detail", "note", "reason", "rationale", "msg",
	}
	// Advice follows the text, and a title stands in for both.
	adviceNames = []string{"suggestion", "recommendation", "suggestedfix", "fix"}
	titleNames  = []string{"summary", "onesentencesummary", "title"}
	// These hold further fields, or a place such as "a.py:3".
	placeNames = []string{"location", "codelocation", "loc", "position", "anchor", "region", "span", "range", "linerange", "lines", "line", "file", "where"}
	// A value of the wrong type is an error under these names. Under the others it may mean something else.
	ownNames = []string{"path", "relevantfile", "start", "relevantlinesstart", "end", "relevantlinesend", "side", "quote", "body"}
)

// keyOf makes one key of "startLine", "start_line" and "Start Line".
func keyOf(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

type member struct {
	name, key string
	value     json.RawMessage
}

// An object has a JSON object's members in order.
type object []member

// objectOf takes valid JSON, and returns nil for any other value than an object.
func objectOf(raw json.RawMessage) (members object) {
	if !isObject(raw) {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	for _, err := decoder.Token(); err == nil && decoder.More(); {
		token, _ := decoder.Token()
		name, _ := token.(string)
		var value json.RawMessage
		if err = decoder.Decode(&value); err == nil {
			members = append(members, member{name, keyOf(name), value})
		}
	}
	return members
}

func isObject(value json.RawMessage) bool { return bytes.HasPrefix(value, []byte("{")) }

func isArray(value json.RawMessage) bool { return bytes.HasPrefix(value, []byte("[")) }

// elementsOf returns nil for any other value than an array.
func elementsOf(value json.RawMessage) (elements []json.RawMessage) {
	if !isArray(value) || json.Unmarshal(value, &elements) != nil {
		return nil
	}
	return elements
}

func (o object) has(keys ...string) bool {
	return slices.ContainsFunc(o, func(m member) bool { return slices.Contains(keys, m.key) })
}

// get returns nil if there is no such member.
func (o object) get(key string) json.RawMessage {
	if i := slices.IndexFunc(o, func(m member) bool { return m.key == key }); i >= 0 {
		return o[i].value
	}
	return nil
}

func (o object) encode() json.RawMessage {
	var members []string
	for _, m := range o {
		members = append(members, loose.Quote(m.name)+":"+string(m.value))
	}
	return json.RawMessage("{" + strings.Join(members, ",") + "}")
}

// withPlaces adds the members of nested places, as in {"location": {"path": …, "range": {"start": …}}}.
func (o object) withPlaces() object {
	const maxMembers = 256
	for i := 0; i < len(o) && i < maxMembers; i++ { // It grows.
		if isObject(o[i].value) && slices.Contains(placeNames, o[i].key) {
			o = append(slices.Clip(o), objectOf(o[i].value)...)
		}
	}
	return o
}

// A fieldReader fills in a suggestion from an object.
type fieldReader struct {
	object
	*Suggestion
}

// field returns the first value under one of the keys that is not empty.
func field[T comparable](r fieldReader, want string, read func(json.RawMessage) (T, bool), keys ...string) T {
	var zero T
	for _, key := range keys {
		for _, m := range r.object {
			if m.key != key || string(m.value) == "null" {
				continue
			}
			if value, ok := read(m.value); !ok && slices.Contains(ownNames, key) {
				r.malformed = fmt.Sprintf("%q is not %s", m.name, want)
			} else if ok && value != zero {
				return value
			}
		}
	}
	return zero
}

func (r fieldReader) text(keys ...string) string { return field(r, "a string", stringOf, keys...) }

func (r fieldReader) lines(keys ...string) span { return field(r, "a line number", spanOf, keys...) }

// suggestionOf reads whichever fields the object has.
func suggestionOf(members object) Suggestion {
	var s Suggestion
	r := fieldReader{members.withPlaces(), &s}
	s.Path = r.text(pathNames...)
	s.Quote = field(r, "a string", linesOfText, quoteNames...)
	s.Side = sideNamed(r.text("side"))
	malformed := s.malformed
	if r.readLines(); s.Start < 1 && s.Quote != "" { // "start": "unknown"
		s.Start, s.End, s.malformed = 0, 0, malformed
	}
	if s.Start == 0 && s.Quote == "" {
		s.Quote = r.text("relevantline", "line", "code")
	}
	s.Body = field(r, "a string", linesOfText, bodyNames...)
	if advice := r.text(adviceNames...); advice != "" && advice != s.Body && (s.Body == "" || !r.has("body")) {
		s.Body = strings.TrimSpace(s.Body + "\n\n" + advice)
	}
	s.Body = cmp.Or(s.Body, r.text(titleNames...))
	return s
}

func (r fieldReader) readLines() {
	start, line, end := r.lines(startNames...), r.lines(lineNames...), field(r, "a line number", endOf, endNames...)
	lines := cmp.Or(start, line)
	if start.first != 0 && line.first >= start.first {
		lines.last = cmp.Or(lines.last, line.last, line.first)
	}
	if path, at := splitPlace(r.Path); at.first != 0 {
		r.Path, lines = path, cmp.Or(lines, at)
	}
	for _, m := range r.object {
		if isComplete := r.Path != "" && lines.first != 0; !isComplete && slices.Contains(placeNames, m.key) {
			place, _ := stringOf(m.value)
			path, at := splitPlace(place)
			r.Path, lines = cmp.Or(r.Path, path), cmp.Or(lines, at, spanIn(place))
		}
	}
	if old := r.lines("oldline"); lines.first == 0 && old.first != 0 {
		lines, r.Side = old, cmp.Or(r.Side, SideOld)
	}
	r.Start, r.End, r.isInexact = lines.first, cmp.Or(end.last, end.first, lines.last), lines.hasGaps
}

func sideNamed(name string) Side {
	switch name = strings.ToLower(strings.TrimSpace(name)); name {
	case "right", "added", "after", "head", "+":
		return SideNew
	case "left", "removed", "deleted", "before", "base", "-":
		return SideOld
	default:
		return Side(name)
	}
}

func stringOf(raw json.RawMessage) (text string, ok bool) {
	return text, json.Unmarshal(raw, &text) == nil
}

// linesOfText also takes an array of lines, or {"text": "…"}.
func linesOfText(raw json.RawMessage) (string, bool) {
	if isObject(raw) {
		return stringOf(objectOf(raw).get("text"))
	}
	if !isArray(raw) {
		return stringOf(raw)
	}
	var lines []string
	err := json.Unmarshal(raw, &lines)
	return strings.Join(lines, "\n"), err == nil
}

// A span is the lines that a field names. Its last is 0 if it names only one.
type span struct {
	first, last int
	hasGaps     bool // "3, 7"
}

// spanOf reads 3, "3-5", [3, 5] or {"line": 3}.
func spanOf(raw json.RawMessage) (span, bool) {
	var number lineNumber
	switch {
	case isObject(raw):
		raw = objectOf(raw).get("line")
	case isArray(raw):
		raw = json.RawMessage(loose.Quote(strings.Trim(strings.ReplaceAll(string(raw), `"`, ""), "[] \t\r\n")))
	}
	if json.Unmarshal(raw, &number) == nil {
		return span{first: int(number)}, true
	}
	text, _ := stringOf(raw)
	lines := spanIn(text)
	return lines, lines.first != 0
}

func endOf(raw json.RawMessage) (span, bool) {
	lines, ok := spanOf(raw)
	return lines, ok && !isArray(raw)
}

const (
	numberPattern = `(?:lines?\s*|[l#+])?(\d{1,9})(?::\d+)?`
	spanPattern   = numberPattern + `(?:\s*(?:[-–—~]|\.\.\.?|to|through|,|and|, and)\s*` + numberPattern + `)*`
)

var (
	spanText  = lazy.Pattern(`(?i)^\s*(?:(?:around|about|near|at|on|new) |~)?\[?` + spanPattern + `(?:[-+<>\]]|\s*\((?:new|added|approx\w*\.?)\))?\s*$`)
	spanEnd   = lazy.Pattern(`(\d+)(?::\d+)?`)
	placeText = lazy.Pattern(`(?i)^\s*(.+?)(?::\s*|#|,? \(?)(` + spanPattern + `)\)?\s*$`)
)

// spanIn reads "L3-L5", "lines 3 to 5", "3, 4" or, with a column, "3:14".
func spanIn(text string) (lines span) {
	if !spanText().MatchString(text) {
		return lines
	}
	var numbers []int
	for _, match := range spanEnd().FindAllStringSubmatch(text, -1) {
		number, _ := strconv.Atoi(match[1]) // The pattern allows nine digits.
		numbers = append(numbers, number)
	}
	if lines.first = slices.Min(numbers); len(numbers) > 1 {
		lines.last = slices.Max(numbers)
		isList := strings.Contains(text, ",") || strings.Contains(text, "and")
		lines.hasGaps = isList && lines.last-lines.first >= len(numbers)
	}
	return lines
}

// splitPlace reads "a.py:3-5", "a.py#L3" or "a.py (line 3)". For any other text it returns nothing.
func splitPlace(place string) (path string, lines span) {
	if !strings.ContainsAny(place, ":# ") {
		return "", lines
	}
	match := placeText().FindStringSubmatch(strings.Trim(place, "`"))
	if match == nil {
		return "", lines
	}
	isPartOfName := !strings.ContainsAny(place, ":#") && !strings.HasPrefix(strings.ToLower(match[2]), "line") // "Chapter 3"
	if isPartOfName || spanIn(place).first != 0 {
		return "", lines
	}
	return match[1], spanIn(match[2])
}
