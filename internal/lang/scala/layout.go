package scala

import (
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

const operatorBytes = `!#%&*+-/:<=>?@\^|~`

func listsStatements(n syntax.Raw) bool {
	return n.Is("compilation_unit", "template_body", "with_template_body", "enum_body", "block", "indented_block", "case_clause", "enumerators")
}

func isOperatorByte(c byte) bool { return strings.IndexByte(operatorBytes, c) >= 0 }

// isOperator also holds for a name in backticks, and for one outside ASCII, which may be a symbol such as "→".
func isOperator(n syntax.Raw) bool {
	text := n.Text()
	if text == "" || !n.Named() {
		return false
	}
	return text[0] == '`' || text[0] >= utf8.RuneSelf || isOperatorByte(text[0])
}

// isOpenEnded reports whether a statement might take what stands on the next line.
func isOpenEnded(statement syntax.Raw) bool {
	last := kit.LastToken(statement)
	return last.Is("return") || last.Parent().Is("postfix_expression", "annotation")
}

func hasBlankLine(gap string) bool {
	_, rest, _ := strings.Cut(gap, "\n")
	for line := range strings.Lines(rest) {
		if strings.TrimLeft(line, " \t\r") == "\n" {
			return true
		}
	}
	return false
}

// nameGap names all layout that is not known to be harmless.
func nameGap(gap syntax.Gap) string {
	prev, next := gap.Prev, gap.Next
	if !prev.Exists() || !next.Exists() || prev.Is(";", ",", "(", "[", "{") || next.Is(";", ",", ")", "]", "}") {
		return ""
	}
	left, right := gap.Branches()
	switch {
	case right.Is("case_clause", "type_case_clause") && !kit.Fused(gap): // "case" ends the clause before it, on any line.
		return ""
	case gap.Newline:
		return nameLineBreak(gap, left, right)
	case areStatements(left, right):
		return kit.GapSameLine
	case gap.Text == "" && mayJoin(gap):
		return kit.GapTouching
	}
	return ""
}

// areStatements reports whether two siblings are statements. The pattern of a case, and "self =>", only stand among them.
func areStatements(left, right syntax.Raw) bool {
	return left.Named() && right.Named() && listsStatements(left.Parent()) && left.Field() != "pattern" && !left.Is("self_type")
}

// mayJoin reports whether a space between two tokens that touch could change how they are read.
func mayJoin(gap syntax.Gap) bool {
	prev, next := gap.Prev, gap.Next
	last, first := prev.Source()[prev.End()-1], next.Text()[0]
	switch {
	case kit.Fused(gap), kit.Touch(gap, operatorBytes), // a=-b has the operator "=-".
		last == '\'', last == '$', first == '$', // '{ a } and ${ a } quote and splice code.
		syntax.IsWordByte(last) && first == '"': // s"a" is interpolated.
		return true
	case last == '_' && len(prev.Text()) > 1, last >= utf8.RuneSelf, first >= utf8.RuneSelf: // a_: is one name, and so is →+.
		return isOperatorByte(first) || isOperator(prev) || isOperator(next)
	case '0' <= first && first <= '9': // .5 and -1 are literals.
		isSign := last == '-' && prev.Parent().Is("prefix_expression")
		return isSign || last == '.'
	}
	// Only with a space after it does an operator continue the line above.
	return isOperator(prev) && prev.StartsLine() && !prev.Parent().Is("prefix_expression")
}

// nameLineBreak puts into the name all that the compilers look at. The siblings left and right lie around the gap.
func nameLineBreak(gap syntax.Gap, left, right syntax.Raw) string {
	next, isBlank := gap.Next, hasBlankLine(gap.Text)
	if areStatements(left, right) {
		if surelyEndsStatement(left, next, isBlank) {
			return ""
		}
	} else if lineGoesOn(gap.Prev, next, left, right, isBlank) {
		return ""
	}
	name := kit.GapLineBreak
	if isBlank {
		name = "blank line"
	}
	if isDeeper(next, left) {
		name += ", indented"
	}
	rest := next.Source()[next.End():]
	if isOperator(next) && rest != "" && rest[0] <= ' ' { // "+ b" continues the line above in Scala 3, and "+b" does not.
		name += ", infix"
	}
	return name
}

// surelyEndsStatement reports whether both versions of Scala start another statement at the token on the next line.
func surelyEndsStatement(statement, next syntax.Raw, isBlank bool) bool {
	switch {
	case next.Is("{"), isOperator(next): // an argument or an infix operator
		return false
	case next.Is("(", "["): // Scala 3 takes them for arguments if they are indented.
		return !isOpenEnded(statement) && (isBlank || !isDeeper(next, statement))
	}
	return isBlank || !isOpenEnded(statement)
}

// lineGoesOn reports whether the compiler reads across a line break, ⏎ in the samples, as it would across a space.
func lineGoesOn(prev, next, left, right syntax.Raw, isBlank bool) bool {
	parent := left.Parent()
	switch {
	case prev.Is("=", "=>", "?=>", "<-", ".", "else", "try", "catch", "finally", "yield", "then", "do", "extends", "match", "if"),
		next.Is(".", "=", "=>", ":", "<-", "else", "catch", "finally", "yield", "then", "extends", "with", "match"),
		prev.Is("with") && !parent.Is("given_definition", "with_template_body"), // A with ⏎ B
		prev.Is(":") && parent.Is("template_body", "enum_body", "parameter", "class_parameter", "function_definition", "function_declaration"),
		endsControlHead(prev, left) && !isOperator(next),       // if (a) ⏎ b
		parent.Is("infix_expression") && inParentheses(parent): // (a ⏎ + b)
		return true
	case isBlank: // The rest go on across one line break only.
		return false
	case left.Is("annotation") && !next.Is("(", "["), // @a ⏎ def f
		right.Is("template_body", "enum_body", "parameters", "class_parameters", "derives_clause"): // class A ⏎ {
		return true
	case parent.Is("infix_expression", "infix_pattern", "alternative_pattern"): // a + ⏎ b
		followsOperator := left.Field() == "operator" || prev.Is("|")
		return followsOperator && !prev.StartsLine()
	}
	return false
}

// endsControlHead finds the last bracket of "if (a)", "while (a)" and "for { a <- b }".
func endsControlHead(prev, left syntax.Raw) bool {
	if !prev.Is(")", "}") {
		return false
	}
	endsEnumerators := left == prev && left.Parent().Is("for_expression")
	return endsEnumerators || left.Field() == "condition"
}

// isDeeper reports whether a token stands to the right of where the line of another node starts.
func isDeeper(token, than syntax.Raw) bool {
	above := than.LinePrefix()
	return len(token.LinePrefix()) > len(above)-len(strings.TrimLeft(above, " \t"))
}

func inParentheses(n syntax.Raw) bool {
	for n.Parent().Is("infix_expression") {
		n = n.Parent()
	}
	return kit.IsWholeArgument(n)
}
