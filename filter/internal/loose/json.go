package loose

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kaptinlin/jsonrepair"

	"github.com/siftdiff/siftdiff/internal/jsoninput"
	"github.com/siftdiff/siftdiff/internal/lazy"
)

const (
	maxDepth = 64
	// maxSkeleton bounds the repair, whose time is quadratic. It is about 2,000 comments.
	maxSkeleton = 128 << 10
)

// jsonAt reads the array or object that starts at an offset.
func jsonAt(text string, start int) Value {
	var valid json.RawMessage
	err := json.NewDecoder(strings.NewReader(text[start:])).Decode(&valid)
	if err == nil {
		return Value{JSON: valid, Start: start, End: start + len(valid)}
	}
	s := skeleton{text: endOfBrokenLine(text, start), at: start, keys: map[string]bool{}}
	s.read()
	return Value{JSON: s.repair(), Start: start, End: s.at, Flaw: jsoninput.Cause(err), Open: len(s.open)}
}

// endOfBrokenLine cuts the text after a line of JSON Lines, which must not take in the next one.
func endOfBrokenLine(text string, start int) string {
	if text[start] != '{' || (start > 0 && text[start-1] != '\n') {
		return text
	}
	line, next, _ := strings.Cut(text[start:], "\n")
	if !strings.HasPrefix(next, `{"`) || strings.Count(line, "[") > strings.Count(line, "]") {
		return text
	}
	return text[:start+len(line)]
}

// A skeleton is broken JSON with a number in place of each string. The library repairs that and never
// sees the strings, which it would change: it takes "see a/b.py\n" for a Windows path, and makes "\d" "d".
type skeleton struct {
	text    string
	at      int
	out     []byte
	strings []string // as JSON
	keys    map[string]bool
	open    []byte // the closing brackets that are due
	// isAfterColon reports that a member's value comes next.
	isAfterColon bool
	// whole is the length of out after the last complete value or opening bracket.
	whole int
}

func (s *skeleton) read() {
	for s.at < len(s.text) && len(s.open) <= maxDepth {
		rest := s.text[s.at:]
		first, size := utf8.DecodeRuneInString(rest)
		switch {
		case strings.HasPrefix(rest, fence), first == '\n' && startsProse().MatchString(rest):
			return
		case first == '{' || first == '[':
			s.open = append(s.open, closerOf(rest[0]))
			s.endValue(rest[:1])
			s.at++
		case first == '}' || first == ']':
			if s.close(rest[0]); len(s.open) == 0 {
				return
			}
		case first == ',' || first == ':':
			s.out, s.isAfterColon = append(s.out, rest[0]), first == ':'
			s.at++
		case unicode.IsSpace(first):
			s.at += size
		case closingQuotes[first] != "":
			s.readString(closingQuotes[first], size)
		default:
			if comment := commentPattern().FindString(rest); comment != "" {
				s.at += len(comment)
			} else {
				s.readBare()
			}
		}
	}
}

var (
	closingQuotes  = map[rune]string{'"': `"`, '\'': `'`, '`': "`", '“': `”"`, '”': `”"`}
	commentPattern = lazy.Pattern(`^(?://.*|#.*|/\*(?s:.*?)(?:\*/|$)|\.\.\.|…)`)
	startsProse    = lazy.Pattern(`^\n\r?\n[A-Z]\w*[ ,']`)
	literal        = lazy.Pattern(`^(?:-?[1-9]\d*(?:\.\d+)?|0(?:\.\d+)?|true|false|null|True|False|None)$`)
)

func closerOf(opener byte) byte {
	if opener == '{' {
		return '}'
	}
	return ']'
}

func (s *skeleton) isInObject() bool { return s.open[len(s.open)-1] == '}' }

func (s *skeleton) expectsKey() bool { return s.isInObject() && !s.isAfterColon }

func (s *skeleton) endValue(token string) {
	s.out = append(append(s.out, token...), ' ')
	s.whole, s.isAfterColon = len(s.out), false
}

// close also ends what was left open within, and skips a bracket that closes nothing.
func (s *skeleton) close(bracket byte) {
	s.at++
	for isDue := slices.Contains(s.open, bracket); isDue; {
		last := s.open[len(s.open)-1]
		s.open, isDue = s.open[:len(s.open)-1], last != bracket
		s.endValue(string(last))
	}
}

func (s *skeleton) addString(encoded string) {
	token := `"` + strconv.Itoa(len(s.strings)) + `"`
	s.strings = append(s.strings, encoded)
	if s.expectsKey() {
		s.keys[encoded], s.out = true, append(s.out, token...)
	} else {
		s.endValue(token)
	}
}

// readBare reads a number, a constant, or a string without quotes.
func (s *skeleton) readBare() {
	rest, stops := s.text[s.at:], ",}]\n\""
	if s.expectsKey() {
		stops += ":{["
	}
	length := strings.IndexAny(rest, stops)
	if length < 0 { // The "1" at the end may have been going to be "12".
		s.at = len(s.text)
		return
	}
	word, _, _ := strings.Cut(rest[:length], " //")
	word, _, _ = strings.Cut(word, " /*")
	if number, _, _ := strings.Cut(word, " #"); literal().MatchString(strings.TrimSpace(number)) {
		word = number
	}
	s.at += len(word)
	if word = strings.TrimSpace(word); literal().MatchString(word) && !s.expectsKey() {
		s.endValue(word)
	} else {
		s.addString(Quote(word))
	}
}

