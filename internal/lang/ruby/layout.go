package ruby

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// nameGap names the white space that Ruby's lexer reads, wherever it departs
// from the usual layout of the tree that the grammar found.
func nameGap(gap syntax.Gap) string {
	switch {
	case !gap.Prev.Exists():
		return encodingLine(gap.Text)
	case !gap.Next.Exists(), gap.Prev.Is("heredoc_body"):
		return ""
	case gap.Next.Is("heredoc_body"):
		return kit.NameIf(strings.HasSuffix(gap.Text, `\`), "continued")
	}
	left, right := gap.Branches()
	switch {
	case left.Parent().Is("string_array", "symbol_array"):
		return ""
	case kit.ScriptBreaksLine(gap):
		return nameLineBreak(gap, left, right)
	case needsTerminator(left, right) && !gap.Prev.Is(";") && !gap.Next.Is(";", "then", "do"):
		return "no line break"
	case gap.Text == "":
		return kit.NameIf(touchMatters(gap), "touching")
	}
	return kit.NameIf(spaceMatters(gap), "apart")
}

// encodingLine finds the comment that sets the encoding, which works only at the very top.
func encodingLine(header string) string {
	line, rest, _ := strings.Cut(header, "\n")
	if strings.HasPrefix(line, "#!") {
		line, _, _ = strings.Cut(rest, "\n")
	}
	_, after, _ := strings.Cut(strings.ToLower(line), "coding")
	return kit.NameIf(strings.ContainsAny(after, ":="), strings.TrimSpace(line))
}

func listsStatements(n syntax.Raw) bool {
	return n.Is("program", "body_statement", "block_body", "then", "else", "ensure", "begin", "do", "parenthesized_statements", "begin_block", "end_block")
}

// needsTerminator reports whether a line break or semicolon belongs between two siblings.
func needsTerminator(left, right syntax.Raw) bool {
	parent := left.Parent()
	switch {
	case right.Is("then", "do") && right.Named():
		return true
	case listsStatements(parent):
		return left.Named() && right.Named() && !right.Is("rescue", "else", "ensure")
	case parent.Is("method", "singleton_method"):
		return right.Is("body_statement", "end") && !left.Is("body_statement") && (!left.Is("method_parameters") || !left.First().Is("("))
	case parent.Is("class", "module", "singleton_class"):
		return right.Is("body_statement", "end") && !left.Is("body_statement")
	}
	// A clause without a body ends in an expression or a bare "rescue".
	return right.Is("end", "else", "elsif", "when", "in_clause", "ensure", "rescue") && !parent.Is("rescue_modifier") &&
		(left.Field() == "condition" || left.Is("when", "in_clause", "elsif") && !left.Last().Is("then", "else", "elsif"))
}

func nameLineBreak(gap syntax.Gap, left, right syntax.Raw) string {
	parent := left.Parent()
	endsStatement := listsStatements(parent) || needsTerminator(left, right) ||
		right.Is("body_statement", "block_body", "end", "else", "elsif", "when", "in_clause", "ensure") || right.Is("rescue") && right.Named()
	switch {
	case awaitsMore(gap.Prev):
		return kit.NameIf(left != gap.Prev && endsStatement, "line break")
	case gap.Prev.Is("BEGIN", "END"):
		return "line break"
	case gap.Next.Is(".", "&.") && parent.Is("call"):
		return kit.NameIf(holdsBlankLine(gap.Text), "blank line")
	case gap.Next.Is(")", "]", "}"):
		return kit.NameIf(gap.Prev.Is("..", "...", "*", "**", "&", ":") || parent.Is("destructured_parameter", "destructured_left_assignment"), "line break")
	}
	return kit.NameIf(!endsStatement && !gap.Prev.Is(";"), "line break")
}

// awaitsMore reports whether Ruby skips a line break after a token.
func awaitsMore(token syntax.Raw) bool {
	if token.Named() {
		return false
	}
	return token.Is(",", "(", "[", "{", "if", "unless", "while", "until", "elsif", "when") ||
		token.Parent().Is("binary", "assignment", "operator_assignment", "conditional", "pair", "optional_parameter", "call")
}

// Only comments may lie between a receiver and a dot that starts a line.
func holdsBlankLine(text string) bool {
	_, below, _ := strings.Cut(text, "\n")
	for line := range strings.Lines(below) {
		if strings.HasSuffix(line, "\n") && !strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") {
			return true
		}
	}
	return false
}

func touchMatters(gap syntax.Gap) bool {
	prev, next := gap.Prev, gap.Next
	left, right := prev.Text(), next.Text()
	last := left[len(left)-1]
	switch {
	case next.Is(",", ")", "]", "}", ";"):
		return false
	case prev.Is("?", ":") && prev.Parent().Is("conditional"), right[0] == '?':
		return true
	case right[0] == ':' && !next.Is("::"):
		return !prev.Is("(", "[", "{", ",", "=>", "=") && !isLabelColon(next)
	case right[0] == '!' && !next.Is("!="):
		return syntax.IsWordByte(last)
	case prev.Is("simple_symbol", "global_variable", "character") || prev.Parent().Is("operator"):
		return !next.Is(".", "(", "[") && (!next.Is("=>") || !syntax.IsWordByte(last))
	case prev.Named() && (last == '?' || last == '!'):
		return !next.Is("(", ".", ":")
	}
	return kit.Fused(gap, "**", "==", "===", "=~", "=>", "!=", "!~", "<=", "<=>", "<<", ">=", ">>", "&&", "&.", "||", "::", "..", "...", "->",
		"+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "**=", "<<=", ">>=", "&&=", "||=")
}

func isLabelColon(n syntax.Raw) bool {
	return n.Is(":") && n.Parent().Is("pair", "keyword_parameter", "keyword_pattern")
}

func mayTakeArguments(token syntax.Raw) bool {
	return token.Is("identifier", "constant", "super", "yield", "defined?", "not", "return", "break", "next") || token.Parent().Is("operator")
}

func spaceMatters(gap syntax.Gap) bool {
	prev, next := gap.Prev, gap.Next
	switch {
	case isLabelColon(next), prev.Is("-", "+") && prev.Parent().Is("unary"), prev.Is("::"), next.Is("::") && next.Prev().Exists():
		return true
	case prev.Is("*", "**", "&") && !prev.Parent().Is("binary"):
		return !next.Is(")", "|", "]", "}", ",", "=")
	case !mayTakeArguments(prev):
		return next.Is("[") && next.Prev().Exists() || next.Is("(") && prev.Is(".", "&.")
	case next.Is("(", "["):
		return !prev.Is("return", "break", "next") && !next.Parent().Is("method_parameters")
	}
	// After a method's name, an operator with space only before it starts an argument.
	rest := next.Source()[next.Start():]
	operand := strings.TrimLeft(rest[:min(len(rest), 3)], "*&<+-/%")
	return len(operand) < min(len(rest), 3) && !next.Is("&&", "&.", "<", "<=", "<=>", "->") && !next.Parent().Is("operator_assignment") &&
		(operand == "" || next.Named() || strings.IndexByte(" \t\n", rest[min(len(next.Text()), len(rest)-1)]) < 0)
}
