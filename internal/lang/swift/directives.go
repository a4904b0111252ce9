package swift

import "github.com/siftdiff/siftdiff/internal/syntax"

func directives() syntax.Directives {
	return syntax.Directives{Words: []string{"swift-tools-version", "swift-format-ignore", "sourcery:", "expected-error", "expected-warning", "expected-note"}}
}
