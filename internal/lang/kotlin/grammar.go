package kotlin

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// misread is valid code that the grammar reads in another way, without an error.
var misread = []kit.Patch{
	{Pattern: `(\n)[ \t]*get *\( *\)\s*[={:]`, Fill: ' '}, // On a line of its own, a getter is parted from its property.
}

// rejected is valid code that the grammar does not know.
var rejected = []kit.Patch{
	// It wants a line break after the last member: class A { val b = 1 }
	{Pattern: `\S( )\}`, Fill: '\n'},
	// It wants none between "class A" and "private constructor()".
	{Pattern: `\bclass \w+(?:<[^\n\x00]*>)?(\n)\s*(?:@|constructor|internal|private|protected|public)`, Fill: ' '},
	{Pattern: `\b(actual) va[lr] `, Fill: ' '},
	{Pattern: `\.\.(<)`, Fill: ' '},                             // 0..<n
	{Pattern: `[^\s(\[<,](,)[\s\x00]*(?:->|[>)\]])`, Fill: ' '}, // a trailing comma: A<B,>
	{Pattern: `\b(data) object\b`, Fill: ' '},
	{Pattern: `\b(fun) interface\b`, Fill: ' '},
}

// The scanner aborts the process at 1,024 open strings, and an error inside a template leaves its string open.
func overflowsScanner(_, source string) (offset int, reason string) {
	const limit = 1000
	if strings.Count(source, "${") >= limit {
		return 0, "too many string templates for the grammar"
	}
	return 0, ""
}

// passLiteral moves past the string or character that starts here, if one does.
func passLiteral(s *kit.QuoteScan) {
	switch {
	case s.Sees(`$"`):
		s.GiveUp() // The number of dollars says which templates are code.
	case s.Sees(`"""`):
		s.PassString(kit.QuoteForm{Open: `"""`, Close: `"""`, Hole: "${"})
	case s.Sees(`"`):
		s.PassString(kit.QuoteForm{Open: `"`, Close: `"`, Hole: "${", Escapes: []string{`\`}})
	case s.Sees("'"):
		s.PassString(kit.QuoteForm{Open: "'", Close: "'", Escapes: []string{`\`}})
	}
}
