package bash

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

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
			// Between backquotes, the shell reads escapes before it reads the command.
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

// declaresVariable finds the assignments at the top level, with or without "export" and its like.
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

// continuedComment makes code of a comment that ends in a backslash. Bash ends it at the
// line's end, but shfmt reads on, and so does Tcl, whose scripts use that to hide a line of shell.
func continuedComment(group syntax.Group) ([]syntax.Extent, bool) {
	if strings.Contains(group.Text()+"\n", "\\\n") {
		return []syntax.Extent{group.Extent()}, true
	}
	return nil, false
}
