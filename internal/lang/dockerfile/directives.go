package dockerfile

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives(language *syntax.Language) syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"# hadolint ", "# kics-scan "},
		Words:    []string{"x-release-please"},
		Code:     kit.HeaderDirectives(language, func(n syntax.Raw) bool { return n.Is("parser_directive") }),
	}
}
