package scala

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

const scalaOperatorBytes = `!#%&*+-/:<=>?@\^|~`

func scalaListsStatements(n syntax.Raw) bool {
	return n.Is("compilation_unit", "template_body", "with_template_body", "enum_body", "block", "indented_block", "case_clause", "enumerators")
}

func scalaIsOperator(n syntax.Raw) bool {
	text := n.Text()
	return text != "" && (text[0] == '`' || text[0] >= 0x80 || strings.IndexByte(scalaOperatorBytes, text[0]) >= 0) && n.Named()
}

// scalaIsOpenEnded reports whether a statement might take what stands on the next line.
func scalaIsOpenEnded(statement syntax.Raw) bool {
	last := kit.LastToken(statement)
	return last.Is("return") || last.Parent().Is("postfix_expression", "annotation")
}

func scalaHasBlankLine(gap string) bool {
	_, rest, _ := strings.Cut(gap, "\n")
	for line := range strings.Lines(rest) {
		if strings.TrimLeft(line, " \t\r") == "\n" {
			return true
		}
	}
	return false
}

func scalaGap(gap syntax.Gap) string {
	prev, next := gap.Prev, gap.Next
	if !prev.Exists() || !next.Exists() || prev.Is(";", ",", "(", "[", "{") || next.Is(";", ",", ")", "]", "}") {
		return ""
	}
	left, right := gap.Branches()
	between := left.Named() && right.Named() && scalaListsStatements(left.Parent()) && left.Field() != "pattern" && !left.Is("self_type")
	switch {
	case right.Is("case_clause", "type_case_clause") && !kit.Fused(gap):
		return ""
	case gap.Newline:
		return scalaLineBreak(gap, left, right, between)
	case between:
		return kit.GapSameLine
	case gap.Text == "" && scalaJoins(gap):
		return kit.GapTouching
	}
	return ""
}

// scalaJoins reports whether a space between two tokens could change how they are read.
func scalaJoins(gap syntax.Gap) bool {
	prev, next := gap.Prev, gap.Next
	last, first := prev.Source()[prev.End()-1], next.Text()[0]
	switch {
	case kit.Fused(gap), kit.Touch(gap, scalaOperatorBytes), last == '\'' || last == '$' || first == '$', syntax.IsWordByte(last) && first == '"':
		return true
	case last == '_' && len(prev.Text()) > 1, last >= 0x80, first >= 0x80:
		return strings.IndexByte(scalaOperatorBytes, first) >= 0 || scalaIsOperator(prev) || scalaIsOperator(next)
	case '0' <= first && first <= '9':
		return last == '.' || last == '-' && prev.Parent().Is("prefix_expression")
	}
	// Only with a space after it does an operator continue the line above.
	return scalaIsOperator(prev) && prev.StartsLine() && !prev.Parent().Is("prefix_expression")
}

func scalaLineBreak(gap syntax.Gap, left, right syntax.Raw, between bool) string {
	prev, next, parent := gap.Prev, gap.Next, left.Parent()
	blank := scalaHasBlankLine(gap.Text)
	switch {
	case between && (blank || !scalaIsOpenEnded(left)) && !next.Is("(", "[", "{") && !scalaIsOperator(next):
		return ""
	case between && next.Is("(", "[") && !scalaIsOpenEnded(left) && (blank || !scalaIsDeeper(next, left)):
		return ""
	case between:
	case prev.Is("=", "=>", "?=>", "<-", ".", "else", "try", "catch", "finally", "yield", "then", "do", "extends", "match", "if"),
		prev.Is("with") && !parent.Is("given_definition", "with_template_body"),
		prev.Is(":") && parent.Is("template_body", "enum_body", "parameter", "class_parameter", "function_definition", "function_declaration"),
		next.Is(".", "=", "=>", ":", "<-", "else", "catch", "finally", "yield", "then", "extends", "with", "match"),
		prev.Is(")", "}") && (left.Field() == "condition" || left == prev && parent.Is("for_expression")) && !scalaIsOperator(next):
		return ""
	case parent.Is("infix_expression") && scalaInParentheses(parent):
		return ""
	case blank:
	case left.Is("annotation") && !next.Is("(", "["), right.Is("template_body", "enum_body", "parameters", "class_parameters", "derives_clause"),
		parent.Is("infix_expression", "infix_pattern", "alternative_pattern") && (left.Field() == "operator" || prev.Is("|")) && !prev.StartsLine():
		return ""
	}
	name := kit.GapLineBreak
	if blank {
		name = "blank line"
	}
	if scalaIsDeeper(next, left) {
		name += ", indented"
	}
	if rest := next.Source()[next.End():]; scalaIsOperator(next) && rest != "" && rest[0] <= ' ' {
		name += ", infix"
	}
	return name
}

func scalaIsDeeper(token, than syntax.Raw) bool {
	above := than.LinePrefix()
	return len(token.LinePrefix()) > len(above)-len(strings.TrimLeft(above, " \t"))
}

func scalaInParentheses(n syntax.Raw) bool {
	for n.Parent().Is("infix_expression") {
		n = n.Parent()
	}
	return kit.IsWholeArgument(n)
}
