package scala

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/outline"
)

// newDialect keeps the last statement of a block, since a block of one is compared as that one.
func newDialect() *outline.Dialect {
	literal := kit.ScanLiteral(passLiteral)
	return &outline.Dialect{
		LineComment:       "//",
		BlockCommentEnd:   kit.NestedCommentEnd,
		Tokens:            [256]outline.TokenReader{'"': literal, '\'': literal, '`': literal, '<': literal, '@': kit.ScanAnnotation},
		IsDisguised:       mayEscapeDelimiter,
		BetweenStatements: betweenStatements,
		CutsArguments:     true,
	}
}

// mayEscapeDelimiter finds the likes of \u0022, which Scala 2 reads as a quote.
func mayEscapeDelimiter(source string) bool {
	return kit.HoldsAny(source, `\u000`, `\u002`, `\u005`, `\uu`)
}

// unfinishedWords are the keywords and modifiers that do not end a statement.
const unfinishedWords = "if then else do try catch finally while for yield match return throw new extends with derives case val var def " +
	"private protected final sealed abstract override implicit lazy inline"

func betweenStatements(s *outline.Scanner) bool {
	startsGuard := s.NextWord() == "if" && isBelowPattern(s)
	return !startsGuard && kit.FollowsOperand(s, unfinishedWords) && kit.BeginsStatement(s, continuingWords)
}

// isBelowPattern reports whether the latest token ends a line such as "case A(b)", which has no arrow yet.
func isBelowPattern(s *outline.Scanner) bool {
	line := s.Source[strings.LastIndexByte(s.Source[:s.LastEnd], '\n')+1 : s.LastEnd]
	return strings.HasPrefix(strings.TrimSpace(line), "case ") && !strings.Contains(line, "=>")
}
