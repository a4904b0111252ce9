package ecma

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// Node finds the names that an ES module can import from a CommonJS one by matching its text against a few
// patterns. Those allow no parentheses, and in places no quotes or space, so there these are code.

// isExports finds the object that a CommonJS module exports.
func isExports(n syntax.Raw) bool {
	if n.Is("member_expression") {
		return n.First().Text() == "module" && n.Last().Text() == "exports"
	}
	return n.Text() == "exports"
}

// isExportedValue finds the right side of "module.exports = a".
func isExportedValue(n syntax.Raw) bool {
	return n.Field() == "right" && n.Parent().Is("assignment_expression") && isExports(n.Parent().First())
}

// definesExport finds the arguments of Object.defineProperty(exports, "a", { value: 1 }).
func definesExport(arguments syntax.Raw) bool {
	return arguments.Is("arguments") && arguments.Prev().Last().Text() == "defineProperty" && isExports(arguments.First().Next())
}

// keyDecidesExport finds the key in that call's descriptor, and the name in "module.exports = { a() {} }".
func keyDecidesExport(key syntax.Raw) bool {
	member := key.Parent()
	return definesExport(member.Parent().Parent()) || (member.Is("method_definition") && isExportedValue(member.Parent()))
}

// groupHidesExport finds parentheses that would break one of the patterns.
func groupHidesExport(group, inner syntax.Raw) bool {
	isExportedName := inner.Is("member_expression") && isExports(inner.First())                                        // (exports.a)
	isRequired := group.Parent().Is("arguments") && group.Parent().Prev().Text() == "require"                          // require(("a"))
	isReexported := inner.Is("call_expression") && inner.First().Text() == "require" && group.Parent().Is("arguments") // __exportStar((require("a")))
	if isExports(inner) || isExportedName || isRequired || isReexported || kit.Lists("module require", inner.Text()) {
		return true
	}
	const maxDepth = 7 // reaches the arguments from "{ get: function () { return (a).b; } }"
	start := group     // the largest expression that starts with the group
	for depth, above := 0, group; depth < maxDepth && above.Exists(); depth, above = depth+1, above.Parent() {
		if definesExport(above.Parent()) {
			return true
		}
		if above.Start() == group.Start() {
			start = above
		}
	}
	startsMember := start.Parent().Is("pair", "spread_element") && isExportedValue(start.Parent().Parent()) // module.exports = { a: (b) }
	return startsMember || (isExportedValue(start) && inner.Is("object", "call_expression"))
}

// endsExportsEarly finds the space in "module.exports = { a: a , b }" and "__exportStar( require('a'))", after which Node finds no more names.
func endsExportsEarly(gap syntax.Gap) bool {
	if gap.Text == "" {
		return false
	}
	if gap.Prev.Is("(") && gap.Next.Text() == "require" {
		return kit.Lists("__exportStar __export", kit.LastToken(gap.Prev.Parent().Prev()).Text())
	}
	comma := gap.Next
	return comma.Is(",") && comma.Prev().Is("pair") && isExportedValue(comma.Parent()) && !kit.IsTrailing(comma)
}
