package swift

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

const swiftOperatorBytes = "/=-+!*%<>&|^?~."

func swiftListsStatements(n syntax.Raw) bool {
	return n.Is("source_file", "statements", "class_body", "enum_class_body", "protocol_body")
}

func swiftGap(gap syntax.Gap) string {
	prev, next := gap.Prev, gap.Next
	switch {
	case !prev.Exists() || !next.Exists():
		return ""
	case gap.Text == "":
		if name := swiftTouch(gap); name != "" {
			return name
		}
	case prev.Is(".", "@", "\\") && !gap.Newline:
		return kit.GapApart
	}
	if prev.Is("directive", "diagnostic") || next.Is("directive", "diagnostic") {
		if gap.Newline {
			return ""
		}
		return kit.GapSameLine
	}
	if prev.Is(";", ",", "(", "[", "{") || next.Is(";", ",", ")", "]", "}") {
		return ""
	}
	left, right := gap.Branches()
	between := left.Named() && right.Named() && !left.Is("statement_label") && swiftListsStatements(left.Parent()) || left.Is("switch_entry")
	switch {
	case gap.Newline && between && prev.Is("return", "break", "continue") && !right.Is("switch_entry"):
		return swiftAfterJump(left, next)
	case gap.Newline && !between && !swiftLineGoesOn(prev, next, left, right):
		return kit.GapLineBreak
	case gap.Newline:
		return ""
	case between:
		return kit.GapSameLine
	case gap.Text != "" && (next.Is("(") && left.Parent().Is("attribute") || right.Is("type_arguments") || swiftIsSuffix(next)):
		return kit.GapApart
	}
	return ""
}

// What "return" takes from the next line can depend on its indentation.
func swiftAfterJump(jump, next syntax.Raw) string {
	if len(next.LinePrefix()) > len(jump.LinePrefix()) {
		return "indented"
	}
	return ""
}

// swiftIsSuffix reports whether the tree takes a token for a mark that must touch what it follows.
func swiftIsSuffix(n syntax.Raw) bool {
	return (n.Text() == "?" || n.Text() == "!") && !n.Parent().Is("ternary_expression", "prefix_expression") && !n.Parent().Parent().Is("ternary_expression")
}

// swiftTouch names the meaning of two tokens with nothing between them.
func swiftTouch(gap syntax.Gap) string {
	prev, next := gap.Prev, gap.Next
	switch {
	case kit.Fused(gap), kit.Touch(gap, swiftOperatorBytes) && (!next.Is(".") || !swiftIsSuffix(prev)), prev.Is("integer_literal") && next.Is("."):
		return kit.GapTouching
	case swiftIsOperator(next) && swiftFixity(next) == "postfix":
		return "postfix"
	case swiftIsOperator(prev) && swiftFixity(prev) == "prefix":
		return "prefix"
	case next.Is("<") && swiftIsOperator(next):
		// "a<b, c>(d)" has type arguments, whatever the grammar says.
		rest := next.Source()[next.End():]
		if end := strings.IndexAny(rest, "<>{};=|"); end >= 0 && (rest[end] == '<' || rest[end] == '>') {
			return kit.GapTouching
		}
	}
	return ""
}

func swiftIsOperator(n syntax.Raw) bool {
	return n.Is("custom_operator") || strings.IndexByte(swiftOperatorBytes, n.Text()[0]) >= 0 &&
		!n.Is(".", "->", "regex_literal") && !n.Parent().Is("type_arguments", "type_parameters") && !n.Prev().Is("func")
}

// swiftFixity applies the compiler's rule: white space on one side only makes an operator unary.
func swiftFixity(n syntax.Raw) string {
	before, after := n.Source()[:n.Start()], n.Source()[n.End():]
	left := before != "" && strings.IndexByte(" \t\n([{,;:", before[len(before)-1]) < 0 && !strings.HasSuffix(before, "*/")
	right := after != "" && strings.IndexByte(" \t\n)]},;:", after[0]) < 0 && !strings.HasPrefix(after, "//") && !strings.HasPrefix(after, "/*")
	switch first := n.Text()[0]; {
	case left && (!right || after[0] == '.' || first == '?' || first == '!'):
		return "postfix"
	case right && !left:
		return "prefix"
	}
	return "infix"
}

// swiftLineGoesOn reports whether the compiler reads across a line break as it would across a space.
func swiftLineGoesOn(prev, next, left, right syntax.Raw) bool {
	isInfix := func(n syntax.Raw) bool { return swiftIsOperator(n) && swiftFixity(n) == "infix" }
	parent := left.Parent()
	switch {
	case prev.Is("return", "break", "continue", "throw_keyword"):
		return false
	case prev.Is(":", "->", "in", "else", "where_keyword", "guard", "if", "while") || isInfix(prev),
		next.Is(".", ":", "->", "in", "else", "where_keyword", "catch_keyword", "throws", "as", "as?", "as!") || isInfix(next):
		return true
	case left.Is("attribute") || left.Is("modifiers") && left.Last().Is("attribute"):
		return !next.Is("(")
	case parent.Is("type_arguments", "type_parameters"), right.Is("computed_getter", "computed_setter", "computed_modify", "willset_clause", "didset_clause"):
		return true
	}
	return next.Is("{") && (right.Is("class_body", "enum_class_body", "protocol_body", "function_body", "computed_property") ||
		parent.Is("if_statement", "for_statement", "while_statement", "repeat_while_statement", "switch_statement", "do_statement", "catch_block"))
}
