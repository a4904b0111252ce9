package python

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// commaIsOptional reports a trailing comma that does not make a tuple.
func commaIsOptional(comma syntax.Raw) bool {
	list, next := comma.Parent(), comma.Next()
	endsHeader := list.Is("match_statement", "case_clause") && next.Is(":", "if_clause") // case a, b,:
	if !kit.IsTrailing(comma) && !endsHeader {
		return false
	}
	if python2ReadsComma(comma) {
		return false
	}
	// After a lone element, as in "(a,)" and "x[a,]", the comma makes a tuple.
	hasSeveral := comma.Prev().Prev().Is(",")
	switch list.Kind() {
	case "argument_list", "parameters", "lambda_parameters", "list", "set", "dictionary", "list_pattern", "dict_pattern", "class_pattern":
		return true
	case "import_from_statement", "future_import_statement", "with_clause":
		return next.Is(")")
	case "tuple", "expression_list":
		return hasSeveral || list.Parent().Is("delete_statement") || listsWithItems(list) // del a,
	case "type_parameter":
		return hasSeveral || !list.Parent().Is("generic_type") // def f[T,]()
	case "tuple_pattern", "pattern_list", "expression_statement", "subscript", "match_statement", "case_clause":
		return hasSeveral
	}
	return false
}

// ungroupTuple drops the parentheses of a tuple, a target or a pattern where the bare list means the same.
func ungroupTuple(n syntax.Raw) syntax.Action {
	if listsWithItems(n) {
		return syntax.Ungroup
	}
	isGroup := n.Is("tuple_pattern") && !n.ChildOfKind(",").Exists() // (a) = b
	for item := range n.Children() {
		needsParentheses := loosestIn(item, levelYield) < levelLambda // (a := 1, b)
		isLoneSplat := isGroup && item.Is("list_splat_pattern")       // (*a) = b
		if needsParentheses || isLoneSplat {
			return syntax.Keep
		}
	}
	isEmpty := n.First().Next().Is(")")
	if isEmpty || !takesBareList(outermost(n)) {
		return syntax.Keep
	}
	return syntax.Ungroup
}

// takesBareList reports whether "a, b" may stand in the place of n.
func takesBareList(n syntax.Raw) bool {
	if n.Parent().Is("case_pattern") {
		n = n.Parent()
	}
	before, after := n.Prev(), n.Next()
	switch n.Parent().Kind() {
	case "assignment":
		return !after.Is(":") // "(x): int" records no annotation.
	case "augmented_assignment", "return_statement", "delete_statement", "for_statement":
		return true
	case "yield":
		return before.Is("yield") // not "yield from"
	case "for_in_clause":
		return after.Is("in") // the target of a comprehension, not its source
	case "subscript":
		return before.Is("[") && after.Is("]")
	case "expression_statement", "match_statement", "case_clause":
		return !before.Is(",") && !after.Is(",")
	}
	return false
}

// listsWithItems reports whether n is the pair of parentheses around all
// items of a with statement, which the grammar may take for a tuple or a group.
func listsWithItems(n syntax.Raw) bool {
	item := n.Parent()
	return item.Is("with_item") && !item.Prev().Exists() && !item.Next().Exists() && withParenthesesAreOptional(n)
}

func withParenthesesAreOptional(list syntax.Raw) bool {
	if !list.First().Is("(") || list.First().Next().Is(")") {
		return false
	}
	if strings.ContainsAny(list.Text(), ", ") && mayBePython2(list) { // There "with (a, b):" enters a tuple.
		return false
	}
	for item := range list.Children() {
		if item.Is("with_item") {
			item = item.First()
		}
		// In "with (yield a)", "with (a := b)" and "with (*a, b)" the parentheses are those of one expression.
		if loosestIn(item, levelYield) < levelLambda || strings.HasPrefix(item.Text(), "*") {
			return false
		}
	}
	return true
}

// hasNoBases reports the parentheses of "class A():".
func hasNoBases(n syntax.Raw) bool {
	return n.Parent().Is("class_definition") && n.First().Next().Is(")")
}

// ungroupGenerator compares "f((a for a in b))" and "f(a for a in b)" as the same.
func ungroupGenerator(n syntax.Raw) syntax.Action {
	if n.Field() == "arguments" {
		return syntax.Action{As: "argument_list"}
	}
	list := n.Parent()
	isArgument := list.Is("argument_list") && list.Parent().Is("call")
	if isArgument && n.Prev().Is("(") && list.Only() == n {
		return syntax.Ungroup
	}
	return syntax.Keep
}
