package kit

import (
	"github.com/siftdiff/siftdiff/internal/outline"
)

// One set of keywords serves the outlines of all languages with braces. To take
// a name for another language's keyword costs a seam, and never makes a wrong one.

// AfterTerminator is the [outline.Dialect.BetweenStatements] of a language whose statements end in ";" or "}".
func AfterTerminator(s *outline.Scanner) bool {
	return (s.Last == ';' || s.Last == '}') && startsStatement(s)
}

// AfterOperand is the [outline.Dialect.BetweenStatements] of a language in which a line break can end a statement.
func AfterOperand(s *outline.Scanner) bool {
	switch s.Last {
	case ';', '}', ')', ']', outline.Literal:
		return startsStatement(s)
	case outline.Word:
		return !ExpectsOperand(s.LastWord()) && startsStatement(s)
	}
	return false
}

func startsStatement(s *outline.Scanner) bool {
	switch s.NextWord() {
	case "else", "catch", "finally", "while", "in", "of", "instanceof", "as", "satisfies", "extends", "implements",
		"from", "with", "is", "case", "default", "where":
		return false // It may continue the statement above.
	case "":
		return s.Sees("@") || s.Sees("#") // @Override, #[test]
	}
	return true
}

// ExpectsOperand knows the keywords that an expression or a name may have to follow.
func ExpectsOperand(word string) bool {
	switch word {
	case "return", "typeof", "instanceof", "in", "new", "delete", "void", "throw", "case", "default", "do", "else", "extends":
		return true
	}
	return IsContextualKeyword(word)
}

// IsContextualKeyword knows the words that an operand follows in some places only: "await a", but "await / 2".
func IsContextualKeyword(word string) bool {
	switch word {
	case "of", "await", "yield", "as", "satisfies", "break", "continue", "debugger", "void":
		return true
	}
	return false
}
