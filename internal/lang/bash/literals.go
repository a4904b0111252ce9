package bash

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// respellString compares "a" as 'a', unless something in it is expanded or escaped.
func respellString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if len(text) < 2 || text[0] != text[len(text)-1] {
		return syntax.Keep
	}
	expands := text[0] == '"' && strings.ContainsAny(text, "$`\\!")
	if expands || n.Ancestor("c_style_for_statement").Exists() { // In "((…))" the two quotes differ.
		return syntax.Keep
	}
	return syntax.Action{Op: syntax.OpRespell, Text: "'" + text[1:len(text)-1] + "'", As: "raw_string"}
}

// reflowArithmetic drops the spaces between a name or number and an operator, as in "$((a + 1))".
func reflowArithmetic(n syntax.Raw) syntax.Action {
	text := n.Text()
	dollar, rest, opened := strings.Cut(text, "((")
	body, closed := strings.CutSuffix(rest, "))")
	if !opened || !closed || len(dollar) > len("$") {
		return syntax.Keep
	}
	if strings.ContainsAny(body, "\"'`\\#[{") || strings.Contains(body, "$(") {
		return syntax.Keep // It may hold more than arithmetic.
	}
	// An expansion is pasted in as text, so "1 -$a" and "1 - $a" can differ.
	expands := strings.Contains(body, "$")
	isSpace := func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' }
	var out strings.Builder
	last := byte(0)
	for part := range strings.FieldsFuncSeq(body, isSpace) {
		mayFuse := syntax.IsWordByte(last) == syntax.IsWordByte(part[0]) // a - -1
		if last != 0 && (mayFuse || expands) {
			out.WriteByte(' ')
		}
		out.WriteString(part)
		last = part[len(part)-1]
	}
	return syntax.Action{Op: syntax.OpReflow, Text: dollar + "(( " + out.String() + " ))"}
}

// reflowHeredoc strips the tabs that "<<-" ignores.
func reflowHeredoc(n syntax.Raw) syntax.Action {
	text := n.Text()
	if !n.ChildOfKind("<<-").Exists() || strings.Contains(text, "\\\n") {
		return syntax.Keep
	}
	opening, body, _ := strings.Cut(text, "\n")
	commandEnd := n.ChildOfKind("heredoc_body").Prev().End()
	if commandEnd > n.Start()+len(opening) {
		return syntax.Keep // The command goes on below, so not all that follows is the body.
	}
	var out strings.Builder
	for line := range strings.Lines(body) {
		out.WriteString(strings.TrimLeft(line, "\t"))
	}
	return syntax.Action{Op: syntax.OpReflow, Text: opening + "\n" + out.String()}
}
