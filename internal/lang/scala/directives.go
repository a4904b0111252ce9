package scala

import "github.com/siftdiff/siftdiff/internal/syntax"

func directives() syntax.Directives {
	return syntax.Directives{Prefixes: []string{"//>"}, Words: []string{`\u`, "$COVERAGE-", "format: o", "scalafix:"}}
}
