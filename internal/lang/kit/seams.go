package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/outline"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// BeginsStatement reports whether a word or an annotation comes next, other than
// one of the continuing words, such as "else", that carry on the statement above.
func BeginsStatement(s *outline.Scanner, continuing string) bool {
	word := s.NextWord()
	if word == "" {
		return s.Sees("@")
	}
	return !Lists(continuing, word)
}

// FollowsTerminator reports whether the latest token opens a list of statements or can end one of them.
func FollowsTerminator(s *outline.Scanner) bool {
	return s.Last == '{' || s.Last == ';' || s.Last == '}'
}

// FollowsOperand is [FollowsTerminator] for a language in which a line break can end a statement.
// The unfinished words are those that more must follow, such as "else" or a modifier.
func FollowsOperand(s *outline.Scanner, unfinished string) bool {
	switch s.Last {
	case ')', ']', outline.Literal:
		return true
	case outline.Word:
		return !Lists(unfinished, s.LastWord())
	case '?', '!', '>': // A?, a!! and A<B>, but not "a >" or "->"
		before := s.Source[max(s.LastEnd-2, 0)]
		return syntax.IsWordByte(before) || IsOneOf(before, "?!>)]*")
	}
	return FollowsTerminator(s)
}

// annotationEnd is the class of an annotation, which belongs to whatever follows it.
const annotationEnd outline.Class = '@'

// ScanAnnotation reads "@a.B" or "@get:B", and opens the parentheses of "@B(c)". No seam lies right below either.
func ScanAnnotation(s *outline.Scanner) outline.Class {
	isLabel := s.Last == outline.Word && s.LastEnd == s.At // return@a
	s.At++
	for s.At += len(s.NextWord()); s.Sees(".") || s.Sees(":"); s.At += len(s.NextWord()) {
		s.At++
	}
	switch {
	case isLabel:
		return outline.Word
	case s.Sees("("):
		return s.OpenHeader()
	}
	return annotationEnd
}

// ScanLiteral lets an outline read the literals that a [QuoteScan] knows. Any other byte is punctuation.
func ScanLiteral(literal func(*QuoteScan)) outline.TokenReader {
	return func(s *outline.Scanner) outline.Class {
		scan := QuoteScan{Reading: Reading{Source: s.Source, At: s.At}, literal: literal}
		if !scan.passQuoted() {
			s.At++
			return s.Source[s.At-1]
		}
		s.At = scan.At
		return outline.Literal
	}
}

// inBranch is what the scanner has open from "#if" to "#endif".
const inBranch = '#'

// ScanBranch reads a line such as "#if A", so that no cut takes a part of a conditional. It reports false for any other.
func ScanBranch(s *outline.Scanner) (found bool) {
	name := branchName(s)
	if name == "" {
		return false
	}
	if name != "if" {
		if s.Innermost().Kind != inBranch {
			s.Stop() // A bracket is open in one branch only.
			return true
		}
		s.Pop()
	}
	if name != "endif" {
		s.Push(inBranch)
	}
	start := s.At
	if s.SkipLine(); strings.Contains(s.Source[start:s.At], "/*") {
		s.Stop()
	}
	return true
}

// SeesBranch reports whether "#if", "#else" or the like comes next.
func SeesBranch(s *outline.Scanner) bool { return branchName(s) != "" }

func branchName(s *outline.Scanner) string {
	reading := Reading{Source: s.Source}
	start := reading.Skip(s.At+len("#"), " \t")
	if name := s.Source[start:reading.WordEnd(start)]; Lists("if elif elseif else endif", name) {
		return name
	}
	return ""
}

// ScanText reads the rest of a string of Ruby or Elixir, up to its closer or its next hole: "a#{b}".
// The scanner then has the hole open, and Resume gets the kind. With kind 0 the string has no holes.
// If opener is not 0, it nests: %w(a (b)).
func ScanText(s *outline.Scanner, opener byte, closer string, kind byte) outline.Class {
	for depth := 0; s.At < len(s.Source); s.At++ {
		switch c := s.Source[s.At]; {
		case c == closer[0] && depth > 0:
			depth--
		case c == closer[0] && s.Sees(closer):
			s.At += len(closer)
			return outline.Literal
		case c == '\\':
			s.At++
		case c == '#' && kind != 0 && s.Sees("#{"):
			if depth > 0 {
				s.Stop() // Resume would not know the depth.
			}
			s.Push(kind)
			s.At += len("#{")
			return '('
		case c == opener && opener != 0:
			depth++
		}
	}
	s.At = len(s.Source)
	return outline.Literal
}

// CloserOf is the other bracket of a pair, or else the delimiter itself.
func CloserOf(delimiter byte) byte {
	if pair := strings.IndexByte("([{<", delimiter); pair >= 0 {
		return ")]}>"[pair]
	}
	return delimiter
}

// HeredocEnd is the offset after the first line from start on that holds the label alone. It is -1 if there is none,
// or if a hole, which starts with one of the given texts, or a backslash may carry on into that line.
func HeredocEnd(source string, start int, label string, isIndented bool, holes ...string) int {
	openHoles, isContinued := 0, false
	for line := range strings.Lines(source[start:]) {
		start += len(line)
		text := strings.TrimRight(line, "\r\n")
		if isIndented {
			text = strings.TrimLeft(text, " \t")
		}
		if text == label {
			if openHoles > 0 || isContinued || !strings.HasSuffix(line, "\n") {
				return -1
			}
			return start
		}
		if openHoles > 0 || HoldsAny(text, holes...) {
			openHoles = max(openHoles+strings.Count(text, "{")-strings.Count(text, "}"), 0)
		}
		isContinued = len(holes) > 0 && strings.HasSuffix(text, `\`)
	}
	return -1
}
