package groovy

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// parenthesesAreOptional reports whether the next token opens a pair without which the tokens are the same program.
func (r *reader) parenthesesAreOptional(s *statement) bool {
	open, after := r.next, r.after(r.next)
	if s.inTypeName || s.isClassHeader || open == s.first {
		return false
	}
	isWholeValue := r.is(open-1, "=") || (r.is(open-1, "return") && open == s.first+1) // a = (b + c)
	if isWholeValue {
		return s.first >= 0 && r.endsStatement(after) && r.isPlainRow(open, false)
	}
	if r.sort(open-1) != name || !isMethodName(r.text(open-1)) {
		return false
	}
	isCommand := s.first >= 0 && s.startsSurely && !s.inClass && r.sort(s.first) == name && r.pathEnd(s.first) == open
	if isCommand || selectsMember(r.text(open-2)) {
		precedesClosure := after == open+2 && r.is(after, "{")                                     // f() { a }
		holdsClosure := r.is(open+1, "{") && r.after(open+1) == after-1 && r.sort(after) != opener // f({ a })
		if precedesClosure || holdsClosure {
			return true
		}
	}
	return isCommand && r.suitsCommand(open)
}

// isMethodName leaves out what may be a type or a keyword: "String a", "yield a".
func isMethodName(word string) bool {
	return !isCapitalised(word) && !kit.Lists("var val yield record trait sealed permits", word)
}

// endsStatement reports whether a statement surely ends before a token.
func (r *reader) endsStatement(index int) bool {
	isLast := r.sort(index) == edge || r.is(index, "}") || r.is(index, ";")
	return isLast || (r.tokens[index].afterBreak && r.startsAfresh(index))
}

// suitsCommand reports whether the arguments of "f(a, b)" read the same in "f a, b".
func (r *reader) suitsCommand(open int) bool {
	first, after := open+1, r.after(open)
	switch r.sort(first) {
	case name, number, plainString, valueWord:
	case stringStart:
		if strings.HasSuffix(r.text(first), "/") {
			return false
		}
	default: // "f [a]" is an index, and "f -1" a difference.
		if !r.is(first, "new") {
			return false
		}
	}
	if r.sort(first) == plainString && after == first+2 && r.sort(after) == name { // id('java') version '1'
		return true
	}
	second := r.after(first)
	mayDeclareMethod := r.is(second, "(") && r.is(r.after(second), "{") // f g(a) { b }
	return r.endsStatement(after) && !mayDeclareMethod && r.isPlainRow(open, true)
}

// isPlainRow reports whether parentheses hold one expression, or a list of arguments, with no assignment or command in it.
func (r *reader) isPlainRow(open int, isList bool) bool {
	end, openQuestions := r.after(open)-1, 0
	for index := open + 1; index < end; index = r.after(index) {
		switch text := r.text(index); r.sort(index) {
		case operator:
			switch text {
			case "?":
				openQuestions++
			case ":":
				openQuestions--
			}
			partsList := text == "," || openQuestions < 0
			if text == "=" || text == "->" || text == ";" || text == "@" || (partsList && !isList) {
				return false
			}
		case keyword:
			if !kit.Lists("new as in instanceof", text) {
				return false
			}
		case opener:
		default:
			if index > open+1 && r.endsOperand(index-1) { // f(a b)
				return false
			}
		}
	}
	return r.endsOperand(end - 1)
}

// isQuotedKey finds the 'a' of ['a': 1], which may as well be a bare word.
func (r *reader) isQuotedKey(index int) bool {
	if r.sort(index) != plainString || !r.is(index+1, ":") || (r.sort(index-1) != opener && !r.is(index-1, ",")) {
		return false
	}
	key := insideOf(r.text(index))
	const wordBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	return key != "" && !kit.IsDigit(key[0]) && strings.Trim(key, wordBytes) == "" && sortOfWord(key) == name
}
