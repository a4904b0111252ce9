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
	if d == less && strings.Contains(gap.Text, "/") {
		if name := nameLessComments(gap, left, right); name != "" {
			return name
		}
	}
	if !left.Exists() || left.Parent().Is("stylesheet", "rule", "block") {
		return ""
	}
	if d == scss && right.Text() == ":" && strings.Contains(gap.Text, "/") { // Sass keeps the comment of "color/**/: red" in the name.
		return strings.Join(strings.Fields(gap.Text), " ")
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
	case !spaced && gap.Text != "", d == scss && strings.HasSuffix(gap.Text, "*/"):
		// Preprocessors disagree on whether a comment parts two tokens.
		name = "comment"
	case d == less && context == "custom_property" && lessMayDrop(gap, right):
		name = "no blank"
	case context == "selector" && spaced:
		name = "descendant" // "a .b" is not "a.b".
	case context != "selector" && !spaced:
		name = "joined"
	}
	return kit.NameIf(name != "" && !d.spaceIsFree(context, left, right), name)
}

// nameLessComments names the comments inside a statement, where Less often rejects them or reads on differently:
// "a /**/.b" is "a.b", and "@a: 1 /**/;" is a list. In a variable or at-rule that it cannot parse, it even prints "//".
func nameLessComments(gap syntax.Gap, left, right syntax.Raw) string {
	context := contextOf(left)
	switch {
	case left.Parent().Is("block", "stylesheet") && !left.Is("assignment"), !left.Exists():
		return ""
	case left.Is("assignment", "query", "foreign"):
		context = left.Kind()
	case right.Is("block"), left.Text() == "," && left.Parent().Is("selector"):
		return ""
	}
	if mayBePrinted := context == "assignment" || context == "query" || context == "foreign"; mayBePrinted && strings.Contains(gap.Text, "//") {
		return strings.Join(strings.Fields(gap.Text), " ")
	}
	return "comment"
}

// lessMayDrop reports a line break or tab before the place at which Less stops parsing a value and starts to copy it.
func lessMayDrop(gap syntax.Gap, right syntax.Raw) bool {
	stopsParser := right.Is("interpolation", ".") || right.First().Text() == "("
	return stopsParser && gap.Text != "" && !strings.HasSuffix(gap.Text, " ")
}

func (d dialect) spaceIsFree(context string, left, right syntax.Raw) bool {
	parent := left.Parent()
	beside := func(punctuation string) bool {
		return isPunctuation(left, punctuation) || isPunctuation(right, punctuation)
	}
	if context == "foreign" {
		return left.Is(":") && parent.Parent().Is("block")
	}
	if d.readsSpaceInBrackets(context, left, right) {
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

func (d dialect) readsSpaceInBrackets(context string, left, right syntax.Raw) bool {
	switch d {
	case less: // It reads "[main-start]" as one word.
		return d.evaluates(context) && (left.Text() == "[" || right.Text() == "]")
	case scss: // It rejects [a="b" i ].
		return context == "selector" && right.Text() == "]" && left.Prev().Is("name", "string")
	}
	return false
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
