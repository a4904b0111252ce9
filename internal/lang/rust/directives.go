package rust

import "github.com/siftdiff/siftdiff/internal/syntax"

func directives(language *syntax.Language) syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"//~", "//@"},
		Code:     func(group syntax.Group) ([]syntax.Extent, bool) { return codeInDocs(language, group) },
		// A macro gets a doc comment as a string.
		KeepsTrailingSpace: true,
	}
}
