package sql

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"/*+", "/*!", "/*M!", "/*T!", "/*%", "/* name:"},
		Code:     pickMarkers,
	}
}

// pickMarkers finds what migration tools and code generators read, and "--x", which to MySQL is no comment.
func pickMarkers(group syntax.Group) ([]syntax.Extent, bool) {
	for _, comment := range group.Comments {
		text, isLine := strings.CutPrefix(strings.ToLower(strings.TrimSpace(comment.Text())), "--")
		if !isLine || strings.Trim(text, "-") == "" {
			continue
		}
		body := strings.TrimSpace(text)
		first, _, _ := strings.Cut(body, " ")
		isRuler := text[0] == '-' && comment.StartsLine()        // --- Tables
		touches := text[0] != ' ' && text[0] != '\t' && !isRuler // 1--x
		isSection := kit.Lists("up down", body) || kit.HoldsAny(body, "!ups", "!downs")
		hasSigil := kit.IsOneOf(body[0], ":!/") // -- :name a, -- //@UNDO
		isHeading := kit.Lists("name: depends: transactional: liquibase changeset rollback preconditions precondition-sql-check", first)
		if touches || isSection || hasSigil || isHeading {
			return []syntax.Extent{group.Extent()}, true
		}
	}
	return nil, false
}
