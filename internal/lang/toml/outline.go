package toml

import (
	"github.com/siftdiff/siftdiff/internal/outline"
)

var dialect = outline.Dialect{
	LineComment: "#",
	Strings: []outline.String{
		{Delimiter: `"""`, Multiline: true}, {Delimiter: `"`},
		{Delimiter: "'''", Multiline: true, Raw: true}, {Delimiter: "'", Raw: true},
	},
	Tokens:   [256]outline.TokenReader{'"': scanString, '\'': scanString},
	TopLevel: func() outline.LineRule { return startsTable },
}

// scanString stops at a further quote, which would still belong to the string: """a"""" holds a".
func scanString(s *outline.Scanner) outline.Class {
	quote := s.Rest()[:1]
	s.SkipString()
	if s.Sees(quote) {
		s.Stop()
	}
	return outline.Literal
}

// A pair belongs to the header above it, so only whole tables can be cut out.
func startsTable(s *outline.Scanner, _ string) (list int, isSeam bool) {
	return outline.WholeFile, s.Sees("[")
}
