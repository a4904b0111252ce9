package ruby

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"#: ", "#| ", "# typed:", `#\ `},
		Words:    []string{"rubocop:", "standard:disable", "standard:enable", ":reek:", "steep:ignore"},
		Readers:  []string{"read(__FILE__", "readlines(__FILE__", "open(__FILE__", "foreach(__FILE__"},
		Code:     magicComments,
	}
}

// magicComments finds the comments that Ruby reads. They may be in any case, with hyphens or underscores.
func magicComments(group syntax.Group) ([]syntax.Extent, bool) {
	text := strings.ReplaceAll(strings.ToLower(group.Text()), "-", "_")
	if kit.HoldsAny(text, "frozen_string_literal", "shareable_constant_value", "warn_indent") {
		return []syntax.Extent{group.Extent()}, true
	}
	return nil, false
}
