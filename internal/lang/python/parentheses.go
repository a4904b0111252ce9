package python

import "github.com/siftdiff/siftdiff/internal/syntax"

func parenthesesOnlyGroup(group syntax.Raw) bool {
	inner := group.Only()
	if outer := outermost(group); outer != group {
		// The outermost pair answers for all, if it is a group at all.
		return loosestIn(inner, levelNoExpression) != levelNoExpression && neededAfter(outer) != levelNever
	}
	// CPython rejects "(a).b: int".
	if statement := group.Ancestor("assignment"); statement.Start() == group.Start() && statement.Child("type").Exists() {
		return false
	}
	if listsWithItems(group) {
		return true
	}
	for inner.Is("parenthesized_expression") {
		inner = inner.Only()
	}
	mayBeDocstring := group.Parent().Is("expression_statement") && inner.Is("string", "concatenated_string")
	if !inner.Exists() || mayBeDocstring {
		return false
	}
	level, needed := loosestIn(inner, levelNoExpression), max(neededAfter(group), neededBefore(group))
	if level == levelWalrus {
		return needed == levelWalrus // "a = yield" may stand bare, but not "a = (b := 1)".
	}
	return level >= needed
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
			return level + 1 // a - (b - c)
		}
		return levelUnary // a ** -b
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
		if owner.Parent().Is("argument_list") { // f(*a or b), but [*(a or b)]
			return levelLambda
		}
		return levelBitOr
	case "interpolation":
		return levelConditional // A colon would start the format.
	case "if_statement", "elif_clause", "while_statement", "argument_list", "list", "set":
		return levelWalrus
	case "", "assignment", "augmented_assignment": // "" is the start of a statement.
		endsStatement := !neighbour(n, syntax.Raw.Next).Exists()
		if endsStatement && !before.Is(":") { // a = yield b
			return levelYield
		}
	case "type_parameter":
		subscript := owner.Parent()
		if !subscript.Is("generic_type") || subscript.Parent().Prev().Is("type") {
			return levelNever // "def f[T]" and "type A[T]" declare a name.
		}
	case "print_statement", "chevron", "exec_statement", "ERROR":
		return levelNever // These may well be a call's parentheses.
	}
	// Only a bare name may follow "type" or "as", except in "with a as (b)".
	needsBareName := before.Is("as") && !n.Ancestor("with_clause", "except_clause", "except_group_clause").Is("with_clause")
	if needsBareName || before.Is("type") {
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
		// These do not group from the left, so "(a ** b) ** c", "(a < b) < c" and "(a or b) or c" keep their parentheses.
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
