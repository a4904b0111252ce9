package rust

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/outline"
)

var dialect = outline.Dialect{
	LineComment:       "//",
	BlockCommentEnd:   kit.NestedCommentEnd,
	Strings:           []outline.String{{Delimiter: `"`, Multiline: true}, {Delimiter: "'"}},
	Tokens:            [256]outline.TokenReader{'\'': scanLifetimeOrCharacter},
	PrefixedString:    scanRawString,
	BetweenStatements: kit.AfterTerminator,
	ForbidsSeam:       isAmongImports,
}

// scanLifetimeOrCharacter tells 'a from 'a'.
func scanLifetimeOrCharacter(s *outline.Scanner) outline.Class {
	quote := s.At
	s.At++
	name := s.NextWord()
	s.At += len(name)
	if name != "" && !s.Sees("'") {
		return outline.Word
	}
	s.At = quote
	return s.SkipString()
}

// scanRawString reads the rest of r#"a"#, which ends with as many hashes as it starts with.
func scanRawString(s *outline.Scanner, prefix string) (found bool) {
	if prefix != "r" && prefix != "br" && prefix != "cr" {
		return false
	}
	quoted := strings.TrimLeft(s.Rest(), "#")
	if !strings.HasPrefix(quoted, `"`) {
		return false // r#type is a name.
	}
	hashes := s.Source[s.At : len(s.Source)-len(quoted)]
	s.At += len(hashes) + len(`"`)
	s.SkipPast(`"` + hashes)
	return true
}

// Imports may be reordered, and a cut among them would pin their order.
func isAmongImports(s *outline.Scanner) bool {
	list := s.Innermost()
	isInUseList := list.Offset != outline.WholeFile && strings.HasSuffix(s.Source[:list.Offset], "::") // use a::{b, c}
	if isInUseList {
		return true
	}
	item := strings.TrimPrefix(strings.TrimPrefix(s.Rest(), "pub "), "pub(crate) ")
	return strings.HasPrefix(item, "use ") || strings.HasPrefix(item, "mod ") || strings.HasPrefix(item, "extern crate ")
}
