//go:build !siftdiff_no_css && (!siftdiff_only || siftdiff_css)

package css

import (
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// Tailwind, PostCSS and CSS Modules give meanings of their own to text that is valid CSS by its tokens: to
// Tailwind, the ".500" of theme(colors.blue.500) is a key. So the rules hold only in what is listed here.
const (
	knownAtRules = "charset import namespace media supports container layer scope starting-style custom-media " +
		"font-face font-palette-values counter-style keyframes page viewport view-transition position-try"

	mathFunctions = "calc min max clamp round mod rem abs sign pow sqrt hypot log exp sin cos tan asin acos atan atan2"

	knownFunctions = mathFunctions + " var env attr url format local tech layer supports selector " +
		"rgb rgba hsl hsla hwb lab lch oklab oklch color color-mix light-dark image-set cross-fade " +
		"linear-gradient radial-gradient conic-gradient repeating-linear-gradient repeating-radial-gradient repeating-conic-gradient " +
		"gradient from to color-stop matrix matrix3d perspective rotate rotatex rotatey rotatez rotate3d scale scalex scaley scalez scale3d " +
		"skew skewx skewy translate translatex translatey translatez translate3d cubic-bezier steps linear " +
		"blur brightness contrast drop-shadow grayscale hue-rotate invert opacity saturate sepia " +
		"rect inset circle ellipse polygon path xywh ray repeat minmax fit-content counter counters anchor anchor-size scroll view " +
		"not is where has any matches lang dir host host-context slotted part state global deep " +
		"nth-child nth-last-child nth-of-type nth-last-of-type"

	// Of these units, 1.0 is the same as 1.
	commonUnits = "% px em rem pt s ms deg vh vw fr ch ex"
	otherUnits  = "cm mm q in pc lh rlh vmin vmax dvh dvw svh svw lvh lvw cqw cqh cqi cqb rad grad turn hz khz dpi dpcm dppx x"
)

// bareName is "keyframes" for "@-webkit-keyframes", and "calc" for "CALC(".
func bareName(token string) string {
	name := strings.ToLower(strings.TrimSuffix(strings.TrimPrefix(token, "@"), "("))
	for _, vendor := range []string{"-webkit-", "-moz-", "-ms-", "-o-"} {
		name = strings.TrimPrefix(name, vendor)
	}
	return name
}

// startsForeignRule finds an unknown at-rule, and the rules of CSS Modules whose names and values go to a script as text.
func (r *reader) startsForeignRule() bool {
	if r.tokens[0].sort == css.AtKeywordToken {
		return !kit.Lists(knownAtRules, bareName(r.text()))
	}
	rest := r.Source[r.tokens[0].start:]
	return strings.HasPrefix(rest, ":export") || strings.HasPrefix(rest, ":import")
}

// usesPreprocessor finds a declaration such as "$gap: .50em", whose value may be pasted anywhere.
func usesPreprocessor(declaration syntax.Raw) bool {
	return strings.HasPrefix(declaration.Text(), "$")
}

// continuesName finds the ".500" of "$blue.500", and the "#A0" of "icons#A0".
func continuesName(n syntax.Raw) bool {
	prev := n.Prev()
	return prev.End() == n.Start() && prev.Is("name", "number", "hash") && !strings.HasSuffix(prev.Text(), "(")
}

// isInMath reports whether the nearest function around a token is one such as calc().
func isInMath(n syntax.Raw) bool {
	group := n.Parent()
	for group.First().Text() == "(" {
		group = group.Parent()
	}
	return group.Is("group") && kit.Lists(mathFunctions, bareName(group.First().Text()))
}
