//go:build !siftdiff_no_html && (!siftdiff_only || siftdiff_html)

package html

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Words: []string{
			"<!--#", "<!--/*", "<!--[", "<![endif]", "<!-- endbuild", "<!-- endinject", "<!-- endbower", "<!-- htmlmin", "<!-- htmlhint",
			"<!--esi", "<!-- more -->", "<!-- display:", "<!-- saved from",
		},
		IsRead: isForEngine,
		IsCode: isMarkup,
		Code:   pickMarkers,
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

// isForEngine finds the first line of a comment that is neither words nor markup. Nearly every
// template engine has a syntax in comments, since these keep the page valid.
func isForEngine(line directive.Line) bool {
	first, rest := directive.CutWord(line.Body)
	argument, _ := directive.CutWord(rest)
	isWords := line.IsProse() && !strings.Contains(argument, "=")
	if line.Mark != "<!--" || first == "" || isMarkup(line) || isWords {
		return false
	}
	isServerTag := first[0] == '<' && strings.Contains(first, ":")    // <esi:include>
	endsRegion := first[0] == '/' && !kit.HoldsAny(first, "/.", "/#") // <!-- /ko -->, but not <!-- /.row -->
	hasSigil := kit.IsOneOf(first[0], "{$%@[?|") || kit.HoldsAny(first, "*|", ".slide:", ".element:")
	isCommand := syntax.IsWordByte(first[0]) && !strings.Contains(rest, "://") && !strings.Contains(rest, "<")
	// include "a.html", ko if: admin, TMPL_IF admin
	takesArgument := strings.ContainsAny(argument, `"'/:=$`) || strings.Contains(strings.TrimRight(argument, "."), ".h") ||
		(strings.Contains(first, "_") && first == strings.ToUpper(first))
	return isServerTag || endsRegion || hasSigil || (isCommand && takesArgument)
}

// isMarkup finds elements that were commented out.
func isMarkup(line directive.Line) bool {
	name := strings.TrimPrefix(strings.TrimPrefix(line.Body, "<"), "/")
	startsTag := strings.HasPrefix(line.Body, "<") && directive.Name(name) != ""
	return startsTag && !strings.HasPrefix(name[len(directive.Name(name)):], ":")
}
