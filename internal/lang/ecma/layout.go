package ecma

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// nameGap names the line breaks on which the grammars and the language disagree.
func nameGap(gap syntax.Gap) string {
	if !gap.Newline {
		if gap.Text == "" && isFused(gap) {
			return syntax.Broken
		}
		return ""
	}
	left, right := gap.Branches()
	switch parent := left.Parent(); {
	case !left.Exists():
	case listsStatements(parent) && left.Field() != "value" || listsMembers(parent):
		if left.Named() && right.Named() && !gap.Prev.Is(";", "empty_statement") && runsOn(gap, left) {
			return "no semicolon"
		}
	case barsBreakAfter(left, right) || barsBreakBefore(right):
		return "line break"
	}
	return ""
}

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
	if gap.Prev.Is("identifier", "property_identifier") && gap.Prev.Start() == ended.Start() || gap.Prev.Field() == "name" || gap.Prev.Field() == "property" && gap.Prev.Parent() == ended {
		switch gap.Prev.Text() {
		case "get", "set", "static", "let", "new", "export", "import", "const", "var", "class", "function", "enum", "interface":
			return true
		}
	}
	next := gap.Next.Text()
	if gap.Next.Is("empty_statement", "++", "--") || !strings.ContainsAny(next[:1], "([`+-*/<") && next != "in" && next != "instanceof" {
		return false
	}
	if listsMembers(ended.Parent()) && !ended.Child("value").Exists() {
		return gap.Next.Is("(", "<") && !ended.Last().Is("type_annotation", "formal_parameters", "asserts_annotation", "type_predicate_annotation")
	}
	for n := gap.Prev; n != ended; n = n.Parent() {
		if n.Is("statement_block", "class_body", "switch_body", "interface_body", "enum_body") {
			return n.Parent().Is("function_expression", "generator_function", "class", "arrow_function")
		}
	}
	return true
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
		return keyword.Parent().Is("type_parameter")
	case ">":
		// TypeScript reads "a < b, c >" as type arguments if the line ends there.
		comparison := keyword.Parent()
		return comparison.Is("binary_expression") && (comparison.First().Child("operator").Is("<") || comparison.Prev().Prev().Child("operator").Is("<"))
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
	case "[":
		return n.Parent().Is("array_type", "lookup_type") || n.Parent().Parent().Is("type_query")
	case "extends":
		return n.Parent().Is("conditional_type")
	case "type_arguments":
		return n.Parent().Is("generic_type") || n.Parent().Parent().Is("type_query")
	}
	return false
}
