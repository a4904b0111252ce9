package bash

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The grammar is unreliable inside words, so each is compared whole, and
// [nameGap] holds the commands to the white space that the shell reads.
func rules() *syntax.Language {
	return &syntax.Language{
		Comments: []string{"comment"},
		Atoms: []string{"string", "translated_string", "concatenation", "simple_expansion", "expansion", "brace_expression",
			"subscript", "number", "heredoc_redirect", "arithmetic_expansion"},
		Nodes: map[string]syntax.Rule{
			"string":               respellString,
			"raw_string":           respellString,
			"arithmetic_expansion": reflowArithmetic,
			"extglob_pattern":      syntax.Always(syntax.Action{As: "word"}),
			"heredoc_redirect":     reflowHeredoc,
			"command_substitution": syntax.When(func(n syntax.Raw) bool { return !n.First().Is("$(") }, syntax.Whole),
		},
		Tokens:       map[string]syntax.Rule{";": syntax.When(semicolonIsOptional, syntax.Drop)},
		Styles:       []string{"semicolons", "quotes"},
		Gap:          nameGap,
		Continuation: "\\\n",
		Directives: syntax.Directives{
			Prefixes: []string{"#!", "#SBATCH", "#PBS", "#BSUB", "#$ ", "#compdef", "#DEBHELPER#", "# chkconfig:", "# PROVIDE:", "# REQUIRE:", "### BEGIN INIT INFO"},
			Words:    []string{"shellcheck "},
			Code:     continuedComment,
		},
		Openers: []string{"<<", "$(", "${", "\\"},
		Unsafe:  findUnsafe,
		Check:   kit.DistrustAfter(isMisread),
		Symbols: map[string]syntax.SymbolRule{
			"function_definition": syntax.Declares("function"),
			"variable_assignment": declaresVariable,
		},
	}
}

func respellString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if len(text) < 2 || text[0] != text[len(text)-1] || text[0] == '"' && strings.ContainsAny(text, "$`\\!") || n.Ancestor("c_style_for_statement").Exists() {
		return syntax.Keep
	}
	return syntax.Action{Op: syntax.OpRespell, Text: "'" + text[1:len(text)-1] + "'", As: "raw_string"}
}

// reflowArithmetic drops the spaces between a name or number and an operator.
// Beside an expansion, which is pasted in as text, they may matter.
func reflowArithmetic(n syntax.Raw) syntax.Action {
	text := n.Text()
	open := strings.Index(text, "((") + len("((")
	if open < len("((") || open > len("$((") || !strings.HasSuffix(text[open:], "))") || strings.ContainsAny(text[open:], "\"'`\\#[{") || strings.Contains(text[open:], "$(") {
		return syntax.Keep
	}
	var out strings.Builder
	last := byte(0)
	for _, part := range strings.FieldsFunc(text[open:len(text)-len("))")], func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' }) {
		if last != 0 && (syntax.IsWordByte(last) == syntax.IsWordByte(part[0]) || strings.Contains(text[open:], "$")) {
			out.WriteByte(' ')
		}
		out.WriteString(part)
		last = part[len(part)-1]
	}
	return syntax.Action{Op: syntax.OpReflow, Text: text[:open] + " " + out.String() + " ))"}
}

