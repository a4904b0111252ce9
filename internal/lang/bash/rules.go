//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	return &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames[:], Read: readScript},
		Cuttable: []string{"program"},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"optional":        syntax.Always(syntax.Drop),
			"string":          respellString,
			"command_mark":    respellBackquote,
			"arithmetic":      reflowArithmetic,
			"double_subshell": reflowSubshells,
		},
		Styles:            []string{"semicolons", "quotes", "parentheses", "backquotes"},
		Gap:               nameGap,
		Continuation:      continuation,
		KeepsFinalNewline: true, // after a backslash
		Directives:        directives(),
		Unsafe:            findUnsafe,
		Symbols: map[string]syntax.SymbolRule{
			"function":   declaresFunction,
			"assignment": declaresVariable,
		},
	}
}

// respellString compares "a" as 'a', unless something in it is expanded or escaped.
func respellString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if text[0] == '"' && strings.ContainsAny(text, "$`\\!") {
		return syntax.Keep
	}
	return syntax.Respell("'" + text[1:len(text)-1] + "'")
}

// respellBackquote compares `a` as $(a).
func respellBackquote(n syntax.Raw) syntax.Action {
	if n.Text() != "`" {
		return syntax.Keep
	}
	return syntax.Respell(choose(n.Start() == n.Parent().Start(), "$(", ")"))
}

// nameGap names the layout that matters though the tokens around it may not show it.
func nameGap(gap syntax.Gap) string {
	breaks := strings.Count(gap.Text, "\n")
	// A blank line, a comment or the end of the file below a backslash cuts the command short.
	isContinued := strings.HasPrefix(strings.TrimLeft(gap.Text, " \t"), continuation)
	if breaks == 0 || !gap.Next.Exists() {
		return kit.NameIf(isContinued, "continued to nothing")
	}
	name := kit.NameIf(isContinued && kit.ScriptBreaksLine(gap), "continued to nothing")
	if gap.Next.Fact("line numbers", linesThatAskForNumbers) != nil {
		name += fmt.Sprintf("%d line breaks, %d continued", breaks, strings.Count(gap.Text, continuation))
	}
	return name
}

// linesThatAskForNumbers goes by the text, since $LINENO is often in the quoted command of a trap.
func linesThatAskForNumbers(source string) (lines []string) {
	for line := range strings.Lines(source) {
		if strings.Contains(line, "LINENO") && !strings.HasPrefix(strings.TrimSpace(line), "#") {
			lines = append(lines, line)
		}
	}
	return lines
}

func declaresFunction(n syntax.Raw) syntax.Declaration {
	return syntax.Declaration{Kind: "function", Name: n.ChildOfKind("name"), Body: n.Last()}
}

// declaresVariable finds the assignments at the top level, with or without "export" and its like, but not "a=1 command".
func declaresVariable(n syntax.Raw) syntax.Declaration {
	owner, name := n.Parent(), n.ChildOfKind("name")
	if !owner.Is("declaration") || !owner.Parent().Is("program") {
		return syntax.Declaration{}
	}
	return syntax.Declaration{Kind: "variable", Name: name, Body: name.Next().Next()}
}
