package rust

import "github.com/siftdiff/siftdiff/internal/syntax"

func directives(language *syntax.Language) syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"//~", "//@"},
		Code:     func(group syntax.Group) ([]syntax.Extent, bool) { return codeInDocs(language, group) },
	}
}
