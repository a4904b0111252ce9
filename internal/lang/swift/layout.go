package swift

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func listsStatements(n syntax.Raw) bool {
	return n.Is("source_file", "statements", "class_body", "enum_class_body", "protocol_body")
}

// nameGap names all layout that is not known to be harmless.
func nameGap(gap syntax.Gap) string {
	prev, next := gap.Prev, gap.Next
	switch {
	case !prev.Exists() || !next.Exists():
		return ""
	case gap.Text == "":
		if name := nameTouch(gap); name != "" {
			return name
		}
	case prev.Is(".", "@", "\\") && !gap.Newline: // a. b
		return kit.GapApart
	}
	if prev.Is("directive", "diagnostic") || next.Is("directive", "diagnostic") { // #if and #error want lines of their own.
		if gap.Newline {
			return ""
		}
		return kit.GapSameLine
	}
	if prev.Is(";", ",", "(", "[", "{") || next.Is(";", ",", ")", "]", "}") {
		return ""
	}
	left, right := gap.Branches()
	betweenStatements := areStatements(left, right)
	switch {
	case gap.Newline && betweenStatements:
		if prev.Is("return", "break", "continue") && !right.Is("switch_entry") {
			return nameBreakAfterJump(left, next)
		}
	case gap.Newline:
		if !lineGoesOn(prev, next, left, right) {
			return kit.GapLineBreak
		}
	case betweenStatements:
		return kit.GapSameLine
	case gap.Text != "" && mustTouch(next, left, right):
		return kit.GapApart
	}
	return ""
}

// areStatements reports whether two siblings are statements, members or cases of a switch.
func areStatements(left, right syntax.Raw) bool {
	if left.Is("switch_entry") {
		return true
	}
	return left.Named() && right.Named() && !left.Is("statement_label") && listsStatements(left.Parent())
}

// mustTouch finds "@A (b)", "A <B>" and "a !", which the grammar reads as if they had no space.
func mustTouch(next, left, right syntax.Raw) bool {
	opensAttributeArguments := next.Is("(") && left.Parent().Is("attribute")
	return opensAttributeArguments || right.Is("type_arguments") || isSuffix(next)
}

// What "return" takes from the next line can depend on its indentation.
func nameBreakAfterJump(jump, next syntax.Raw) string {
	if len(next.LinePrefix()) > len(jump.LinePrefix()) {
		return "indented"
	}
	return ""
}

// nameTouch names the meaning of two tokens with nothing between them.
func nameTouch(gap syntax.Gap) string {
	prev, next := gap.Prev, gap.Next
	switch {
	case kit.Fused(gap), joinsOperators(gap), prev.Is("integer_literal") && next.Is("."):
		return kit.GapTouching
	case isOperatorWith(postfix, next):
		return postfix
	case isOperatorWith(prefix, prev):
		return prefix
	case next.Is("<") && isOperator(next):
		// "a<b, c>(d)" has type arguments, whatever the grammar says.
		rest := next.Source()[next.End():]
		if end := strings.IndexAny(rest, "<>{};=|"); end >= 0 && (rest[end] == '<' || rest[end] == '>') {
			return kit.GapTouching
		}
	}
	return ""
}

// joinsOperators reports whether two tokens could be one operator, as in "a=-b", but not in "a!.b".
func joinsOperators(gap syntax.Gap) bool {
	if !kit.Touch(gap, operatorBytes) {
		return false
	}
	return !gap.Next.Is(".") || !isSuffix(gap.Prev)
}

// lineGoesOn reports whether the compiler reads across a line break as it would across a space.
// The break lies between the tokens prev and next, and between the siblings left and right. It is ⏎ in the samples.
func lineGoesOn(prev, next, left, right syntax.Raw) bool {
	parent := left.Parent()
	switch {
	case prev.Is("return", "break", "continue", "throw_keyword"):
		return false
	case prev.Is(":", "->", "in", "else", "where_keyword", "guard", "if", "while"), isOperatorWith(infix, prev),
		next.Is(".", ":", "->", "in", "else", "where_keyword", "catch_keyword", "throws", "as", "as?", "as!"), isOperatorWith(infix, next):
		return true
	case left.Is("attribute"), left.Is("modifiers") && left.Last().Is("attribute"): // @A ⏎ func f()
		return !next.Is("(")
	case parent.Is("type_arguments", "type_parameters"), right.Is("computed_getter", "computed_setter", "computed_modify", "willset_clause", "didset_clause"):
		return true
	case !next.Is("{"):
		return false
	}
	// A body may start on its own line: func f() ⏎ {
	return right.Is("class_body", "enum_class_body", "protocol_body", "function_body", "computed_property") ||
		parent.Is("if_statement", "for_statement", "while_statement", "repeat_while_statement", "switch_statement", "do_statement", "catch_block")
}
