package kotlin

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func kotlinListsStatements(n syntax.Raw) bool {
	return n.Is("source_file", "statements", "class_body", "enum_class_body", "import_list")
}

func kotlinGap(gap syntax.Gap) string {
	prev, next := gap.Prev, gap.Next
	if !prev.Exists() || !next.Exists() || prev.Is(";", ",", "(", "[", "{") || next.Is(";", ",", ")", "]", "}") {
		return ""
	}
	left, right := gap.Branches()
	isLabel := strings.HasSuffix(prev.Text(), "@")
	between := left.Named() && right.Named() && !left.Is("label") && (kotlinListsStatements(left.Parent()) || left.Is("when_entry"))
	if gap.Newline && kotlinBreaksLine(gap.Text) {
		if between || kotlinLineGoesOn(prev, next, left, right) {
			return ""
		}
		return kit.GapLineBreak
	}
	switch {
	case between:
		return kit.GapSameLine
	case gap.Text != "":
		// A label's "@" touches its name, and an annotation its name and arguments.
		if isLabel && !prev.Is("label") || next.Is("@") && !right.Is("annotation") && left.Is("simple_identifier", ">") ||
			next.Is("(") && left.Parent().Parent().Is("annotation") {
			return kit.GapApart
		}
	case next.Is("@") && syntax.IsWordByte(prev.Source()[prev.End()-1]), prev.Is("!") && next.Is("in", "is"),
		kit.Fused(gap, "++", "--", "&&", "||", "==", "===", "!=", "!==", "<=", "+=", "-=", "*=", "/=", "%=", "->", "=>", "..", "...", "..<", "::"),
		prev.Is("integer_literal") && next.Is("real_literal"):
		return kit.GapTouching
	}
	return ""
}

// A line feed inside a block comment ends no statement.
func kotlinBreaksLine(gap string) bool {
	s := kit.QuoteScan{Reading: kit.Reading{Source: gap}}
	for s.At = s.Skip(0, " \t"); s.Sees("/*"); s.At = s.Skip(s.At, " \t") {
		s.PassComment()
	}
	return s.At < len(gap)
}

// kotlinLineGoesOn reports whether the compiler reads across a line break as it would across a space.
func kotlinLineGoesOn(prev, next, left, right syntax.Raw) bool {
	parent := left.Parent()
	switch {
	case parent.Is("identifier", "import_header", "import_alias", "package_header", "annotation", "use_site_target"):
		return false
	case prev.Is("=", "->", ":", ".", "?.", "else", "try", "do", "finally", "by", "where"), next.Is(".", "?.", "?:", "&&", "||", "else", "catch", "finally", "as", "as?", "where"):
		return true
	case kotlinIsOperation(parent):
		return left != parent.First() || kotlinInParentheses(parent)
	case parent.Is("assignment", "type_arguments", "type_parameters"):
		return left == prev && !prev.Named() || next.Is(">")
	case parent.Is("if_expression", "for_statement", "while_statement", "do_while_statement", "when_expression", "catch_block"):
		return prev.Is(")") || next.Is("while")
	case left.Is("modifiers", "parameter_modifiers"), parent.Is("modifiers", "parameter_modifiers"):
		return left.Is("annotation") || left.Last().Is("annotation")
	}
	return next.Is("=", ":", "->", "by") || right.Is("class_body", "enum_class_body", "function_body") ||
		right.Is("primary_constructor") && !next.Is("(") || right.Is("getter") && left.Is("variable_declaration") && !parent.Parent().Is("statements")
}

func kotlinIsOperation(n syntax.Raw) bool {
	return n.Is("additive_expression", "multiplicative_expression", "range_expression", "infix_expression", "elvis_expression", "check_expression",
		"comparison_expression", "equality_expression", "conjunction_expression", "disjunction_expression", "as_expression")
}

func kotlinInParentheses(n syntax.Raw) bool {
	for kotlinIsOperation(n.Parent()) {
		n = n.Parent()
	}
	return n.Parent().Is("value_argument") || n.Prev().Is("(") && n.Next().Is(")")
}
