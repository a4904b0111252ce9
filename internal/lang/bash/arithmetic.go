//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The punctuation of arithmetic. A separator is never part of a longer token.
const operators, separators = "+-*/%<>=!&|^", "(),;?:~"

// reflowArithmetic drops the spaces that arithmetic ignores, as in "$(( a + 1 ))".
func reflowArithmetic(n syntax.Raw) syntax.Action { return reflowDoubleParentheses(n.Text(), mayFuse) }

// reflowSubshells is for "((a -b))" in a script that a POSIX shell may run, to which that is a command.
func reflowSubshells(n syntax.Raw) syntax.Action {
	if strings.Contains(n.Text(), "\n") {
		return syntax.Keep
	}
	return reflowDoubleParentheses(n.Text(), func(_, _ string) bool { return true })
}

func reflowDoubleParentheses(text string, needsSpace func(before, after string) bool) syntax.Action {
	if strings.Contains(text, `\`) {
		return syntax.Keep
	}
	dollar, rest, _ := strings.Cut(text, "((")
	body := strings.Trim(strings.TrimSuffix(rest, "))"), " \t\n")
	parts := strings.FieldsFunc(body, func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' })
	// Spaces can be data in quotes, in a command, in the key of an array and in a default value.
	if !kit.HoldsAny(body, `"`, "'", "`", "$(") && !slices.ContainsFunc(parts, leavesBracketOpen) {
		var tight strings.Builder
		for i, part := range parts {
			if i > 0 && needsSpace(parts[i-1], part) {
				tight.WriteByte(' ')
			}
			tight.WriteString(part)
		}
		body = tight.String()
	}
	return syntax.Action{Op: syntax.OpReflow, Text: dollar + "(( " + body + " ))"}
}

func leavesBracketOpen(part string) bool {
	return strings.Count(part, "[") != strings.Count(part, "]") || strings.Count(part, "{") != strings.Count(part, "}")
}

// mayFuse reports whether two runs of arithmetic could join in one token, as in "a b", "- -" and "< =".
func mayFuse(before, after string) bool {
	last, first := before[len(before)-1], after[0]
	switch {
	case strings.HasSuffix(before, "$"): // "$ (a)", "$ ?"
		return true
	case kit.IsOneOf(first, separators):
		return false
	case mayEndInText(before), first == '$' && !startsWithCount(after):
		// An expansion is pasted in as text: with b=-1, "a - $b" is a difference and "a-$b" an error.
		return !kit.IsOneOf(last, "(),;")
	case kit.IsOneOf(last, operators):
		return first == last || first == '='
	}
	return !kit.IsOneOf(last, separators) && !kit.IsOneOf(first, operators)
}

// startsWithCount finds "$#" and "${#a}", which give only digits.
func startsWithCount(text string) bool {
	return strings.HasPrefix(text, "$#") || strings.HasPrefix(text, "${#")
}

// mayEndInText finds a run such as "a+$b", but not "$a+b" or "a+${#b}".
func mayEndInText(run string) bool {
	dollar := strings.LastIndexByte(run, '$')
	if dollar < 0 {
		return false
	}
	expansion := run[dollar:]
	if strings.HasSuffix(run, "}") {
		return !startsWithCount(expansion) || strings.Count(expansion, "}") > 1
	}
	return len(expansion) <= len("$*") || !strings.ContainsAny(expansion, operators+separators)
}
