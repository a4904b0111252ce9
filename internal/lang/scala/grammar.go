package scala

import (
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// misread is valid code that the grammar reads in another way, without an error.
var misread = []kit.Patch{
	// It ends a statement at an operator that ends a line, such as "a +" above "b".
	{Pattern: ` (?:[-+*/%&|^<>]|[-+*/%&|^<>=!:~]+[+*/%&|^<=:~]|>>+)\r?(\n)[ \t]*\S`, Fill: ' '},
}

// rejected is valid code that the grammar does not know.
var rejected = []kit.Patch{
	{Pattern: `[^\s(,](,)[ \x00]*\r?\n[\s\x00]*[)\]}]`, Fill: ' '}, // a trailing comma above its closing bracket
}

// passLiteral moves past the string or character that starts here, if one does.
func passLiteral(s *kit.QuoteScan) {
	switch s.Source[s.At] {
	case '"':
		form := kit.QuoteForm{Open: `"`, Close: `"`, Escapes: []string{`\`}}
		if s.Sees(`"""`) {
			form = kit.QuoteForm{Open: `"""`, Close: `"""`}
		}
		if syntax.IsWordByte(s.ByteAt(s.At - 1)) { // s"${a} costs $$1"
			form.Hole, form.Escapes = "${", append(form.Escapes, "$")
		}
		s.PassString(form)
	case '\'': // Without a closing quote it starts a symbol or quoted code: 'a, '{ a }
		_, size := utf8.DecodeRuneInString(s.Source[s.At+1:])
		if s.ByteAt(s.At+1) == '\\' {
			s.PassString(kit.QuoteForm{Open: "'", Close: "'", Escapes: []string{`\`}})
		} else if s.ByteAt(s.At+1+size) == '\'' {
			s.At += size + len("''")
		}
	case '<':
		if startsXML(s) {
			s.GiveUp() // The grammar reads an XML literal as operators.
		}
	}
}

// startsXML judges a "<": after a space or an opening bracket, <a>, <?a?>, <!--a--> and <![CDATA[a]]> are literals.
func startsXML(s *kit.QuoteScan) bool {
	if strings.IndexByte(" \t\n({", s.ByteAt(s.At-1)) < 0 {
		return false
	}
	after := s.ByteAt(s.At + 1)
	startsName := syntax.IsWordByte(after) && after > '9'
	return startsName || after == '?' || s.Sees("<!-") || s.Sees("<![")
}
