package python

import "github.com/siftdiff/siftdiff/internal/syntax"

// A pythonLevel says how tightly an expression binds.
type pythonLevel uint8

const (
	pythonNoExpression pythonLevel = iota // "a as b" or "*a"
	pythonYield
	pythonWalrus
	pythonLambda
	pythonConditional
	pythonOr
	pythonAnd
	pythonNot
	pythonComparison
	pythonBitOr
	pythonBitXor
	pythonBitAnd
	pythonShift
	pythonSum
	pythonProduct
	pythonUnary
	pythonPower
	pythonAwait
	pythonPrimary
	pythonNever // asks for more than any expression has
)

// pythonOperatorLevel is the level of a node's own operator.
func pythonOperatorLevel(n syntax.Raw) pythonLevel {
	switch n.Kind() {
	case "as_pattern", "list_splat", "dictionary_splat", "list_splat_pattern", "splat_pattern", "ERROR":
		return pythonNoExpression
	case "yield":
		return pythonYield
	case "named_expression":
		return pythonWalrus
	case "lambda":
		return pythonLambda
	case "conditional_expression":
		return pythonConditional
	case "not_operator":
		return pythonNot
	case "comparison_operator":
		return pythonComparison
	case "unary_operator":
		return pythonUnary
	case "await":
		return pythonAwait
	case "boolean_operator", "binary_operator", "union_type":
		return pythonBinaryLevel(n.First().Next().Kind())
	}
	return pythonPrimary
}

func pythonBinaryLevel(operator string) pythonLevel {
	switch operator {
	case "or":
		return pythonOr
	case "and":
		return pythonAnd
	case "|":
		return pythonBitOr
	case "^":
		return pythonBitXor
	case "&":
		return pythonBitAnd
	case "<<", ">>":
		return pythonShift
	case "+", "-":
		return pythonSum
	case "**":
		return pythonPower
	}
	return pythonProduct
}

// pythonLoosest is the level of the loosest operator outside all brackets,
// wherever the grammar has put it. Only levels from floor up count.
func pythonLoosest(n syntax.Raw, floor pythonLevel) pythonLevel {
	for n.Is("attribute", "subscript", "call") {
		n = n.First()
	}
	level := pythonOperatorLevel(n)
	if level == pythonPrimary {
		return level
	}
	if level < floor {
		level = pythonPrimary
	}
	for child := range n.Children() {
		level = min(level, pythonLoosest(child, floor))
	}
	return level
}

func pythonParenthesesOnlyGroup(n syntax.Raw) bool {
	inner := n.Only()
	if outer := pythonOutermost(n); outer != n {
		// The outermost pair answers for all, if it is a group at all.
		return pythonLoosest(inner, pythonNoExpression) != pythonNoExpression && pythonNeededAfter(outer) != pythonNever
	}
	if pythonListsWithItems(n) {
		return true
	}
	for inner.Is("parenthesized_expression") {
		inner = inner.Only()
	}
	// A string on its own may be a docstring.
	if !inner.Exists() || n.Parent().Is("expression_statement") && inner.Is("string", "concatenated_string") {
		return false
	}
	level, needed := pythonLoosest(inner, pythonNoExpression), max(pythonNeededAfter(n), pythonNeededBefore(n))
	return level >= needed && (level != pythonWalrus || needed == pythonWalrus) // Where a yield may stand, ":=" may not.
}

func pythonOutermost(n syntax.Raw) syntax.Raw {
	for n.Parent().Is("parenthesized_expression") {
		n = n.Parent()
	}
	return n
}

// pythonNeighbour finds what lies beside an expression within its statement.
func pythonNeighbour(n syntax.Raw, step func(syntax.Raw) syntax.Raw) syntax.Raw {
	for ; n.Exists() && !n.Parent().Is("module", "block"); n = n.Parent() {
		if beside := step(n); beside.Exists() {
			return beside
		}
	}
	return syntax.Raw{}
}

