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
	ForbidsSeam:       forbidsSeam,
	IsUnordered:       isImport,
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

func forbidsSeam(s *outline.Scanner) bool {
	list := s.Innermost()
	isInUseList := list.Offset != outline.WholeFile && strings.HasSuffix(s.Source[:list.Offset], "::") // use a::{b, c} has no order.
	startsBody := s.Last == ',' && s.Sees("{")                                                         // where T: A, {
	return isInUseList || startsBody
}

func isImport(statement string) bool {
	item := strings.TrimPrefix(strings.TrimPrefix(statement, "pub "), "pub(crate) ")
	return strings.HasPrefix(item, "use ") || strings.HasPrefix(item, "mod ") || strings.HasPrefix(item, "extern crate ")
}
