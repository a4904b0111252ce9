//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"#!", "#SBATCH", "#PBS", "#BSUB", "#$ ", "#compdef", "#DEBHELPER#", "# chkconfig:", "# PROVIDE:", "# REQUIRE:", "### BEGIN INIT INFO"},
		Words:    []string{"shellcheck "},
		Code:     continuedComment,
	}
}

// continuedComment makes code of a comment that ends in a backslash. Bash ends it at the
// line's end, but Tcl reads on, and its scripts use that to hide a line of shell.
func continuedComment(group syntax.Group) ([]syntax.Extent, bool) {
	if strings.Contains(group.Text()+"\n", "\\\n") {
		return []syntax.Extent{group.Extent()}, true
	}
	return nil, false
}
