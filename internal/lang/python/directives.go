package python

import "github.com/siftdiff/siftdiff/internal/syntax"

func directives() syntax.Directives {
	return syntax.Directives{Prefixes: []string{"# type:", "#type:", "# %%", "# /// "}, Words: []string{"# type: ignore", "# pragma:"}, Code: codingComment}
}
