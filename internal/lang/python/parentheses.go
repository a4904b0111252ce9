package python

import "github.com/siftdiff/siftdiff/internal/syntax"

// A precedence says how tightly an expression binds.
type precedence uint8

const (
	levelNoExpression precedence = iota // "a as b" or "*a"
	levelYield
	levelWalrus
	levelLambda
	levelConditional
	levelOr
	levelAnd
	levelNot
	levelComparison
	levelBitOr
	levelBitXor
	levelBitAnd
	levelShift
	levelSum
	levelProduct
	levelUnary
	levelPower
	levelAwait
	levelPrimary
	levelNever // asks for more than any expression has
)

// operatorLevel is the level of a node's own operator.
func operatorLevel(n syntax.Raw) precedence {
	switch n.Kind() {
	case "as_pattern", "list_splat", "dictionary_splat", "list_splat_pattern", "splat_pattern", "ERROR":
		return levelNoExpression
	case "yield":
		return levelYield
	case "named_expression":
		return levelWalrus
	case "lambda":
		return levelLambda
	case "conditional_expression":
		return levelConditional
	case "not_operator":
		return levelNot
	case "comparison_operator":
		return levelComparison
	case "unary_operator":
		return levelUnary
	case "await":
		return levelAwait
	case "boolean_operator", "binary_operator", "union_type":
		return binaryLevel(n.First().Next().Kind())
	}
	return levelPrimary
}

func binaryLevel(operator string) precedence {
	switch operator {
	case "or":
		return levelOr
	case "and":
		return levelAnd
	case "|":
		return levelBitOr
	case "^":
		return levelBitXor
	case "&":
		return levelBitAnd
	case "<<", ">>":
		return levelShift
	case "+", "-":
		return levelSum
	case "**":
		return levelPower
	}
	return levelProduct
}

// loosestIn is the level of the loosest operator outside all brackets,
// wherever the grammar has put it. Only levels from floor up count.
func loosestIn(n syntax.Raw, floor precedence) precedence {
	for n.Is("attribute", "subscript", "call") {
		n = n.First()
	}
	level := operatorLevel(n)
	if level == levelPrimary {
		return level
	}
	if level < floor {
		level = levelPrimary
	}
	for child := range n.Children() {
		level = min(level, loosestIn(child, floor))
	}
	return level
}

func parenthesesOnlyGroup(n syntax.Raw) bool {
	inner := n.Only()
	if outer := outermost(n); outer != n {
		// The outermost pair answers for all, if it is a group at all.
		return loosestIn(inner, levelNoExpression) != levelNoExpression && neededAfter(outer) != levelNever
	}
	if listsWithItems(n) {
		return true
	}
	for inner.Is("parenthesized_expression") {
		inner = inner.Only()
	}
	// A string on its own may be a docstring.
	if !inner.Exists() || n.Parent().Is("expression_statement") && inner.Is("string", "concatenated_string") {
		return false
	}
	level, needed := loosestIn(inner, levelNoExpression), max(neededAfter(n), neededBefore(n))
	return level >= needed && (level != levelWalrus || needed == levelWalrus) // Where a yield may stand, ":=" may not.
}

func outermost(n syntax.Raw) syntax.Raw {
	for n.Parent().Is("parenthesized_expression") {
		n = n.Parent()
	}
	return n
}

// neighbour finds what lies beside an expression within its statement.
func neighbour(n syntax.Raw, step func(syntax.Raw) syntax.Raw) syntax.Raw {
	for ; n.Exists() && !n.Parent().Is("module", "block"); n = n.Parent() {
		if beside := step(n); beside.Exists() {
			return beside
		}
	}
	return syntax.Raw{}
}

// neededAfter is the loosest expression that can follow the token before n.
func neededAfter(n syntax.Raw) precedence {
	before := neighbour(n, syntax.Raw.Prev)
	owner := before.Parent()
	switch owner.Kind() {
	case "boolean_operator", "binary_operator", "union_type", "comparison_operator":
		if level := operatorLevel(owner); level != levelPower {
			return level + 1
		}
		return levelUnary
	case "not_operator", "unary_operator":
		return operatorLevel(owner)
	case "await":
		return levelPrimary
	case "conditional_expression":
		if before.Is("else") {
			return levelConditional
		}
		return levelOr
	case "for_in_clause", "if_clause":
		return levelOr
	case "list_splat", "dictionary_splat", "splat_type":
		if owner.Parent().Is("argument_list") {
			return levelLambda
		}
		return levelBitOr
	case "interpolation":
		return levelConditional // A colon would start the format.
	case "if_statement", "elif_clause", "while_statement", "argument_list", "list", "set":
		return levelWalrus
	case "", "assignment", "augmented_assignment":
		if !before.Is(":") && !neighbour(n, syntax.Raw.Next).Exists() {
			return levelYield
		}
	case "type_parameter":
		if subscript := owner.Parent(); !subscript.Is("generic_type") || subscript.Parent().Prev().Is("type") {
			return levelNever // A name is declared.
		}
	case "print_statement", "chevron", "exec_statement", "ERROR":
		return levelNever // These may well be a call's parentheses.
	}
	if before.Is("type") || before.Is("as") && n.Ancestor("with_clause", "except_clause", "except_group_clause").Kind() != "with_clause" {
		return levelNever
	}
	return levelLambda
}

// neededBefore is the loosest expression that can precede the token after n.
func neededBefore(n syntax.Raw) precedence {
	after := neighbour(n, syntax.Raw.Next)
	switch owner := after.Parent(); owner.Kind() {
	case "boolean_operator", "binary_operator", "union_type", "comparison_operator":
		level := operatorLevel(owner)
		if level == levelPower || level <= levelComparison {
			return level + 1
		}
		return level
	case "conditional_expression":
		return levelOr
	case "attribute", "member_type", "call":
		return levelPrimary
	case "subscript":
		if after.Is("[") {
			return levelPrimary
		}
	case "ERROR":
		return levelNever
	}
	return levelYield
}

// ungroupTuple drops the parentheses of a tuple, a target or a pattern where the bare list means the same.
func ungroupTuple(n syntax.Raw) syntax.Action {
	if listsWithItems(n) {
		return syntax.Ungroup
	}
	isGroup := n.Is("tuple_pattern") && !n.ChildOfKind(",").Exists()
	for item := range n.Children() {
		if level := loosestIn(item, levelYield); level < levelLambda || isGroup && item.Is("list_splat_pattern") {
			return syntax.Keep
		}
	}
	if n.First().Next().Is(")") || !takesBareList(outermost(n)) {
		return syntax.Keep
	}
	return syntax.Ungroup
}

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
	for item := range list.Children() {
		if item.Is("with_item") {
			item = item.First()
		}
		// With any of these, the parentheses are those of one expression.
		if loosestIn(item, levelYield) < levelLambda || item.Text()[:min(1, len(item.Text()))] == "*" {
			return false
		}
	}
	return true
}
