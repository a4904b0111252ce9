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
	case gap.Next.Is("heredoc_body"): // After "<<A \", the statement goes on below the body.
		return kit.NameIf(strings.HasSuffix(gap.Text, `\`), "continued")
	}
	left, right := gap.Branches()
	switch {
	case left.Parent().Is("string_array", "symbol_array"): // %w[a b]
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
	case right.Is("then", "do") && right.Named(): // the body of an "if" or a loop, not the keyword
		return true
	case listsStatements(parent):
		return left.Named() && right.Named() && !right.Is("rescue", "else", "ensure")
	case parent.Is("method", "singleton_method", "class", "module", "singleton_class"):
		endsHeader := right.Is("body_statement", "end") && !left.Is("body_statement")
		return endsHeader && !isClosedParameterList(left) // "def f(a) a end" needs none.
	}
	endsClause := right.Is("end", "else", "elsif", "when", "in_clause", "ensure", "rescue") && !parent.Is("rescue_modifier")
	return endsClause && lacksBody(left)
}

func isClosedParameterList(n syntax.Raw) bool { return n.Is("method_parameters") && n.First().Is("(") }

// lacksBody reports whether the last part of a clause is an expression, as in "if a; end" and "when 1; else".
func lacksBody(last syntax.Raw) bool {
	if last.Field() == "condition" {
		return true
	}
	return last.Is("when", "in_clause", "elsif") && !last.Last().Is("then", "else", "elsif")
}

// nameLineBreak names a line break that Ruby may read otherwise than the grammar has.
func nameLineBreak(gap syntax.Gap, left, right syntax.Raw) string {
	const name = "line break"
	switch {
	case awaitsMore(gap.Prev):
		// Ruby reads on, so the grammar must not have ended a statement with this token.
		return kit.NameIf(left != gap.Prev && endsStatement(left, right), name)
	case gap.Prev.Is("BEGIN", "END"): // Their brace must be on the same line.
		return name
	case gap.Next.Is(".", "&.") && left.Parent().Is("call"):
		return kit.NameIf(holdsBlankLine(gap.Text), "blank line")
	case gap.Next.Is(")", "]", "}"):
		lacksOperand := gap.Prev.Is("..", "...", "*", "**", "&", ":") // (1..\n), f(a:\n)
		return kit.NameIf(lacksOperand || left.Parent().Is("destructured_parameter", "destructured_left_assignment"), name)
	}
	return kit.NameIf(!endsStatement(left, right) && !gap.Prev.Is(";"), name)
}

// endsStatement reports whether the grammar ended a statement or a header between two siblings.
func endsStatement(left, right syntax.Raw) bool {
	if listsStatements(left.Parent()) || needsTerminator(left, right) {
		return true
	}
	if right.Is("rescue") {
		return right.Named() // the clause, not the keyword of "a rescue b"
	}
	return right.Is("body_statement", "block_body", "end", "else", "elsif", "when", "in_clause", "ensure")
}

// awaitsMore reports whether Ruby skips a line break after a token.
func awaitsMore(token syntax.Raw) bool {
	if token.Named() {
		return false
	}
	return token.Is(",", "(", "[", "{", "if", "unless", "while", "until", "elsif", "when") ||
		token.Parent().Is("binary", "assignment", "operator_assignment", "conditional", "pair", "optional_parameter", "call")
}

// holdsBlankLine matters because only comments may lie between a receiver and a dot that starts a line.
func holdsBlankLine(text string) bool {
	_, below, _ := strings.Cut(text, "\n")
	for line := range strings.Lines(below) {
		if strings.HasSuffix(line, "\n") && !strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") {
			return true
		}
	}
	return false
}

// touchMatters reports whether two tokens that touch could be read as something else.
func touchMatters(gap syntax.Gap) bool {
	prev, next := gap.Prev, gap.Next
	if next.Is(",", ")", "]", "}", ";") {
		return false
	}
	left := prev.Text()
	last, first := left[len(left)-1], next.Text()[0]
	switch {
	case prev.Is("?", ":") && prev.Parent().Is("conditional"): // "?b" is a character, and ":c" a symbol.
		return true
	case first == '?': // "a?" is a name.
		return true
	case first == ':' && !next.Is("::"): // "a:" is a label.
		return !prev.Is("(", "[", "{", ",", "=>", "=") && !isLabelColon(next)
	case first == '!' && !next.Is("!="): // "a!" is a name.
		return syntax.IsWordByte(last)
	case prev.Is("simple_symbol", "global_variable", "character") || prev.Parent().Is("operator"):
		// These can end in punctuation, as ":a=" and "$-" do.
		isPlainKey := next.Is("=>") && syntax.IsWordByte(last) // :a=>1
		return !isPlainKey && !next.Is(".", "(", "[")
	case prev.Named() && (last == '?' || last == '!'): // a!=b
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

// spaceMatters reports whether two tokens on a line could be read otherwise for the space between them.
func spaceMatters(gap syntax.Gap) bool {
	prev, next := gap.Prev, gap.Next
	switch {
	case isLabelColon(next): // {a : 1}
		return true
	case prev.Is("-", "+") && prev.Parent().Is("unary"): // "- 1.abs" is not "-1.abs".
		return true
	case prev.Is("::"), next.Is("::") && next.Prev().Exists(): // "A ::B" is a call.
		return true
	case prev.Is("*", "**", "&") && !prev.Parent().Is("binary"): // "f * a" is a product; "def f(* )" has no operand.
		return !next.Is(")", "|", "]", "}", ",", "=")
	case mayTakeArguments(prev):
		return mayStartArgument(prev, next)
	case next.Is("["): // f(a) [1]
		return next.Prev().Exists()
	}
	return next.Is("(") && prev.Is(".", "&.") // f. (1)
}

// mayStartArgument reports whether a space after a method's name can make an argument of the next token.
func mayStartArgument(name, next syntax.Raw) bool {
	if next.Is("(", "[") { // f (1), f [1]
		return !name.Is("return", "break", "next") && !next.Parent().Is("method_parameters")
	}
	// So can an operator with space only before it: f *a, f -1, f /a/, f <<A.
	const longestOperator = len("<<-")
	rest := next.Source()[next.Start():]
	start := rest[:min(len(rest), longestOperator)]
	operand := strings.TrimLeft(start, "*&<+-/%")
	startsWithOperator := len(operand) < len(start)
	if !startsWithOperator || next.Is("&&", "&.", "<", "<=", "<=>", "->") || next.Parent().Is("operator_assignment") {
		return false
	}
	if operand == "" || next.Named() {
		return true
	}
	following := rest[min(len(next.Text()), len(rest)-1)]
	return strings.IndexByte(" \t\n", following) < 0
}
