package css

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// nameGap compares whether two tokens are apart, except where that cannot matter.
func (d dialect) nameGap(gap syntax.Gap) string {
	// A selector is a token only if it is an @charset, around which every byte counts.
	if gap.Next.Is("selector") && gap.Next.Start() > 0 {
		return "not at the start"
	}
	left, right := gap.Branches()
	if gap.Prev.Is("selector") {
		return gap.Text
	}
	if !left.Exists() || left.Parent().Is("stylesheet", "rule", "block") {
		return ""
	}
	if d == less && right.Is(":") && strings.Contains(gap.Text, "/") { // It rejects "color/**/: red".
		return "comment"
	}
	context := contextOf(left)
	if d.evaluates(context) {
		if name, isBesideSign := d.nameGapAtSign(left, right); isBesideSign {
			return name
		}
	}
	spaced := kit.HasSpace(gap.Text, "/*", "*/")
	name := ""
	switch {
	case !spaced && gap.Text != "", d != plainCSS && strings.HasSuffix(gap.Text, "*/"):
		// Preprocessors disagree on whether a comment parts two tokens. To Less, "a /**/.b" is "a.b".
		name = "comment"
	case context == "selector" && spaced:
		name = "descendant" // "a .b" is not "a.b".
	case context != "selector" && !spaced:
		name = "joined"
	}
	return kit.NameIf(name != "" && !d.spaceIsFree(context, left, right), name)
}

func (d dialect) spaceIsFree(context string, left, right syntax.Raw) bool {
	parent := left.Parent()
	beside := func(punctuation string) bool {
		return isPunctuation(left, punctuation) || isPunctuation(right, punctuation)
	}
	if context == "foreign" {
		return left.Is(":") && parent.Parent().Is("block")
	}
	if d == less && d.evaluates(context) && (left.Text() == "[" || right.Text() == "]") { // It reads "[main-start]" as one word.
		return false
	}
	beforeCloser := parent.Is("group", "interpolation") && !right.Next().Exists() // rgb(0 0 0 )
	if left.Is(":") || right.Is(":") || beforeCloser || d.followsOpening(left, right) || beside(",") {
		return true
	}
	if d.evaluates(context) {
		return d.spaceIsFreeInExpression(left, right)
	}
	switch context {
	case "selector":
		if isAttributeTest(parent) { // [a = b]
			return beside("= ~= |= ^= $= *=")
		}
		if isPunctuation(left, "> ~ +") && isPunctuation(right, "> ~ +") { // Vue's ">>>" is one combinator.
			return false
		}
		if beside("> ~") {
			return true
		}
		followsSign := left.Text() == "+" && strings.HasPrefix(left.Prev().Text(), "nth-") // ":nth-child(+ n)" is invalid.
		return beside("+") && !followsSign
	case "query":
		splitsOperator := !left.Named() && !right.Named() // "< =" is not "<=".
		return beside(": /") || (beside("< > =") && !splitsOperator)
	case "declaration":
		multiplies := beside("*") && isInMath(left)
		return multiplies || (left.Prev().Exists() && beside("! /"))
	}
	return beside("!")
}

// followsOpening reports whether left is the bracket or at-keyword with which a node opens.
func (d dialect) followsOpening(left, right syntax.Raw) bool {
	parent, text := left.Parent(), left.Text()
	switch {
	case left.Prev().Exists():
		return false
	case parent.Is("group", "interpolation"):
		return true
	case !left.Is("name"):
		return false
	case text[0] != '@':
		return strings.HasSuffix(text, "(") // selector( a)
	case right.Is("interpolation"), d == less && text != "@media": // Less needs the space of @import "a".
		return false
	}
	return !parent.Is("selector") || !right.Is(".") // @layer a, but not @page :first
}

// isPunctuation takes a list that is separated by spaces.
func isPunctuation(n syntax.Raw, list string) bool { return n.Is(".") && kit.Lists(list, n.Text()) }
