package protobuf

import "github.com/siftdiff/siftdiff/internal/syntax"

func directives() syntax.Directives {
	return syntax.Directives{Words: []string{"api-linter:", "protolint:"}}
}
