package csharp

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/outline"
)

func newDialect() *outline.Dialect {
	return &outline.Dialect{
		LineComment:        "//",
		HashIsComment:      func(s *outline.Scanner) bool { return !kit.SeesBranch(s) }, // #region, #pragma
		BlockCommentEnd:    kit.BlockCommentEnd,
		Tokens:             [256]outline.TokenReader{'"': scanString, '\'': scanString, '$': scanString, '@': scanString, '#': scanBranch},
		IsDisguised:        func(source string) bool { return kit.HoldsAny(source, "\u0085", "\u2028", "\u2029") }, // These end a line.
		BetweenStatements:  betweenStatements,
		IsUnordered:        func(statement string) bool { return strings.HasPrefix(statement, "using ") },
		CutsLastStatements: true,
		CutsArguments:      true,
	}
}

// continuingWords may follow a "}" or ";" within a statement, a pattern or a query.
const continuingWords = "else catch finally while is as with and or when where select orderby group by join on equals into let from"

func betweenStatements(s *outline.Scanner) bool {
	startsAttribute := s.Sees("[")
	return kit.FollowsTerminator(s) && (startsAttribute || kit.BeginsStatement(s, continuingWords))
}

// scanBranch leaves the class of the token above as it is, so that the statement after "#endif" has a seam.
func scanBranch(s *outline.Scanner) outline.Class {
	kit.ScanBranch(s)
	return s.Last
}

// scanString reads a literal, or the "@" of a name.
func scanString(s *outline.Scanner) outline.Class {
	literal := literalScan{Reading: kit.Reading{Source: s.Source, At: s.At}}
	literal.passLiteral()
	s.At = min(literal.At, len(s.Source))
	return outline.Literal
}

// A literalScan follows strings and the code in their holes. What it cannot follow runs to the end of the source.
type literalScan struct {
	kit.Reading
	depth int
}

func (l *literalScan) giveUp() { l.At = len(l.Source) }

// passLiteral moves past the prefix that starts here, and past the string or character if one follows.
func (l *literalScan) passLiteral() {
	prefix := l.Source[l.At:l.Skip(l.At, "$@")]
	l.At += len(prefix)
	isVerbatim, hasHoles := strings.Contains(prefix, "@"), strings.Contains(prefix, "$")
	switch {
	case l.Sees(`"""`) && !isVerbatim:
		l.passRaw(len(prefix))
	case kit.IsQuote(l.ByteAt(l.At)):
		l.passQuoted(isVerbatim, hasHoles)
	}
}

func (l *literalScan) passQuoted(isVerbatim, hasHoles bool) {
	quote := l.Source[l.At]
	for l.At++; l.At < len(l.Source); {
		c := l.Source[l.At]
		l.At++
		isDoubled := l.ByteAt(l.At) == c
		switch {
		case c == '\\' && !isVerbatim, c == quote && isVerbatim && isDoubled, c == '{' && hasHoles && isDoubled:
			l.At++
		case c == quote:
			return
		case c == '{' && hasHoles:
			l.passHole()
		case c == '\n' && !isVerbatim:
			l.giveUp()
		}
	}
}

// passRaw reads """a""", in which as many braces open a hole as there are dollars before it.
func (l *literalScan) passRaw(dollars int) {
	delimiter := l.Source[l.At:l.Skip(l.At, `"`)]
	for l.At += len(delimiter); l.At < len(l.Source); {
		if l.Sees(delimiter) {
			l.At += len(delimiter)
			return
		}
		braces := l.Skip(l.At, "{") - l.At
		if l.At += max(braces, 1); dollars > 0 && braces >= dollars {
			l.passHole()
		}
	}
}

// passHole moves up to the "}" that ends the code in a string, or the ":" before its format.
func (l *literalScan) passHole() {
	if l.depth++; l.depth > kit.MaxReadingDepth {
		l.giveUp()
	}
	for brackets := 0; l.At < len(l.Source); {
		switch c := l.Source[l.At]; {
		case brackets == 0 && (c == '}' || c == ':'):
			l.depth--
			return
		case kit.IsOneOf(c, `"'$@`):
			l.passLiteral()
			continue
		case l.Sees("//"), l.Sees("/*"):
			l.giveUp()
		case kit.IsOneOf(c, "([{"):
			brackets++
		case kit.IsOneOf(c, ")]}"):
			brackets--
		}
		l.At++
	}
}
