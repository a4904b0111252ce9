package filter

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/jsoninput"
)

// A Suggestion is a comment on some lines of a file.
type Suggestion struct {
	Path  string `json:"path"`
	Start int    `json:"start"`
	// End is Start if zero.
	End int `json:"end,omitempty"`
	// Side is [SideNew] if empty, unless Quote is found on the old side alone.
	Side Side `json:"side,omitempty"`
	// Quote is the code that the comment is about. It can correct the lines, or stand in for them.
	Quote string `json:"quote,omitempty"`
	Body  string `json:"body,omitempty"`
	// Raw is the JSON that the suggestion was read from, other fields included.
	Raw json.RawMessage `json:"-"`

	malformed string
	// isInexact reports that the lines may not be those that a suggestion block replaces.
	isInexact bool
	// isOurs reports a field under one of the names above.
	isOurs bool
	// bodyName is the unknown field that Body was taken from, if any.
	bodyName string
	// mayHideBody reports unknown fields, and no known one for the text.
	mayHideBody bool
}

// A Side is one of a file's two versions.
type Side string

// The sides. Removed lines are on the old one.
const (
	SideNew Side = "new"
	SideOld Side = "old"
)

// MarshalJSON gives Raw, if there is one, so that unknown fields pass through.
func (s Suggestion) MarshalJSON() ([]byte, error) {
	if s.Raw != nil {
		return s.Raw, nil
	}
	type fields Suggestion
	return json.Marshal(fields(s))
}

// UnmarshalJSON never fails, so that one malformed suggestion does not lose the
// others. [Apply] drops it as [ReasonInvalid].
func (s *Suggestion) UnmarshalJSON(data []byte) error {
	*s = parseSuggestion(bytes.Clone(bytes.TrimSpace(data)))
	return nil
}

func parseSuggestion(raw json.RawMessage) Suggestion {
	s := Suggestion{malformed: decodeObject(raw, new(struct{}))}
	if s.malformed == "" {
		s = suggestionOf(objectOf(raw))
	}
	s.Raw = passThrough(raw)
	return s
}

// passThrough makes an item of the input safe to embed in JSON: as a string, if it is broken.
func passThrough(raw json.RawMessage) json.RawMessage {
	switch {
	case !json.Valid(raw):
		text, _ := json.Marshal(string(raw)) // A string always encodes.
		return text
	case !utf8.Valid(raw):
		return bytes.ToValidUTF8(raw, []byte("\ufffd"))
	}
	return raw
}

// decodeObject says what is wrong with raw, if anything.
func decodeObject[T any](raw json.RawMessage, into *T) (malformed string) {
	if !isObject(raw) {
		return "not a JSON object"
	}
	if err := json.Unmarshal(raw, into); err != nil {
		return jsoninput.Cause(err)
	}
	return ""
}

// A lineNumber is 3, 3.0 or "3" in JSON. Null and "" are 0.
type lineNumber int

func (n *lineNumber) UnmarshalJSON(data []byte) error {
	text := strings.Trim(string(data), `" `)
	if text == "" || text == "null" {
		return nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || value != math.Trunc(value) || math.Abs(value) > maxLine {
		return fmt.Errorf("%.20q is not a line number", text)
	}
	*n = lineNumber(value)
	return nil
}

func (s *Suggestion) hasPlace() bool { return s.Start != 0 || strings.TrimSpace(s.Quote) != "" }

// problemWithQuote lets a quote stand in for the lines.
func (s Suggestion) problemWithQuote() string {
	if s.Start == 0 && s.hasPlace() {
		s.Start = 1
	}
	return s.problem()
}

// problem says why the suggestion is invalid, if it is.
func (s *Suggestion) problem() string {
	switch {
	case s.malformed != "":
		return s.malformed
	case strings.TrimSpace(s.Path) == "":
		return `"path" is missing`
	case s.Start < 1:
		return `"start" is missing or less than 1`
	case s.End != 0 && s.End < s.Start:
		return `"end" is before "start"`
	case max(s.Start, s.End) > maxLine:
		return "the line number is too large"
	case s.Side != "" && s.Side != SideNew && s.Side != SideOld:
		return `"side" is neither "new" nor "old"`
	}
	return ""
}
