package bash

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The grammar is unreliable inside words, so each is compared whole, and
// [bashGap] holds the commands to the white space that the shell reads.
func bashRules() *syntax.Language {
	return &syntax.Language{
		Comments: []string{"comment"},
		Atoms: []string{"string", "translated_string", "concatenation", "simple_expansion", "expansion", "brace_expression",
			"subscript", "number", "heredoc_redirect", "arithmetic_expansion"},
		Nodes: map[string]syntax.Rule{
			"string":               bashString,
			"raw_string":           bashString,
			"arithmetic_expansion": bashArithmetic,
			"extglob_pattern":      syntax.Always(syntax.Action{As: "word"}),
			"heredoc_redirect":     bashHeredoc,
			"command_substitution": syntax.When(func(n syntax.Raw) bool { return !n.First().Is("$(") }, syntax.Whole),
		},
		Tokens:       map[string]syntax.Rule{";": syntax.When(bashSemicolonIsOptional, syntax.Drop)},
		Styles:       []string{"semicolons", "quotes"},
		Gap:          bashGap,
		Continuation: "\\\n",
		Directives: syntax.Directives{
			Prefixes: []string{"#!", "#SBATCH", "#PBS", "#BSUB", "#$ ", "#compdef", "#DEBHELPER#", "# chkconfig:", "# PROVIDE:", "# REQUIRE:", "### BEGIN INIT INFO"},
			Words:    []string{"shellcheck "},
			Code:     bashContinuedComment,
		},
		Openers: []string{"<<", "$(", "${", "\\"},
		Unsafe:  bashUnsafe,
		Check:   kit.DistrustAfter(bashMisread),
		Symbols: map[string]syntax.SymbolRule{
			"function_definition": syntax.Declares("function"),
			"variable_assignment": bashVariable,
		},
	}
}

func bashString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if len(text) < 2 || text[0] != text[len(text)-1] || text[0] == '"' && strings.ContainsAny(text, "$`\\!") || n.Ancestor("c_style_for_statement").Exists() {
		return syntax.Keep
	}
	return syntax.Action{Op: syntax.OpRespell, Text: "'" + text[1:len(text)-1] + "'", As: "raw_string"}
}

// bashArithmetic drops the spaces between a name or number and an operator.
// Beside an expansion, which is pasted in as text, they may matter.
func bashArithmetic(n syntax.Raw) syntax.Action {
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

func bashSemicolonIsOptional(n syntax.Raw) bool {
	before := strings.TrimRight(n.Source()[:n.Start()], " \t")
	return n.Prev().Named() && bashSeparatesCommands(n.Prev(), n) && kit.ScriptEndsCodeLine(n) && !strings.HasSuffix(before, `\`)
}

func bashVariable(n syntax.Raw) syntax.Declaration {
	owner := n.Parent()
	if owner.Is("declaration_command") {
		owner = owner.Parent()
	}
	if !owner.Is("program") {
		return syntax.Declaration{}
	}
	return syntax.Declares("variable")(n)
}

// bashSeparatesCommands reports whether a command or a keyword's clause can end between two siblings.
func bashSeparatesCommands(left, right syntax.Raw) bool {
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

func bashGap(gap syntax.Gap) string {
	prev, next := gap.Prev, gap.Next
	if !prev.Exists() {
		return ""
	}
	if !next.Exists() {
		return kit.NameIf(strings.HasSuffix(gap.Text, "\\\n"), "continued")
	}
	left, right := gap.Branches()
	separates := bashSeparatesCommands(left, right)
	awaitsMore := !prev.Named() && prev.Is("|", "|&", "&&", "||", ";", "&", ";;", ";&", ";;&", "{", "(", "$(", "<(", ">(", "if", "then", "elif", "else", "while", "until", "do") ||
		prev.Is(")") && prev.Parent().Is("case_item", "function_definition") || prev.Is("in") && prev.Parent().Is("case_statement")
	switch parent := left.Parent(); {
	case kit.ScriptBreaksLine(gap):
		isFree := parent.Is("array") || awaitsMore && (separates || parent.Is("list", "pipeline", "binary_expression") || parent.Is("function_definition") && prev.Is(")"))
		return kit.NameIf(!isFree && !separates || next.Is(";", "&"), "line break")
	case separates && !awaitsMore && !next.Is(";", "&", ";;", ";&", ";;&", ")"):
		return "no line break" + kit.NameIf(gap.Text == "", ", touching")
	case gap.Text == "":
		return kit.NameIf(bashTouchMatters(gap), "touching")
	case strings.ReplaceAll(gap.Text, "\\\n", "") == "":
		return "touching across lines"
	}
	return kit.NameIf(left.Parent().Is("variable_assignment") || left.Is("file_descriptor"), "apart")
}

// bashTouchMatters reports whether a space between two tokens that touch could change how they are read.
func bashTouchMatters(gap syntax.Gap) bool {
	prev, next := gap.Prev, gap.Next
	left, right := prev.Text(), next.Text()
	switch parent, _ := gap.Branches(); {
	case parent.Parent().Is("variable_assignment"), prev.Is("file_descriptor"), prev.Is("(") && next.Is(")"):
		return false
	case parent.Parent().Is("binary_expression", "unary_expression", "parenthesized_expression", "test_command"):
		return true
	case next.Is("(") && next.Parent().Is("function_definition"):
		return !syntax.IsWordByte(left[len(left)-1])
	case bashIsOperator(prev) && bashIsOperator(next):
		staysApart := prev.Is(")") && (next.Is(";", ";;") || next.Is(")") && !prev.Parent().Is("subshell"))
		return !staysApart
	case bashIsOperator(prev):
		closesWord := prev.Is(")") && !prev.Parent().Is("case_item", "function_definition")
		return closesWord || strings.IndexByte("()<>&|;", right[0]) >= 0 || right[0] == '-' && prev.Is("<&", ">&")
	case bashIsOperator(next) && (right[0] == '<' || right[0] == '>'):
		// A number or a name in braces would be the descriptor.
		return strings.Trim(left, "0123456789") == "" || left[len(left)-1] == '}' || right[len(right)-1] == '('
	}
	return !bashIsOperator(next) || right[len(right)-1] == '(' || left[len(left)-1] == '\\'
}

func bashIsOperator(n syntax.Raw) bool {
	return !n.Named() && n.Is(";", "&", "&&", "||", "|", "|&", ";;", ";&", ";;&", "(", ")", "$(", "<(", ">(", "<", ">", ">>", "<&", ">&", ">|", "&>", "&>>", "<<<")
}

// Bash ends a comment at the line's end even after a backslash. shfmt reads on,
// and so does Tcl, whose scripts use that to hide a line of shell.
func bashContinuedComment(group syntax.Group) ([]syntax.Extent, bool) {
	if strings.Contains(group.Text()+"\n", "\\\n") {
		return []syntax.Extent{group.Extent()}, true
	}
	return nil, false
}
