package protobuf

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Words:  []string{"api-linter:", "protolint:"},
		IsRead: statesBehaviour,
	}
}

// statesBehaviour finds the phrases from which generators learn how a field behaves.
func statesBehaviour(line directive.Line) bool {
	opening, _, isEnded := strings.Cut(line.Body, ".")
	return kit.HoldsAny(line.Body, "Output only.", "Input only.") || (isEnded && kit.Lists("Required Immutable", opening))
}
