package rust

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func commaIsOptional(n syntax.Raw) bool {
	list := n.Parent()
	switch list.Kind() {
	case "match_arm":
		return true
	case "use_list":
		return n.Prev().Named()
	case "token_tree":
		return kit.IsTrailing(n) && tokensAreList(list, n)
	case "tuple_expression", "tuple_type", "tuple_pattern":
		return kit.IsTrailing(n) && list.ChildOfKind(",") != n // The comma of (a,) makes the tuple.
	case "struct_pattern", "field_initializer_list":
		return kit.IsTrailing(n) && !n.Prev().Is("remaining_field_pattern", "base_field_initializer") // None may follow "..".
	case "arguments", "parameters", "array_expression", "field_declaration_list", "ordered_field_declaration_list", "enum_variant_list",
		"type_parameters", "type_arguments", "for_lifetimes", "where_clause", "tuple_struct_pattern", "slice_pattern":
		return kit.IsTrailing(n) && !n.Prev().Is("attribute_item", "where")
	}
	return false
}

func semicolonIsOptional(n syntax.Raw) bool {
	if n.Prev().Is("macro_rule") { // macro_rules! m { () => {}; }
		return kit.IsTrailing(n)
	}
	return n.Parent().Is("expression_statement") && isTail(n.Parent()) // { return 1; }
}

// The grammar lets "a => async {} b => c" pass, but the compiler wants a comma.
func armLacksComma(arm syntax.Raw) bool {
	return arm.Last().Is("async_block") && arm.Next().Is("match_arm")
}

func isLeadingBar(bar syntax.Raw) bool { return !bar.Prev().Exists() && hasLeadingBar(bar.Parent()) }

// hasLeadingBar finds the "| A" that starts the arm "| A | B => c".
func hasLeadingBar(pattern syntax.Raw) bool {
	if !pattern.Is("or_pattern") || !pattern.First().Is("|") {
		return false
	}
	for pattern.Is("or_pattern") && !pattern.Prev().Exists() {
		pattern = pattern.Parent()
	}
	return pattern.Is("match_pattern")
}
