package bash

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// nameGap names the white space that the shell reads, wherever it is not the usual one for the tree.
func nameGap(gap syntax.Gap) string {
	prev, next := gap.Prev, gap.Next
	if !prev.Exists() {
		return ""
	}
	if !next.Exists() {
		return kit.NameIf(strings.HasSuffix(gap.Text, "\\\n"), "continued")
	}
	left, right := gap.Branches()
	separates := separatesCommands(left, right)
	switch {
	case kit.ScriptBreaksLine(gap):
		mayBreak := separates || continuesBelow(prev, left.Parent())
		return kit.NameIf(!mayBreak || next.Is(";", "&"), "line break") // No line may start with these.
	case separates && !awaitsMore(prev) && !next.Is(";", "&", ";;", ";&", ";;&", ")"):
		// The grammar ended a command where nothing ends one.
		return "no line break" + kit.NameIf(gap.Text == "", ", touching")
	case gap.Text == "":
		return kit.NameIf(touchMatters(gap, left.Parent()), "touching")
	case strings.ReplaceAll(gap.Text, "\\\n", "") == "":
		return "touching across lines"
	}
	return kit.NameIf(left.Parent().Is("variable_assignment") || left.Is("file_descriptor"), "apart") // a= b, 2 >a
}

// separatesCommands reports whether a command or a keyword's clause can end between two siblings.
func separatesCommands(left, right syntax.Raw) bool {
	switch left.Parent().Kind() {
	case "program", "compound_statement", "subshell", "do_group", "if_statement", "elif_clause", "else_clause", "while_statement",
		"command_substitution", "process_substitution":
		return true
	case "for_statement", "c_style_for_statement": // only before "do"
		if right.Is(";") {
			right = right.Next()
		}
		return right.Is("do_group")
	case "case_statement":
		return left.Is("case_item", "in")
	case "case_item": // only after the patterns, which are its values
		isCommand := left.Named() && left.Field() != "value"
		return isCommand || left.Is(")", ";", "&")
	}
	return false
}

// awaitsMore reports whether a command may start right after a token.
func awaitsMore(token syntax.Raw) bool {
	switch token.Kind() {
	case "|", "|&", "&&", "||", ";", "&", ";;", ";&", ";;&", "{", "(", "$(", "<(", ">(", "if", "then", "elif", "else", "while", "until", "do":
		return !token.Named()
	case ")":
		return endsHeader(token)
	case "in":
		return token.Parent().Is("case_statement")
	}
	return false
}

// endsHeader reports whether a ")" is that of a case's pattern or of "f()".
func endsHeader(closer syntax.Raw) bool {
	return closer.Parent().Is("case_item", "function_definition")
}

// continuesBelow reports whether the shell reads on when a line of a construct ends with the token.
func continuesBelow(token, construct syntax.Raw) bool {
	switch construct.Kind() {
	case "array":
		return true
	case "list", "pipeline", "binary_expression": // after "&&" or "|"
		return awaitsMore(token)
	case "function_definition":
		return token.Is(")") && endsHeader(token)
	}
	return false
}

// touchMatters reports whether a space between two tokens that touch in a construct could change how they are read.
func touchMatters(gap syntax.Gap, construct syntax.Raw) bool {
	prev, next := gap.Prev, gap.Next
	left, right := prev.Text(), next.Text()
	switch {
	case construct.Is("variable_assignment"), prev.Is("file_descriptor"), prev.Is("(") && next.Is(")"):
		return false // Touching is usual in "a=b", "2>a" and "f()".
	case construct.Is("binary_expression", "unary_expression", "parenthesized_expression", "test_command"):
		return true // [ a=b ] tests one word.
	case next.Is("(") && next.Parent().Is("function_definition"):
		return !syntax.IsWordByte(left[len(left)-1]) // "f+(" starts a pattern.
	case isOperator(prev) && isOperator(next):
		return !staysApart(prev, next)
	case isOperator(prev):
		closesWord := prev.Is(")") && !endsHeader(prev) // $(a)b
		closesDescriptor := right[0] == '-' && prev.Is("<&", ">&")
		return closesWord || closesDescriptor || strings.IndexByte("()<>&|;", right[0]) >= 0
	case !isOperator(next), strings.HasSuffix(right, "("): // a$(b) and a<(b) are one word.
		return true
	case right[0] == '<' || right[0] == '>':
		// In "2>a" and "{fd}>a" the word is the descriptor.
		return strings.Trim(left, "0123456789") == "" || strings.HasSuffix(left, "}")
	}
	return strings.HasSuffix(left, `\`)
}

// staysApart knows the operators that never fuse: ");", and "))" unless it could close arithmetic.
func staysApart(prev, next syntax.Raw) bool {
	if !prev.Is(")") {
		return false
	}
	if next.Is(")") {
		return !prev.Parent().Is("subshell")
	}
	return next.Is(";", ";;")
}

func isOperator(n syntax.Raw) bool {
	return !n.Named() && n.Is(";", "&", "&&", "||", "|", "|&", ";;", ";&", ";;&", "(", ")", "$(", "<(", ">(", "<", ">", ">>", "<&", ">&", ">|", "&>", "&>>", "<<<")
}

// semicolonIsOptional reports whether a line break would end the command too.
func semicolonIsOptional(semicolon syntax.Raw) bool {
	command := semicolon.Prev()
	if !command.Named() || !separatesCommands(command, semicolon) || !kit.ScriptEndsCodeLine(semicolon) {
		return false
	}
	before := strings.TrimRight(semicolon.Source()[:semicolon.Start()], " \t")
	return !strings.HasSuffix(before, `\`) // There a line break would be a continuation.
}
