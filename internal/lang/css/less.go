package css

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

func (r *reader) lessItem(inBlock bool, colon int) error {
	setsVariable := r.sort() == sortAtKeyword && colon == 1
	switch first := r.sort(); {
	case setsVariable && r.peek(colon+1).sort == '{': // @rules: { color: red; }
		return r.rule(true, func() error { return r.declaration(kindAssignment, colon) })
	case setsVariable && !r.opensBlock(): // but not "@page :first {"
		return r.assignment(colon)
	case first == sortAtKeyword:
		return r.cssRule()
	case r.text() == "each(": // It needs no semicolon.
		defer r.close(r.open(kindScript))
		return r.value()
	}
	isMixin, opensBlock := r.seesMixinName(), r.opensBlock()
	switch {
	case isMixin && (!opensBlock || r.wordBeforeParenthesis() != ""):
		return r.rule(false, func() error { return r.values(kindScript, r.lessScriptPart) })
	case !opensBlock && r.sort() == '&': // &:extend(.a);
		return r.values(kindSelector, r.value)
	case !opensBlock && inBlock:
		return r.declaration(kindDeclaration, colon)
	case r.inForeignRule || r.startsForeignRule():
		return r.cssRule()
	}
	return r.rule(true, func() error { return r.values(kindSelector, r.lessSelectorPart) })
}

func (r *reader) seesMixinName() bool {
	isClass := (r.sort() == sortName || r.sort() == sortFunction) && r.text()[0] == '.'
	return isClass || r.sort() == sortHash
}

// lessScriptPart reads a part of a mixin's call or definition, or of a guard.
func (r *reader) lessScriptPart() error {
	switch word := r.wordBeforeParenthesis(); {
	case word != "" && r.seesMixinName():
		r.takeWord(kindCallee)
	case kit.Lists("when and or not", word):
		r.takeWord(kindKeyword)
	default:
		return r.value()
	}
	return nil
}

// lessSelectorPart reads a part of a selector, or all of the guard in ".a when (@b > 1)".
func (r *reader) lessSelectorPart() error {
	startsGuard := strings.TrimSuffix(r.text(), "(") == "when" && isSpace(r.ByteAt(int(r.tokens[0].start)-1))
	if startsGuard && !r.startsStatement() {
		return r.values(kindScript, r.lessScriptPart)
	}
	return r.value()
}
