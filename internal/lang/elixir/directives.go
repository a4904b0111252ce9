package elixir

import "github.com/siftdiff/siftdiff/internal/syntax"

func directives() syntax.Directives {
	return syntax.Directives{Words: []string{"credo:", "coveralls-ignore", "sobelow_skip"}}
}