func semicolonIsOptional(n syntax.Raw) bool {
	before := strings.TrimRight(n.Source()[:n.Start()], " \t")
	return n.Prev().Named() && separatesCommands(n.Prev(), n) && kit.ScriptEndsCodeLine(n) && !strings.HasSuffix(before, `\`)
}

func declaresVariable(n syntax.Raw) syntax.Declaration {
	owner := n.Parent()
	if owner.Is("declaration_command") {
		owner = owner.Parent()
	}
	if !owner.Is("program") {
		return syntax.Declaration{}
	}
	return syntax.Declares("variable")(n)
}

// separatesCommands reports whether a command or a keyword's clause can end between two siblings.
func separatesCommands(left, right syntax.Raw) bool {
	switch left.Parent().Kind() {
	case "program", "compound_statement", "subshell", "do_group", "if_statement", "elif_clause", "else_clause", "while_statement",
		"command_substitution", "process_substitution":
		return true
	case "for_statement", "c_style_for_statement":
		return right.Is("do_group") || right.Is(";") && right.Next().Is("do_group")
	case "case_statement":
		return left.Is("case_item", "in")
	case "case_item":
		return left.Is(")") || left.Named() && left.Field() != "value" || left.Is(";", "&")
	}
	return false
}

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
	awaitsMore := !prev.Named() && prev.Is("|", "|&", "&&", "||", ";", "&", ";;", ";&", ";;&", "{", "(", "$(", "<(", ">(", "if", "then", "elif", "else", "while", "until", "do") ||
		prev.Is(")") && prev.Parent().Is("case_item", "function_definition") || prev.Is("in") && prev.Parent().Is("case_statement")
	switch parent := left.Parent(); {
	case kit.ScriptBreaksLine(gap):
		isFree := parent.Is("array") || awaitsMore && (separates || parent.Is("list", "pipeline", "binary_expression") || parent.Is("function_definition") && prev.Is(")"))
		return kit.NameIf(!isFree && !separates || next.Is(";", "&"), "line break")
	case separates && !awaitsMore && !next.Is(";", "&", ";;", ";&", ";;&", ")"):
		return "no line break" + kit.NameIf(gap.Text == "", ", touching")
	case gap.Text == "":
		return kit.NameIf(touchMatters(gap), "touching")
	case strings.ReplaceAll(gap.Text, "\\\n", "") == "":
		return "touching across lines"
	}
	return kit.NameIf(left.Parent().Is("variable_assignment") || left.Is("file_descriptor"), "apart")
}

// touchMatters reports whether a space between two tokens that touch could change how they are read.
func touchMatters(gap syntax.Gap) bool {
	prev, next := gap.Prev, gap.Next
	left, right := prev.Text(), next.Text()
	switch parent, _ := gap.Branches(); {
	case parent.Parent().Is("variable_assignment"), prev.Is("file_descriptor"), prev.Is("(") && next.Is(")"):
		return false
	case parent.Parent().Is("binary_expression", "unary_expression", "parenthesized_expression", "test_command"):
		return true
	case next.Is("(") && next.Parent().Is("function_definition"):
		return !syntax.IsWordByte(left[len(left)-1])
	case isOperator(prev) && isOperator(next):
		staysApart := prev.Is(")") && (next.Is(";", ";;") || next.Is(")") && !prev.Parent().Is("subshell"))
		return !staysApart
	case isOperator(prev):
		closesWord := prev.Is(")") && !prev.Parent().Is("case_item", "function_definition")
		return closesWord || strings.IndexByte("()<>&|;", right[0]) >= 0 || right[0] == '-' && prev.Is("<&", ">&")
	case isOperator(next) && (right[0] == '<' || right[0] == '>'):
		// A number or a name in braces would be the descriptor.
		return strings.Trim(left, "0123456789") == "" || left[len(left)-1] == '}' || right[len(right)-1] == '('
	}
	return !isOperator(next) || right[len(right)-1] == '(' || left[len(left)-1] == '\\'
}

func isOperator(n syntax.Raw) bool {
	return !n.Named() && n.Is(";", "&", "&&", "||", "|", "|&", ";;", ";&", ";;&", "(", ")", "$(", "<(", ">(", "<", ">", ">>", "<&", ">&", ">|", "&>", "&>>", "<<<")
}

// Bash ends a comment at the line's end even after a backslash. shfmt reads on,
// and so does Tcl, whose scripts use that to hide a line of shell.
func continuedComment(group syntax.Group) ([]syntax.Extent, bool) {
	if strings.Contains(group.Text()+"\n", "\\\n") {
		return []syntax.Extent{group.Extent()}, true
	}
	return nil, false
}
