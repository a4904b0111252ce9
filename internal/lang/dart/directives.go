package dart

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Words:  []string{"coverage:ignore", "// ignore:", "//ignore:"},
		IsRead: isReadByATool,
		IsCode: func(line directive.Line) bool { return kit.IsAnnotationLine(line) || line.Body == "@override" },
	}
}

// isReadByATool knows the comments of the compiler, the analyzer and the formatter.
func isReadByATool(line directive.Line) bool {
	for _, prefix := range [...]string{"@dart", "ignore:", "ignore_for_file:", "expect_lint:", "dart format "} {
		if strings.HasPrefix(line.Body, prefix) {
			return true
		}
	}
	return false
}
