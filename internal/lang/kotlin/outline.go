package kotlin

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/outline"
)

func newDialect() *outline.Dialect {
	literal := kit.ScanLiteral(passLiteral)
	return &outline.Dialect{
		LineComment:        "//",
		BlockCommentEnd:    kit.NestedCommentEnd,
		Tokens:             [256]outline.TokenReader{'"': literal, '\'': literal, '`': literal, '@': kit.ScanAnnotation},
		BetweenStatements:  betweenStatements,
		IsUnordered:        func(statement string) bool { return strings.HasPrefix(statement, "import ") },
		CutsLastStatements: true,
		CutsArguments:      true,
	}
}

// unfinishedWords are the keywords, modifiers and usual infix functions that do not end a statement.
const unfinishedWords = "else do try finally as is in by where throw val var fun class object interface to and or " +
	"public private protected internal open abstract final override inline suspend const lateinit sealed enum annotation actual expect"

func betweenStatements(s *outline.Scanner) bool {
	if s.Last == '{' && opensEnum(s) {
		return false // Its members need the entries and their ";" above them.
	}
	followsWildcard := s.Last == '*' && strings.HasSuffix(s.Source[:s.LastEnd], ".*") // import a.*
	startsCondition := s.Last == '{' && s.Sees("is ")                                 // when (a) { is B -> c }
	return startsCondition || ((followsWildcard || kit.FollowsOperand(s, unfinishedWords)) && kit.BeginsStatement(s, continuingWords))
}

// opensEnum looks at the header that the latest token ends, as far back as the brace before it.
func opensEnum(s *outline.Scanner) bool {
	before := s.Source[:s.LastEnd-len("{")]
	return strings.Contains(before[strings.LastIndexAny(before, "{}")+1:], "enum class ")
}
