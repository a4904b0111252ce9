package ecma

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// meetsCast reports whether an operation is cast or ends with a cast.
func meetsCast(n syntax.Raw) bool {
	above, last := n.Parent(), n.Last()
	if above.Is("parenthesized_expression") {
		above = above.Parent()
	}
	if last.Is("parenthesized_expression") {
		last = last.Only()
	}
	return above.Is("as_expression", "satisfies_expression") || last.Is("as_expression", "satisfies_expression")
}

// A typePrecedence says how tightly a type binds.
type typePrecedence int

const (
	typeLevelFunction typePrecedence = iota
	typeLevelUnion
	typeLevelIntersection
	typeLevelPrefix
	typeLevelPrimary
)

func typeLevelOf(n syntax.Raw) typePrecedence {
	switch n.Kind() {
	case "function_type", "constructor_type", "conditional_type":
		return typeLevelFunction
	case "union_type":
		return typeLevelUnion
	case "intersection_type":
		return typeLevelIntersection
	case "infer_type":
		if n.ChildOfKind("extends").Exists() { // "infer A extends B" takes in what follows.
			return typeLevelFunction
		}
		return typeLevelPrefix
	case "readonly_type", "index_type_query":
		// The grammar reads "readonly A[] | B" as if the union came first.
		return min(typeLevelPrefix, typeLevelOf(n.Last()))
	}
	return typeLevelPrimary
}

func typeParenthesesOnlyGroup(group syntax.Raw) bool {
	inner, parent := group.Only(), group.Parent()
	for inner.Is("parenthesized_type") {
		inner = inner.Only()
	}
	if !inner.Exists() { // It holds a bare keyword, and "as (const)" is an error.
		return false
	}
	before := strings.TrimRight(group.Source()[:group.Start()], " \t\n")
	after := strings.TrimLeft(group.Source()[group.End():], " \t\n")
	// "readonly" takes only a bare array or tuple, and "(A) =>" may be a list of parameters.
	if strings.HasSuffix(before, "readonly") || strings.HasPrefix(after, "=>") {
		return false
	}
	level := typeLevelOf(inner)
	isClosed := level > typeLevelFunction // It cannot take in what follows, as "() => A" can.
	switch parent.Kind() {
	case "union_type", "intersection_type":
		return level >= typeLevelOf(parent)
	case "index_type_query": // keyof (A)
		return level >= typeLevelPrefix
	case "array_type", "lookup_type", "optional_type": // (A)[], A[(B | C)]
		return level == typeLevelPrimary || group.Prev().Is("[")
	case "conditional_type":
		if isClosed || group.Prev().Is("?", ":") {
			return true
		}
		return group.Prev().Is("extends") && returnsPlainType(inner) // A extends (() => B) ? C : D
	case "type_annotation": // (): (() => A) => b
		return isClosed || !parent.Parent().Is("arrow_function") || inner.Is("conditional_type")
	case "function_type", "constructor_type":
		return isClosed || parent.Field() != "right" // A extends () => (B extends C ? D : E) ? F : G
	case "infer_type", "as_expression", "satisfies_expression":
		return isClosed
	case "parenthesized_type", "type_alias_declaration", "type_arguments", "tuple_type", "rest_type", "constraint", "default_type",
		"template_type", "mapped_type_clause", "type_predicate", "opting_type_annotation", "omitting_type_annotation", "adding_type_annotation":
		return true
	}
	return false
}

func returnsPlainType(n syntax.Raw) bool {
	return n.Is("function_type", "constructor_type") && typeLevelOf(n.Last()) > typeLevelFunction
}

// operatorLeads reports the first operator of "| A | B".
func operatorLeads(operator syntax.Raw) bool {
	list := operator.Parent()
	if operator.Prev().Exists() || !list.Is("union_type", "intersection_type") || typeLevelOf(operator.Next()) == typeLevelFunction {
		return false
	}
	// The grammar also takes "A | | B" and "keyof | A".
	for !list.Prev().Exists() && list.Parent().Is("union_type", "intersection_type") {
		list = list.Parent()
	}
	return !list.Prev().Is("|", "&", "keyof", "readonly")
}
