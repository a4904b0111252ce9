//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"strings"

	sh "mvdan.cc/sh/v3/syntax"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// word takes the next word of the line, which the tree may hold as another sort of node.
func (r *reader) word(node sh.Node) {
	r.skipBlanks()
	start := r.At
	r.require(r.pastContinuations(min(offsetOf(node.Pos()), len(r.Source))) == start && !r.Sees("#"))
	r.wordFromHere(node)
	r.endWord()
	// In "2>a" and "{fd}>a" the shell would not see a word.
	text := r.Source[start:r.At]
	mayBeDescriptor := strings.Trim(text, "0123456789"+continuation) == "" || (text[0] == '{' && strings.HasSuffix(text, "}"))
	r.require(!mayBeDescriptor || !kit.IsOneOf(r.ByteAt(r.pastContinuations(r.At)), "<>"))
}

func (r *reader) wordFromHere(node sh.Node) {
	end := offsetOf(node.End())
	inner := r.codeIn(node)
	if len(inner) == 0 {
		r.text(choose(isOneString(node) && kit.IsQuote(r.ByteAt(r.At)), kindString, kindWord), end)
		return
	}
	r.Tree.Open(kindConcatenation, r.At)
	for _, part := range inner {
		if start := offsetOf(part.Pos()); start != r.At {
			r.text(kindWord, start)
		}
		switch part := part.(type) {
		case *sh.CmdSubst:
			if part.Backquotes {
				r.backquoteAt = offsetOf(part.Right)
				r.substitution("`", part.Stmts, "`")
				r.backquoteAt = 0
			} else {
				r.substitution("$(", part.Stmts, ")")
			}
		case *sh.ProcSubst:
			r.substitution(part.Op.String(), part.Stmts, ")")
		case *sh.ArithmExp:
			r.arithmetic(kindArithmetic, offsetOf(part.End()))
		}
	}
	if end != r.At {
		r.text(kindWord, end)
	}
	r.close()
}

func isOneString(node sh.Node) bool {
	word, isWord := node.(*sh.Word)
	if !isWord || len(word.Parts) != 1 {
		return false
	}
	switch word.Parts[0].(type) {
	case *sh.SglQuoted, *sh.DblQuoted:
		return true
	}
	return false
}

// text takes a word, or a part of one, as written.
func (r *reader) text(kind, end int) {
	start := r.At
	r.take(kind, end)
	// The shell joins "$\⏎(" to "$(", unless it is in single quotes.
	isLiteral := kind == kindString && r.Source[start] == '\''
	r.require(isLiteral || !strings.Contains(r.Source[start:end], "$"+continuation))
}

// codeIn lists the outermost commands and arithmetic in a word. All else in it stays as written,
// so it only matters that every shell ends each part where mvdan.cc/sh has.
func (r *reader) codeIn(word sh.Node) (inner []sh.Node) {
	quotesEnd := 0
	sh.Walk(word, func(node sh.Node) bool {
		switch n := node.(type) {
		case *sh.CmdSubst:
			start, last := offsetOf(n.Left), offsetOf(n.Right)
			r.require(!n.Backquotes || r.backquoteEnd(start) == last)
			if !n.Backquotes || r.readsLikeParentheses(n, start < quotesEnd) {
				inner = append(inner, n)
			}
			return false
		case *sh.ProcSubst:
			inner = append(inner, n)
			return false
		case *sh.ArithmExp:
			if !n.Bracket {
				inner = append(inner, n)
			}
			return n.Bracket
		case *sh.ExtGlob:
			r.require(!hidesParenthesis(n.Pattern.Value))
		case *sh.SglQuoted:
			endsEarlierInDash := n.Dollar && strings.Contains(n.Value, `\'`) // $'a\'b'
			r.require(r.isBash || !endsEarlierInDash)
		case *sh.DblQuoted:
			quotesEnd = max(quotesEnd, offsetOf(n.Right))
			r.require(r.isBash || !quotesCloserInDefault(n))
		}
		return true
	})
	return inner
}

