package rust

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The grammar does not parse a macro's arguments, so these rules find style among bare tokens.

// followsValue reports whether brackets among tokens call or index what is before them.
func followsValue(tree syntax.Raw) bool {
	before := tree.Prev()
	return before.Is("identifier", "self", "token_tree", "?") && !isKeyword(before.Text())
}

// tokensAreList reports whether a tree would be the same list without its last comma.
func tokensAreList(tree, comma syntax.Raw) bool {
	if readingOf(tree) >= asTokens {
		return false
	}
	var hasOtherComma, hasOpening, hasEntry bool
	for token := range tree.Children() {
		switch token.Kind() {
		case ";": // [0; 4]
			return false
		case "..": // A { ..base }
			if tree.First().Is("{") {
				return false
			}
		case "<", "|": // The commas in "f::<A, B>" and "|a, b|" make no tuple.
			hasOpening = true
		case ",":
			hasOtherComma = hasOtherComma || (token != comma && !hasOpening)
		case ":": // A { b: 1, }
			hasEntry = hasEntry || !hasOpening
		case "=>": // match a { _ => 1, }
			hasEntry = true
		}
	}
	isOutermost := !tree.Parent().Is("token_tree")
	isInnerMacro := tree.Prev().Is("!") && followsValue(tree.Prev())
	switch {
	case isOutermost, isInnerMacro:
		return true
	case tree.First().Is("("): // (a, b,) and f(a,), but not the tuple (a,)
		return hasOtherComma || followsValue(tree)
	case tree.First().Is("["): // [a,], but not the index b[a,]
		return !followsValue(tree)
	}
	return hasOtherComma || hasEntry
}

// tokensOnlyGroup finds parentheses around a whole argument, and braces around a closure's body, in a well-known macro.
func tokensOnlyGroup(tree syntax.Raw) bool {
	endsArgument := tree.Parent().Is("token_tree") && tree.Next().Is(",", ")", "]")
	if !endsArgument || tree.First().Next() == tree.Last() {
		return false
	}
	if !isClosureBody(tree) && !isArgumentInParentheses(tree) {
		return false
	}
	return holdsOneExpression(tree) && readingOf(tree) == asCode
}

// isClosureBody finds the braces of "f(|a| { a })" and "move || { a }", but not of "a || { b }".
func isClosureBody(tree syntax.Raw) bool {
	bar := tree.Prev()
	if !tree.First().Is("{") || !bar.Is("|", "||") {
		return false
	}
	if bar.Is("|") {
		bar = bar.Prev()
		for bar.Exists() && !bar.Is("|") {
			bar = bar.Prev()
		}
	}
	return bar.Prev().Is("(", ",") || bar.Prev().Text() == "move"
}

func isArgumentInParentheses(tree syntax.Raw) bool {
	before, invocation := tree.Prev(), tree.Parent().Parent()
	if !tree.First().Is("(") || !before.Is(",", "(", "[") || !invocation.Is("macro_invocation") {
		return false
	}
	_, name := splitPath(invocation.First())
	first := wellKnown(name)
	if !before.Is(",") {
		return first == anExpression || first == aCondition
	}
	mayBeFormatString := strings.Contains(tree.Text(), `"`) // write!(f, ("a")) does not compile.
	return first != aPredicate && !mayBeFormatString
}

func holdsOneExpression(tree syntax.Raw) bool {
	for token := range tree.Children() {
		switch {
		case token.Is(",", ";", "let", "#", "|"): // a tuple, statements, an attribute or a closure
			return false
		case token.Text() == "=": // Without parentheses, (a = 1) names an argument.
			return false
		case token.Is("token_tree") && token.First().Is("{") && token.Next() != tree.Last(): // { if a { b } -1 }
			return false
		}
	}
	return true
}
