package kotlin

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func listsStatements(n syntax.Raw) bool {
	return n.Is("source_file", "statements", "class_body", "enum_class_body", "import_list")
}

// nameGap names all layout that is not known to be harmless.
func nameGap(gap syntax.Gap) string {
	prev, next := gap.Prev, gap.Next
	if !prev.Exists() || !next.Exists() || prev.Is(";", ",", "(", "[", "{") || next.Is(";", ",", ")", "]", "}") {
		return ""
	}
	left, right := gap.Branches()
	betweenStatements := areStatements(left, right)
	switch {
	case gap.Newline && breaksLine(gap.Text):
		if !betweenStatements && !lineGoesOn(prev, next, left, right) {
			return kit.GapLineBreak
		}
	case betweenStatements:
		return kit.GapSameLine
	case gap.Text != "":
		if mustTouch(prev, next, left, right) {
			return kit.GapApart
		}
	case mayJoin(gap):
		return kit.GapTouching
	}
	return ""
}

// areStatements reports whether two siblings are statements, members or entries of a "when".
func areStatements(left, right syntax.Raw) bool {
	if !left.Named() || !right.Named() || left.Is("label") {
		return false
	}
	return listsStatements(left.Parent()) || left.Is("when_entry")
}

// mustTouch reports whether the tree has put two tokens together that the compiler reads so only without a space.
func mustTouch(prev, next, left, right syntax.Raw) bool {
	switch {
	case strings.HasSuffix(prev.Text(), "@") && !prev.Is("label"): // return@ a
		return true
	case next.Is("@"): // a @ for (b in c) {}
		return !right.Is("annotation") && left.Is("simple_identifier", ">")
	}
	return next.Is("(") && left.Parent().Parent().Is("annotation") // @A (b)
}

// mayJoin reports whether a space between two tokens that touch could change how they are read.
func mayJoin(gap syntax.Gap) bool {
	prev, next := gap.Prev, gap.Next
	switch {
	case next.Is("@") && syntax.IsWordByte(prev.Source()[prev.End()-1]), // a@ is a label.
		prev.Is("!") && next.Is("in", "is"),                   // !in is one operator.
		prev.Is("integer_literal") && next.Is("real_literal"): // 1.5 is one number.
		return true
	}
	return kit.Fused(gap, "++", "--", "&&", "||", "==", "===", "!=", "!==", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "->", "=>", "..", "...", "..<", "::")
}

// A line feed inside a block comment ends no statement.
func breaksLine(gap string) bool {
	s := kit.QuoteScan{Reading: kit.Reading{Source: gap}}
	for s.At = s.Skip(0, " \t"); s.Sees("/*"); s.At = s.Skip(s.At, " \t") {
		s.PassComment()
	}
	return s.At < len(gap)
}

// lineGoesOn reports whether the compiler reads across a line break as it would across a space.
// The break lies between the tokens prev and next, and between the siblings left and right. It is ⏎ in the samples.
func lineGoesOn(prev, next, left, right syntax.Raw) bool {
	parent := left.Parent()
	switch {
	case parent.Is("identifier", "import_header", "import_alias", "package_header", "annotation", "use_site_target"):
		return false
	case prev.Is("=", "->", ":", ".", "?.", "else", "try", "do", "finally", "by", "where"),
		next.Is(".", "?.", "?:", "&&", "||", "else", "catch", "finally", "as", "as?", "where"):
		return true
	case isOperation(parent): // a + ⏎ b, and (a ⏎ + b)
		return left != parent.First() || inParentheses(parent)
	case parent.Is("assignment", "type_arguments", "type_parameters"): // a += ⏎ b, and A< ⏎ B ⏎ >
		followsPunctuation := left == prev && !prev.Named()
		return followsPunctuation || next.Is(">")
	case parent.Is("if_expression", "for_statement", "while_statement", "do_while_statement", "when_expression", "catch_block"):
		return prev.Is(")") || next.Is("while") // if (a) ⏎ b, and do {} ⏎ while (a)
	case left.Is("modifiers", "parameter_modifiers"), parent.Is("modifiers", "parameter_modifiers"): // @A ⏎ fun f()
		return left.Is("annotation") || left.Last().Is("annotation")
	case next.Is("=", ":", "->", "by"), right.Is("class_body", "enum_class_body", "function_body"):
		return true
	case right.Is("primary_constructor"): // class A ⏎ private constructor()
		return !next.Is("(")
	case right.Is("getter"): // val a: B ⏎ get() = c, unless the variable is local
		return left.Is("variable_declaration") && !parent.Parent().Is("statements")
	}
	return false
}

func isOperation(n syntax.Raw) bool {
	return n.Is("additive_expression", "multiplicative_expression", "range_expression", "infix_expression", "elvis_expression", "check_expression",
		"comparison_expression", "equality_expression", "conjunction_expression", "disjunction_expression", "as_expression")
}

func inParentheses(n syntax.Raw) bool {
	for isOperation(n.Parent()) {
		n = n.Parent()
	}
	return n.Parent().Is("value_argument") || isAloneInParentheses(n)
}
