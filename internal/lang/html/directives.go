//go:build !siftdiff_no_html && (!siftdiff_only || siftdiff_html)

package html

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Words: []string{
			"<!--#", "<!--[", "<![endif]", "<!-- ko ", "<!-- /", "<!-- endbuild", "<!-- endinject", "<!-- endbower", "<!-- htmlmin", "<!-- htmlhint",
			"<!--esi", "<!-- more -->", "<!-- display:", "<!-- saved from",
		},
		Code: pickMarkers,
	}
}

// pickMarkers finds a comment such as <!--app-html-->, which a server replaces.
func pickMarkers(group syntax.Group) ([]syntax.Extent, bool) {
	for _, comment := range group.Comments {
		if !strings.ContainsAny(comment.Text(), spaces) {
			return []syntax.Extent{group.Extent()}, true
		}
	}
	return nil, false
}