// backquoteEnd is the offset of the next backquote without a backslash. Quotes and comments do not hide one.
func (r *reader) backquoteEnd(start int) int {
	at := start + 1
	for ; at < len(r.Source) && r.Source[at] != '`'; at++ {
		if r.Source[at] == '\\' {
			at++
		}
	}
	return at
}

// readsLikeParentheses reports whether the commands between backquotes would mean the same in "$(…)".
func (r *reader) readsLikeParentheses(backquotes *sh.CmdSubst, inQuotes bool) bool {
	commands := r.Source[offsetOf(backquotes.Left)+1 : offsetOf(backquotes.Right)]
	// The shell reads these escapes before it reads the commands.
	if kit.HoldsAny(commands, `\\`, `\$`, "\\`", `\"`) || quotesContinuation(backquotes) {
		return false
	}
	// The backquote ends a comment or a here-document, and a parenthesis does not.
	endsOtherwise := strings.Contains(commands, "<<") || strings.Contains(strings.NewReplacer("$#", "", "${#", "").Replace(commands), "#")
	// Bash parses "$(…)" before the script can turn such patterns on, and Bash 3 ends it at the ")" of a case.
	parsesLater := kit.HoldsAny(commands, "?(", "*(", "+(", "@(", "!(", "case")
	isUndefined := inQuotes && !r.isBash && strings.Contains(commands, `"`) // by POSIX: "`a "b"`"
	return !endsOtherwise && !parsesLater && !isUndefined
}

func quotesContinuation(commands sh.Node) bool {
	for node := range sh.Preorder(commands) {
		if quoted, isQuoted := node.(*sh.SglQuoted); isQuoted && strings.Contains(quoted.Value, continuation) {
			return true
		}
	}
	return false
}

// hidesParenthesis finds a pattern such as @(a|")"), in which mvdan.cc/sh counts the quoted parenthesis too.
func hidesParenthesis(pattern string) bool {
	quote, isEscaped := rune(0), false
	for _, c := range pattern {
		switch {
		case (c == '(' || c == ')') && (isEscaped || quote != 0):
			return true
		case isEscaped:
			isEscaped = false
		case c == '\\' && quote != '\'':
			isEscaped = true
		case c == quote:
			quote = 0
		case quote == 0 && strings.ContainsRune("'\"`", c):
			quote = c
		}
	}
	return isEscaped || quote != 0
}

// quotesCloserInDefault finds "${a:-'}'}", whose single quotes are plain characters to a POSIX shell.
func quotesCloserInDefault(quoted *sh.DblQuoted) bool {
	for _, part := range quoted.Parts {
		expansion, isExpansion := part.(*sh.ParamExp)
		if !isExpansion || expansion.Exp == nil || expansion.Exp.Word == nil || strings.ContainsAny(expansion.Exp.Op.String(), "#%") {
			continue
		}
		for _, inner := range expansion.Exp.Word.Parts {
			if single, isSingle := inner.(*sh.SglQuoted); isSingle && strings.ContainsAny(single.Value, `}"`) {
				return true
			}
		}
	}
	return false
}

func (r *reader) substitution(opener string, list []*sh.Stmt, closer string) {
	outerHeredocs, wasInside := r.heredocs, r.inSubstitution
	r.heredocs, r.inSubstitution = nil, true
	r.open(kindSubstitution)
	r.opener(kindCommandMark, opener)
	r.statements(list, true)
	r.require(len(r.heredocs) == 0) // Shells differ on "$(cat <<A)" with the body below.
	r.token(kindCommandMark, closer)
	r.close()
	r.heredocs, r.inSubstitution = outerHeredocs, wasInside
}

// arithmetic takes "((…))" or "$((…))" as one token.
func (r *reader) arithmetic(kind, end int) {
	start := r.At
	r.text(kind, end)
	text := strings.TrimPrefix(r.Source[start:end], "$")
	mayHoldHeredoc := kit.HoldsAny(text, "$(", "`") && strings.Contains(text, "<<") && strings.Contains(text, "\n")
	r.require(strings.HasPrefix(text, "((") && strings.HasSuffix(text, "))") && !mayHoldHeredoc)
}