const (
	gap      = `(?:\s|//.*\n|#.*\n|/\*.*?\*/)*`
	quotedID = `["'“][^"'”\n]{1,200}["'”]`
	nextKey  = `(?:` + quotedID + `|\w+)\s*:`
	fence    = "```"
	// nextMember may be cut off.
	nextMember = `,` + gap + `(?:` + nextKey + `|["'“]\w*["'”]?$|$|[{}])`
	// After an object, another follows or a bracket closes.
	objectEnd = `\}\s*(?:[,\]}{]|$)`
)

// A quote ends a string only if the JSON can go on from there. The others, as in "call f("a", "b")", are text.
var (
	afterMember = lazy.Pattern(`^` + gap + `(?:$|` + nextMember + `|` + quotedID + `\s*:|` + objectEnd + `|\]\s*\}?\s*$)`)
	// The end of a line or a fence may follow the answer, or be in a sample of code within it.
	perhapsAfterMember = lazy.Pattern(`^` + gap + `(?:\}[ \t\r]*\n|\]?\s*\}?\s*` + fence + `)`)
	endsLater          = lazy.Pattern(`^[^"]*"\s*(?:` + objectEnd + `|,\s*` + quotedID + `\s*:)`)
	afterElement       = lazy.Pattern(`^` + gap + `(?:$|,|\]|\})`)
	knownKey           = lazy.Pattern(`^("\w+")\s*:`)
	unclosedEnd        = lazy.Pattern(`(?:\}\s*,\s*\{|,[ \t\r]*\n)\s*$`)
)

func (s *skeleton) readString(closers string, openerSize int) {
	start := s.at + openerSize
	for at := start; at < len(s.text); {
		r, size := utf8.DecodeRuneInString(s.text[at:])
		switch {
		case r == '\\':
			size++
		case !strings.ContainsRune(closers, r):
		case s.endsString(s.text[at+size:]):
			s.addString(encode(s.text[start:at]))
			s.at = at + size
			return
		case s.startsKnownKey(at): // "body": "no end}, {"path":
			if end := unclosedEnd().FindStringIndex(s.text[max(start, at-lookBehind):at]); end != nil {
				s.at = max(start, at-lookBehind) + end[0]
				s.addString(encode(s.text[start:s.at]))
				return
			}
		}
		at += size
	}
	s.at = len(s.text)
}

const lookBehind, lookAhead = 64, 512

func (s *skeleton) endsString(after string) bool {
	if len(after) > lookAhead {
		after = after[:lookAhead] + "\x00" // This is not the end of the text.
	}
	switch {
	case s.expectsKey():
		return true
	case s.isInObject():
		isLast := len(s.open) == 1 && strings.HasPrefix(strings.TrimSpace(after), "}") // {"a": "b"} and then prose
		mayEnd := isLast || perhapsAfterMember().MatchString(after)
		return afterMember().MatchString(after) || (mayEnd && !endsLater().MatchString(after))
	default:
		return afterElement().MatchString(after)
	}
}

func (s *skeleton) startsKnownKey(at int) bool {
	key := knownKey().FindStringSubmatch(s.text[at:])
	return key != nil && s.keys[key[1]]
}

var escapeOrSpecial = lazy.Pattern(`\\u[0-9a-fA-F]{4}|\\["\\/bfnrt']|["\\\x00-\x1f]`)

// encode makes JSON of what stood between two quotes. A backslash that escapes nothing stays, as in "\d+".
func encode(content string) string {
	return `"` + escapeOrSpecial().ReplaceAllStringFunc(content, func(found string) string {
		switch {
		case found == `\'`:
			return "'"
		case len(found) > 1:
			return found
		case found == "\n":
			return `\n`
		case found[0] < ' ':
			return fmt.Sprintf(`\u%04x`, found[0])
		default:
			return `\` + found
		}
	}) + `"`
}

var placeholder = lazy.Pattern(`"[^"]*"`)

// repair returns nil if it cannot.
func (s *skeleton) repair() json.RawMessage {
	if len(s.open) > maxDepth {
		return nil
	}
	bones := s.out[:s.whole]
	for _, bracket := range slices.Backward(s.open) {
		bones = append(bones, bracket)
	}
	repaired := string(bones)
	if !json.Valid(bones) {
		if len(bones) > maxSkeleton {
			return nil
		}
		var err error
		if repaired, err = jsonrepair.Repair(repaired); err != nil {
			return nil
		}
	}
	restored := json.RawMessage(placeholder().ReplaceAllStringFunc(repaired, func(token string) string {
		if i, err := strconv.Atoi(strings.Trim(token, `"`)); err == nil && i >= 0 && i < len(s.strings) {
			return s.strings[i]
		}
		return token
	}))
	if !json.Valid(restored) {
		return nil
	}
	return restored
}