// pythonNeededAfter is the loosest expression that can follow the token before n.
func pythonNeededAfter(n syntax.Raw) pythonLevel {
	before := pythonNeighbour(n, syntax.Raw.Prev)
	owner := before.Parent()
	switch owner.Kind() {
	case "boolean_operator", "binary_operator", "union_type", "comparison_operator":
		if level := pythonOperatorLevel(owner); level != pythonPower {
			return level + 1
		}
		return pythonUnary
	case "not_operator", "unary_operator":
		return pythonOperatorLevel(owner)
	case "await":
		return pythonPrimary
	case "conditional_expression":
		if before.Is("else") {
			return pythonConditional
		}
		return pythonOr
	case "for_in_clause", "if_clause":
		return pythonOr
	case "list_splat", "dictionary_splat", "splat_type":
		if owner.Parent().Is("argument_list") {
			return pythonLambda
		}
		return pythonBitOr
	case "interpolation":
		return pythonConditional // A colon would start the format.
	case "if_statement", "elif_clause", "while_statement", "argument_list", "list", "set":
		return pythonWalrus
	case "", "assignment", "augmented_assignment":
		if !before.Is(":") && !pythonNeighbour(n, syntax.Raw.Next).Exists() {
			return pythonYield
		}
	case "type_parameter":
		if subscript := owner.Parent(); !subscript.Is("generic_type") || subscript.Parent().Prev().Is("type") {
			return pythonNever // A name is declared.
		}
	case "print_statement", "chevron", "exec_statement", "ERROR":
		return pythonNever // These may well be a call's parentheses.
	}
	if before.Is("type") || before.Is("as") && n.Ancestor("with_clause", "except_clause", "except_group_clause").Kind() != "with_clause" {
		return pythonNever
	}
	return pythonLambda
}

// pythonNeededBefore is the loosest expression that can precede the token after n.
func pythonNeededBefore(n syntax.Raw) pythonLevel {
	after := pythonNeighbour(n, syntax.Raw.Next)
	switch owner := after.Parent(); owner.Kind() {
	case "boolean_operator", "binary_operator", "union_type", "comparison_operator":
		level := pythonOperatorLevel(owner)
		if level == pythonPower || level <= pythonComparison {
			return level + 1
		}
		return level
	case "conditional_expression":
		return pythonOr
	case "attribute", "member_type", "call":
		return pythonPrimary
	case "subscript":
		if after.Is("[") {
			return pythonPrimary
		}
	case "ERROR":
		return pythonNever
	}
	return pythonYield
}

// pythonTuple drops the parentheses of a tuple, a target or a pattern where the bare list means the same.
func pythonTuple(n syntax.Raw) syntax.Action {
	if pythonListsWithItems(n) {
		return syntax.Ungroup
	}
	isGroup := n.Is("tuple_pattern") && !n.ChildOfKind(",").Exists()
	for item := range n.Children() {
		if level := pythonLoosest(item, pythonYield); level < pythonLambda || isGroup && item.Is("list_splat_pattern") {
			return syntax.Keep
		}
	}
	if n.First().Next().Is(")") || !pythonTakesBareList(pythonOutermost(n)) {
		return syntax.Keep
	}
	return syntax.Ungroup
}

func pythonTakesBareList(n syntax.Raw) bool {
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
		return before.Is("yield")
	case "for_in_clause":
		return after.Is("in")
	case "subscript":
		return before.Is("[") && after.Is("]")
	case "expression_statement", "match_statement", "case_clause":
		return !before.Is(",") && !after.Is(",")
	}
	return false
}

// pythonListsWithItems reports whether n is the pair of parentheses around all
// items of a with statement, which the grammar may take for a tuple or a group.
func pythonListsWithItems(n syntax.Raw) bool {
	item := n.Parent()
	return item.Is("with_item") && !item.Prev().Exists() && !item.Next().Exists() && pythonWithParenthesesAreOptional(n)
}

func pythonWithParenthesesAreOptional(list syntax.Raw) bool {
	if !list.First().Is("(") || list.First().Next().Is(")") {
		return false
	}
	for item := range list.Children() {
		if item.Is("with_item") {
			item = item.First()
		}
		// With any of these, the parentheses are those of one expression.
		if pythonLoosest(item, pythonYield) < pythonLambda || item.Text()[:min(1, len(item.Text()))] == "*" {
			return false
		}
	}
	return true
}
