package groovy

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives(language *syntax.Language) syntax.Directives {
	return syntax.Directives{
		Words:   []string{"@deprecated", "groovylint-", "codenarc-", "x-release-please"},
		IsCode:  kit.IsAnnotationLine,
		Readers: []string{".groovydoc.content", "getGroovydoc("},
		Code: func(group syntax.Group) (code []syntax.Extent, decided bool) {
			switch text := group.Text(); {
			// Groovy keeps a comment that starts with "/**@" for run time, and a sample can be marked as a test.
			case kit.HoldsAny(text, "/**@", "groovyTestCase"):
				return []syntax.Extent{group.Extent()}, true
			case strings.HasPrefix(text, "/**") && len(group.Comments) == 1:
				return kit.DirectiveLines(language, group, func(string) bool { return false })
			}
			return nil, false
		},
	}
}
