// Package outline finds, without parsing, the places at which a run of
// statements or elements can be cut out of a file so that the rest reads as before.
//
// It knows only comments, strings, brackets and indentation. It stops at the
// first thing that it is not sure of, and offers no places after that.
package outline

import "strings"

// A Dialect is a language's lexical syntax.
type Dialect uint8

// The dialects. None offers no places.
const (
	None Dialect = iota
	Go
	Java
	Rust
	Python
	JSON
	TOML
	TypeScript
	JSX // JavaScript, and TypeScript with JSX
)

// A Seam is the start of a line that lies between two statements or elements.
// The lines between two equal seams are whole siblings. The zero value is no seam.
type Seam struct {
	list   int32 // offset of whatever opened the list, plus two
	indent int16
	comma  bool
}

// An opener is a bracket, or the hole of a template or JSX element, that is open.
type opener struct {
	kind   byte
	offset int
}

// An indentation is an open Python block.
type indentation struct {
	text   string
	offset int
}

type scanner struct {
	dialect Dialect
	source  string
	at      int
	open    []opener
	blocks  []indentation

	lastEnd   int  // of the latest token
	lastClass byte // its last byte, or classWord or classLiteral
	lineFirst byte // first byte of the latest Python statement
	// seamAt is the start of the first line after the latest token, or 0 while there is none.
	seamAt  int
	mark    func(offset int, seam Seam)
	stopped bool
}

const (
	classWord    = 'a'
	classLiteral = '"'
)

// Seams calls mark for each seam, in order. Lines must end in LF.
func Seams(dialect Dialect, source string, mark func(offset int, seam Seam)) {
	if dialect == None || hasDisguisedSyntax(dialect, source) {
		return
	}
	s := scanner{dialect: dialect, source: source, mark: mark, blocks: []indentation{{"", -1}}}
	if strings.HasPrefix(source, "#!") && !strings.HasPrefix(source, "#![") {
		s.skipLine()
	}
	for s.at < len(source) && !s.stopped {
		s.step()
	}
}

// hasDisguisedSyntax looks for line breaks and delimiters that are not written as such.
func hasDisguisedSyntax(dialect Dialect, source string) bool {
	switch dialect {
	case TypeScript, JSX:
		return strings.Contains(source, "\u2028") || strings.Contains(source, "\u2029")
	case Java:
		for _, escape := range strings.Split(source, `\u`)[1:] {
			if code := strings.TrimLeft(escape, "u"); len(code) >= 4 && strings.Contains(" 000a 000d 0022 0027 002a 002f 005c 007b 007d", " "+strings.ToLower(code[:4])) {
				return true
			}
		}
	}
	return false
}

func (s *scanner) step() {
	switch c := s.source[s.at]; {
	case c == ' ' || c == '\t' || c == '\r':
		s.at++
	case c == '\n':
		if s.at++; s.seamAt == 0 {
			s.seamAt = s.at
		}
	case s.skipComment(c):
	default:
		if s.seamAt != 0 || s.lastEnd == 0 {
			s.beginLine()
		}
		s.lastClass = s.token(c)
		s.lastEnd, s.seamAt = s.at, 0
	}
}

// beginLine looks at the first token of a line, and marks the seam above it if there is one.
func (s *scanner) beginLine() {
	prefix := s.source[strings.LastIndexByte(s.source[:s.at], '\n')+1 : s.at]
	seam, list := Seam{indent: int16(len(prefix))}, opener{'{', -1}
	if len(s.open) > 0 {
		list = s.open[len(s.open)-1]
	}
	var found bool
	switch next := s.source[s.at]; {
	case s.dialect == Python && len(s.open) == 0:
		list.offset, found = s.beginPythonStatement(prefix)
	case s.dialect == TOML && len(s.open) == 0:
		found = next == '[' // a table's header
	case s.lastClass == ',':
		seam.comma = true
		found = len(s.open) > 0 && (list.kind == '{' || list.kind == '[') && (isWordByte(next) || strings.IndexByte(`"'{[(`, next) >= 0)
	default:
		found = list.kind == '{' && s.endsStatement() && s.startsStatement()
	}
	if found && s.lastEnd > 0 && !s.isInUse() {
		seam.list = int32(list.offset + 2)
		s.mark(s.seamAt, seam)
	}
}

// Rust's imports may be reordered, and a cut among them would pin their order.
func (s *scanner) isInUse() bool {
	if s.dialect != Rust {
		return false
	}
	if len(s.open) > 0 && strings.HasSuffix(s.source[:s.open[len(s.open)-1].offset], "::") {
		return true
	}
	rest := strings.TrimPrefix(strings.TrimPrefix(s.source[s.at:], "pub "), "pub(crate) ")
	return strings.HasPrefix(rest, "use ") || strings.HasPrefix(rest, "mod ") || strings.HasPrefix(rest, "extern crate ")
}

func (s *scanner) endsStatement() bool {
	switch c := s.lastClass; s.dialect {
	case Java, Rust:
		return c == ';' || c == '}'
	case Go, TypeScript, JSX:
		return strings.IndexByte(`;})]"`, c) >= 0 || c == classWord && !expectsOperand(s.lastWord())
	default:
		return false
	}
}

func (s *scanner) startsStatement() bool {
	switch word := s.wordAt(s.at); word {
	case "else", "catch", "finally", "while", "in", "of", "instanceof", "as", "satisfies", "extends", "implements", "from", "with", "is", "case", "default", "where":
		return false
	case "":
		return s.source[s.at] == '@' || s.source[s.at] == '#'
	default:
		return true
	}
}

// beginPythonStatement follows the indentation, and returns the block that the statement continues.
func (s *scanner) beginPythonStatement(indent string) (block int, continues bool) {
	decorated := s.lineFirst == '@'
	s.lineFirst = s.source[s.at]
	if top := s.blocks[len(s.blocks)-1]; len(indent) > len(top.text) {
		s.stopped = s.lastClass != ':' || !strings.HasPrefix(indent, top.text) || strings.Trim(indent, " \t") != ""
		s.blocks = append(s.blocks, indentation{indent, s.at})
		return 0, false
	}
	for len(s.blocks[len(s.blocks)-1].text) > len(indent) {
		s.blocks = s.blocks[:len(s.blocks)-1]
	}
	top := s.blocks[len(s.blocks)-1]
	s.stopped = top.text != indent || s.lastClass == ':'
	switch s.wordAt(s.at) {
	case "else", "elif", "except", "finally":
		return 0, false
	}
	return top.offset, !s.stopped && !decorated
}

func (s *scanner) wordAt(start int) string {
	end := start
	for end < len(s.source) && isWordByte(s.source[end]) {
		end++
	}
	return s.source[start:end]
}

// lastWord is the latest token, which is a word. A property's name comes with its dot, and so is no keyword.
func (s *scanner) lastWord() string {
	start := s.lastEnd
	for start > 0 && isWordByte(s.source[start-1]) {
		start--
	}
	if start > 1 && s.source[start-1] == '.' && s.source[start-2] != '.' {
		start--
	}
	return s.source[start:s.lastEnd]
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '$' || c >= 0x80
}
