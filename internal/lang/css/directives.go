//go:build !siftdiff_no_css && (!siftdiff_only || siftdiff_css)

package css

import "github.com/siftdiff/siftdiff/internal/syntax"

func directives() syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"/*!", "/*#", "/*@", "/* csslint", "/*csslint", "/* postcss"},
		Words:    []string{"stylelint-", "autoprefixer", "purgecss", "rtl:", "webpackIgnore", "@license", "@preserve", `\*/`},
	}
}
