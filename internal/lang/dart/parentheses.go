package dart

import "github.com/siftdiff/siftdiff/internal/syntax"

// parenthesesOnlyGroup holds where parentheses say nothing that the shape of the tree does not.
func parenthesesOnlyGroup(group syntax.Raw) bool {
	inner, around := group.First().Next(), group.Parent()
	switch {
	case inner.Is("parenthesized"):
		return true // Of two pairs, the inner one decides.
	case inner.Text() == "super":
		return false
	}
	for around.Is("parenthesized") {
		group, around = around, around.Parent()
	}
	isFirst := around.First() == group
	switch {
	case around.Is("update"), around.Is("assignment") && isFirst: // (a)++ is an error.
		return false
	case around.Is("unary") && inner.Is("number"): // -0 can be a double, and -(0) cannot.
		return false
	case around.Is("call", "instantiation"): // (A)() calls the type object.
		return false
	case (isSelector(around) || around.Is("cascade")) && isFirst:
		return !mayNameAType(inner) && isPlainChain(inner, true)
	}
	return isPlainChain(inner, false)
}

func isSelector(n syntax.Raw) bool {
	return n.Is("member", "call", "subscript", "not_null", "instantiation")
}

// mayNameAType finds what has other members in parentheses: A.b is static, and (A).b is not.
func mayNameAType(n syntax.Raw) bool {
	return n.Is("identifier", "instantiation") || (n.Is("member") && n.First().Is("identifier"))
}

// isPlainChain is false for ".a.b", which takes its type from its place. If the chain goes
// on, it is also false for "a?.b", whose "?." would then skip all the rest.
func isPlainChain(n syntax.Raw, goesOn bool) bool {
	for ; isSelector(n); n = n.First() {
		if mark := n.First().Next().Text(); goesOn && (mark == "?." || mark == "?") {
			return false
		}
	}
	return !n.Is("shorthand")
}
