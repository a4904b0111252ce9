//go:build !siftdiff_no_css && (!siftdiff_only || siftdiff_css)

package css

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"/*!", "/*#", "/*@", "/* csslint", "/*csslint", "/* postcss"},
		IsRead:   isLoneWord,
		Words:    []string{"stylelint-", "autoprefixer", "purgecss", "rtl:", "webpackIgnore", "@license", "@preserve", `\*/`},
	}
}

// isLoneWord finds a note to a PostCSS plugin, such as /*no*/.
func isLoneWord(line directive.Line) bool {
	name := directive.Name(line.Body)
	return name != "" && name == strings.ToLower(name) && line.Text == "/*"+name+"*/"
}
