package css

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

const scssStatements = "@include @mixin @function @return @content @use @forward @if @else @elseif @each @for @while @debug @warn @error"

func (r *reader) scssItem(inBlock bool, colon int) error {
	switch {
	case r.sort() == sortAtKeyword:
		return r.scssAtRule()
	case colon > 0 && r.peek(colon-1).sort == sortVariable: // $gap: 1px, or theme.$gap: 1px
		return r.assignment(colon)
	case inBlock && colon > 0 && r.nestsProperties(colon):
		return r.rule(true, func() error { return r.declaration(kindDeclaration, colon) })
	}
	return r.cssItem(inBlock, colon)
}

// assignment reads a variable's declaration, which no block may follow.
func (r *reader) assignment(colon int) error {
	if err := r.declaration(kindAssignment, colon); err != nil || r.sort() != '{' {
		return err
	}
	return r.failure()
}

// nestsProperties tells "font: bold { size: 1em }" from the selector in "a:hover { color: red }".
func (r *reader) nestsProperties(colon int) bool {
	isSpaced := isSpace(r.ByteAt(int(r.peek(colon).end)))
	return (isSpaced || r.peek(colon+1).sort == '{') && r.opensBlock()
}

func (r *reader) scssAtRule() error {
	keyword := r.text()
	isInterpolated := r.startsInterpolation(int(r.tokens[0].end)) // @if#{$a} is another rule's name.
	isNative := strings.HasPrefix(r.textOf(r.peek(1)), "--")      // CSS's own @function --double()
	switch {
	case isInterpolated, isNative:
	case keyword == "@extend", keyword == "@at-root":
		return r.rule(false, func() error { return r.values(kindSelector, r.value) })
	case kit.Lists(scssStatements, keyword):
		return r.rule(false, func() error { return r.scssScript(keyword) })
	}
	return r.cssRule()
}

func (r *reader) scssScript(keyword string) error {
	awaitsCallee := keyword == "@include" || keyword == "@mixin" || keyword == "@function"
	afterKeyword := r.peek(1).start
	return r.values(kindScript, func() error {
		switch word := r.wordBeforeParenthesis(); {
		case word == "":
			return r.value()
		case awaitsCallee:
			awaitsCallee = false
			r.takeWord(kindCallee)
		case isSCSSKeyword(word, keyword, r.tokens[0].start == afterKeyword):
			r.takeWord(kindKeyword)
		default:
			return r.value()
		}
		return nil
	})
}

// isSCSSKeyword reports whether a word before a parenthesis is a part of the statement, and so calls no function.
func isSCSSKeyword(word, statement string, isFirst bool) bool {
	switch statement {
	case "@if", "@else", "@while":
		isElseIf := word == "if" && statement == "@else" && isFirst
		return isElseIf || word == "not" || (!isFirst && kit.Lists("and or", word))
	case "@use", "@forward":
		return word == "with"
	case "@include":
		return word == "using"
	}
	return false
}

// wordBeforeParenthesis is the "a" of both "a(" and "a (", or else empty.
func (r *reader) wordBeforeParenthesis() string {
	isWord := r.sort() == sortName || r.sort() == sortHash
	if r.sort() == sortFunction || (isWord && r.peek(1).sort == '(') {
		return strings.TrimSuffix(r.text(), "(")
	}
	return ""
}

// takeWord takes that word, and leaves the parenthesis.
func (r *reader) takeWord(kind int) {
	word := r.tokens[0]
	if word.sort != sortFunction {
		r.takeAs(kind)
		return
	}
	r.takeComments()
	r.At = int(word.start)
	r.Take(kind, int(word.end)-1)
	r.tokens[0] = token{'(', word.end - 1, word.end}
}
