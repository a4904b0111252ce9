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
	{Pattern: `(\$+)"`, Fill: ' '},                                                 // $$"a$b"
	{Pattern: `(?m)^[ \t]*(context\(\w+:[^\n\x00]*\))\s+(?:@|[a-z]+ )`, Fill: ' '}, // context(a: A) fun f()
	{Pattern: `@(all:)`, Fill: 'x'},
	{Pattern: `= (\[\])`, Fill: 'x'}, // in an annotation
	// An explicit backing field, on the line below its property.
	{Pattern: `\bval \w+ *:[^\n=]*\n\s*(field(?: *:[^\n=\x00]*[^\s=\x00])?) *=`, Fill: ' '},
	// A guard: is Int if a > 0 -> b
	{Pattern: `(?m)^[ \t]*(?:!?is [\w.<>?*, ]+|[\w."]+) (if [^\n\x00{}]*?) ->`, Fill: ' '},
	// A modifier that is a name here: private = true
	{Pattern: `(?m)(?:^|[(,{])[ \t]*(private|protected|internal|public|open|final|abstract|sealed|inner|inline|external|override|const|suspend|operator|annotation|enum)(?: *[-+]?= |\??\.\w)`, Fill: 'x'},
	// It takes "(a as B).c = d" for the arguments of the line above.
	{Pattern: `\n[ \t]*([ \t])\([^\n]*\)[\w.?!\[\]]+ [-+*/]?= `, Fill: ';'},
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
	if s.Sees("'") {
		s.PassString(kit.QuoteForm{Open: "'", Close: "'", Escapes: []string{`\`}})
		return
	}
	if !s.Sees(`"`) {
		return
	}
	// The dollars before a string say how many start a template in it: $$"$${a}"
	dollars := s.At - len(strings.TrimRight(s.Source[:s.At], "$"))
	form := kit.QuoteForm{Open: `"`, Close: `"`, Hole: strings.Repeat("$", max(dollars, 1)) + "{", Escapes: []string{`\`}}
	if s.Sees(`"""`) {
		form = kit.QuoteForm{Open: `"""`, Close: `"""`, Hole: form.Hole}
	}
	s.PassString(form)
}
