package swift

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Words: []string{"swift-tools-version", "swift-format-ignore", "sourcery:", "expected-error", "expected-warning", "expected-note"},
		Code:  dependencyOfScript,
	}
}

// dependencyOfScript finds the comment after an import, from which a script's runner fetches the package.
func dependencyOfScript(group syntax.Group) ([]syntax.Extent, bool) {
	first := group.Comments[0]
	if strings.HasPrefix(first.Source(), "#!") && first.Prev().Is("import_declaration") && !first.StartsLine() {
		return []syntax.Extent{group.Extent()}, true
	}
	return nil, false
}
