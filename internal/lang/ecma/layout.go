package ecma

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// nameGap names the line breaks on which the grammars and the language disagree.
func nameGap(gap syntax.Gap) string {
	if endsExportsEarly(gap) {
		return kit.GapApart
	}
	if !gap.Newline {
		return kit.NameIf(gap.Text == "" && isFused(gap), syntax.Broken)
	}
	left, right := gap.Branches()
	if !left.Exists() {
		return ""
	}
	if !isListItem(left) {
		return kit.NameIf(barsBreakAfter(left, right) || barsBreakBefore(right), "line break")
	}
	endsAtLineBreak := left.Named() && right.Named() && !gap.Prev.Is(";", "empty_statement")
	return kit.NameIf(endsAtLineBreak && runsOn(gap, left), "no semicolon")
}

// isListItem reports a child of a list of statements or members, other than the value after "case".
func isListItem(n syntax.Raw) bool {
	if listsStatements(n.Parent()) {
		return n.Field() != "value"
	}
	return listsMembers(n.Parent())
}

// isFused reports two tokens that touch and that the language reads as one, as in "a<!--b".
func isFused(gap syntax.Gap) bool {
	switch gap.Prev.Kind() {
	case "number", "regex", "+", "-", "<", "!", "?", "*", "=", "|", "&":
		return kit.Fused(gap, "++", "--", "<!--", "!=", "??", "**", "==", "||", "&&")
	case "{":
		// Two blocks at once are a template's placeholder.
		return gap.Next.Is("{") && gap.Prev.Parent().Is("statement_block") && gap.Next.Parent().Is("statement_block")
	}
	return false
}

// runsOn reports whether the language may continue a statement or member that the grammar ended at a line break.
func runsOn(gap syntax.Gap, ended syntax.Raw) bool {
	if isOwnName(gap.Prev, ended) {
		switch gap.Prev.Text() { // "get\nx() {}" is a getter.
		case "get", "set", "static", "let", "new", "export", "import", "const", "var", "class", "function", "enum", "interface":
			return true
		}
	}
	if !mayContinueExpression(gap.Next) {
		return false
	}
	if listsMembers(ended.Parent()) && !ended.Child("value").Exists() {
		// "a\n(): b" is one method, unless the member above has its type or parameters already.
		isComplete := ended.Last().Is("type_annotation", "formal_parameters", "asserts_annotation", "type_predicate_annotation")
		return gap.Next.Is("(", "<") && !isComplete
	}
	// A closing brace ends a declaration, but not an expression such as "a = function () {}".
	for n := gap.Prev; n != ended; n = n.Parent() {
		if n.Is("statement_block", "class_body", "switch_body", "interface_body", "enum_body") {
			return n.Parent().Is("function_expression", "generator_function", "class", "arrow_function")
		}
	}
	return true
}

// isOwnName reports whether the grammar took a token for all of a statement, or for a name that is declared.
func isOwnName(token, statement syntax.Raw) bool {
	switch {
	case token.Is("identifier", "property_identifier") && token.Start() == statement.Start():
		return true
	case token.Field() == "property": // a field of a class, not "a.get"
		return token.Parent() == statement
	}
	return token.Field() == "name"
}

// mayContinueExpression reports a token before which the language inserts no semicolon.
func mayContinueExpression(token syntax.Raw) bool {
	if token.Is("empty_statement", "++", "--") {
		return false
	}
	text := token.Text()
	return strings.IndexAny(text, "([`+-*/<") == 0 || text == "in" || text == "instanceof"
}

// barsBreakAfter knows the keywords that must share a line with what follows.
func barsBreakAfter(keyword, next syntax.Raw) bool {
	switch keyword.Kind() {
	case "return", "break", "continue":
		return !next.Is(";")
	case "throw", "yield", "await", "async", "using", "abstract", "declare", "namespace", "module", "interface", "asserts", "accessor",
		"accessibility_modifier", "override_modifier":
		return true
	case "readonly":
		return !keyword.Parent().Is("readonly_type")
	case "const":
		return keyword.Parent().Is("type_parameter") // <const T>
	case ">":
		// TypeScript reads "a < b, c >" as type arguments if the line ends there.
		comparison := keyword.Parent()
		if !comparison.Is("binary_expression") {
			return false
		}
		leftOperand, itemBefore := comparison.First(), comparison.Prev().Prev()
		return leftOperand.Child("operator").Is("<") || itemBefore.Child("operator").Is("<")
	case "type":
		return keyword.Parent().Is("type_alias_declaration")
	}
	return false
}

// barsBreakBefore knows the tokens that must share a line with what they follow.
func barsBreakBefore(n syntax.Raw) bool {
	switch n.Kind() {
	case "=>":
		return n.Parent().Is("arrow_function")
	case "++", "--", "!", "is", "satisfies":
		return true
	case "as":
		return n.Parent().Is("as_expression")
	case "[": // T[], T[K], typeof a[0]
		return n.Parent().Is("array_type", "lookup_type") || n.Parent().Parent().Is("type_query")
	case "extends":
		return n.Parent().Is("conditional_type")
	case "type_arguments": // T<U>, typeof f<U>
		return n.Parent().Is("generic_type") || n.Parent().Parent().Is("type_query")
	}
	return false
}

func listsStatements(n syntax.Raw) bool {
	return n.Is("program", "statement_block", "switch_case", "switch_default")
}

func listsMembers(n syntax.Raw) bool { return n.Is("class_body", "interface_body", "object_type") }
