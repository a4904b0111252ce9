package toml

import "github.com/siftdiff/siftdiff/internal/syntax"

func directives() syntax.Directives {
	return syntax.Directives{Prefixes: []string{"#:"}, Words: []string{"x-release-please"}}
}
