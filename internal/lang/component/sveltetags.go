package component

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// This file reads Svelte's tags in braces.

// writtenSigils are those of {#if a}, {:else}, {/if} and {@html a}.
const writtenSigils = "#:/@"

// These stand for a sigil where none is written.
const (
	noSigil          = 0
	expressionSigil  = '{' // {a}
	declarationSigil = '=' // {const a = b}
)

// sigil says which sort of tag starts at an offset.
func (r *svelteReader) sigil(at int) byte {
	if r.ByteAt(at) != '{' {
		return noSigil
	}
	at = r.Skip(at+1, spaces)
	startsComment := r.ByteAt(at) == '/' && kit.IsOneOf(r.ByteAt(at+1), "/*")
	if kit.IsOneOf(r.ByteAt(at), writtenSigils) && !startsComment {
		return r.Source[at]
	}
	if word := r.Source[at : at+nameLength(r.Source[at:])]; word == "const" || word == "let" {
		return declarationSigil
	}
	return expressionSigil
}

// tagWord is the "#each" of the tag that starts here, and the offset after it.
func (r *svelteReader) tagWord() (word string, end int) {
	start := r.Skip(r.At+1, spaces)
	end = r.WordEnd(start + 1)
	return r.Source[start:end], end
}

// braces takes a tag, and leaves the text up to its closing brace to a function.
func (r *svelteReader) braces(kind int, takeInside func(end int)) error {
	codeStart := r.At + 1
	if r.sigil(r.At) == '/' { // It starts no regular expression.
		_, codeStart = r.tagWord()
	}
	length := findOutermost(r.Source[codeStart:], func(_, rest string) bool { return strings.HasPrefix(rest, "}") })
	if length < 0 {
		return r.invalid()
	}
	end := codeStart + length
	r.Tree.Open(kind, r.At)
	r.Take(kindPunctuation, r.openingEnd())
	takeInside(end)
	if r.trimmedEnd(end) > r.At {
		r.lines(end)
	}
	r.At = end
	r.punctuation("}")
	r.Tree.Close(r.At)
	return nil
}

// openingEnd takes the space of "{ #if a}" for a part of the brace, since runes mode refuses it.
func (r *svelteReader) openingEnd() int {
	if kit.IsOneOf(r.sigil(r.At), writtenSigils) {
		return r.Skip(r.At+1, spaces)
	}
	return r.At + 1
}

func (r *svelteReader) interpolation() error {
	if r.sigil(r.At) != expressionSigil {
		return r.invalid()
	}
	return r.braces(kindInterpolation, func(end int) { r.code(kindExpression, end) })
}

// keyword takes a word if it comes next, and white space follows as Svelte demands.
func (r *svelteReader) keyword(word string) bool {
	start := r.Skip(r.At, spaces)
	isNext := strings.HasPrefix(r.Source[start:], word) && kit.IsOneOf(r.ByteAt(start+len(word)), spaces)
	if isNext {
		r.At = start
		r.punctuation(word)
	}
	return isNext
}

func (r *svelteReader) specialTag() error {
	kind := kindInsertion
	if word, _ := r.tagWord(); word == "@const" || word == "@debug" {
		kind = kindHoisted
	}
	return r.braces(kind, r.tagInside)
}

// block takes all from {#if a} to {/if}.
func (r *svelteReader) block(space spacing) error {
	if err := r.enter(kindBlock); err != nil {
		return err
	}
	defer r.leave()
	opener, _ := r.tagWord()
	for {
		if err := r.braces(kindBlockTag, r.tagInside); err != nil {
			return err
		}
		if err := r.content(space); err != nil {
			return err
		}
		if r.sigil(r.At) != ':' {
			break
		}
	}
	if r.sigil(r.At) != '/' {
		return r.invalid()
	}
	if closer, _ := r.tagWord(); closer[1:] != opener[1:] {
		return r.invalid()
	}
	return r.braces(kindBlockTag, r.tagInside)
}

// tagInside takes what it knows of a tag with a sigil. Whatever it leaves is compared as it is written.
func (r *svelteReader) tagInside(end int) {
	switch {
	case r.keyword("#if"), r.keyword("#key"), r.keyword("@html"), r.keyword("@render"), r.keyword("@debug"):
		r.code(kindExpression, end)
	case r.keyword("#each"):
		r.each(end)
	case r.keyword("#await"):
		r.await(end)
	case r.keyword("#snippet"):
		r.SkipSpace()
		r.Take(kindName, r.At+nameLength(r.Source[r.At:end]))
		r.code(kindSignature, end)
	case r.keyword("@const"):
		r.constant(end)
	case r.keyword(":then"), r.keyword(":catch"):
		r.code(kindPattern, end)
	case r.keyword(":else"):
		if r.keyword("if") {
			r.code(kindExpression, end)
		}
	default: // {:else}, {/if}
		r.SkipSpace()
		r.Take(kindPunctuation, r.WordEnd(r.At+1))
	}
}

// findInside is the offset of the first place, outside all brackets and before an end, that passes a test, or -1.
func (r *svelteReader) findInside(end int, test func(before, rest string) bool) int {
	if length := findOutermost(r.Source[r.At:end], test); length >= 0 {
		return r.At + length
	}
	return -1
}

// each takes "rows as {id}, index (id)". Any earlier "as" is TypeScript's.
func (r *svelteReader) each(end int) {
	text, as := r.Source[r.At:end], -1
	for at := range outermost(text) {
		if isKeyword("as", text[:at], text[at:]) {
			as = r.At + at
		}
	}
	if as < 0 {
		if !holdsOutermost(text, ",") { // {#each rows, index}
			r.code(kindExpression, end)
		}
		return
	}
	r.code(kindExpression, as)
	r.punctuation("as")
	key, keyEnd := r.findInside(end, func(_, rest string) bool { return strings.HasPrefix(rest, "(") }), r.trimmedEnd(end)-1
	if key < 0 || r.Source[keyEnd] != ')' {
		r.code(kindPattern, end)
		return
	}
	r.code(kindPattern, key)
	r.punctuation("(")
	r.code(kindExpression, keyEnd)
	r.punctuation(")")
}

// await takes "promise" or "promise then value".
func (r *svelteReader) await(end int) {
	clause := r.findInside(end, func(before, rest string) bool {
		return isKeyword("then", before, rest) || isKeyword("catch", before, rest)
	})
	if clause < 0 {
		r.code(kindExpression, end)
		return
	}
	r.code(kindExpression, clause)
	r.Take(kindPunctuation, r.WordEnd(clause))
	if r.trimmedEnd(end) > r.At {
		r.code(kindPattern, end)
	}
}

// constant takes "{a, b} = c".
func (r *svelteReader) constant(end int) {
	equals := r.findInside(end, func(_, rest string) bool { return strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "=>") })
	if equals >= 0 {
		r.code(kindPattern, equals)
		r.punctuation("=")
		r.code(kindExpression, end)
	}
}
