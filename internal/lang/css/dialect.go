package css

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A dialect is one of this package's languages.
type dialect uint8

const (
	plainCSS dialect = iota
	scss
	less
)

// Tailwind, PostCSS and CSS Modules give meanings of their own to text that is valid CSS by its tokens: to
// Tailwind, the ".500" of theme(colors.blue.500) is a key. So the rules hold only in what is listed here.
const (
	knownAtRules = "charset import namespace media supports container layer scope starting-style custom-media " +
		"font-face font-palette-values counter-style keyframes page viewport view-transition position-try"

	mathFunctions = "calc calc-size min max clamp round mod rem abs sign pow sqrt hypot log exp sin cos tan asin acos atan atan2"

	knownFunctions = mathFunctions + " var env attr url format local tech layer supports selector " +
		"rgb rgba hsl hsla hwb lab lch oklab oklch color color-mix light-dark image-set cross-fade " +
		"linear-gradient radial-gradient conic-gradient repeating-linear-gradient repeating-radial-gradient repeating-conic-gradient " +
		"gradient from to color-stop matrix matrix3d perspective rotate rotatex rotatey rotatez rotate3d scale scalex scaley scalez scale3d " +
		"skew skewx skewy translate translatex translatey translatez translate3d cubic-bezier steps linear " +
		"blur brightness contrast drop-shadow grayscale hue-rotate invert opacity saturate sepia " +
		"rect inset circle ellipse polygon path xywh ray repeat minmax fit-content counter counters anchor anchor-size scroll view " +
		"not is where has any matches lang dir host host-context slotted part state " +
		"global local deep v-deep v-global v-slotted extend " +
		"nth-child nth-last-child nth-of-type nth-last-of-type"

	// A preprocessor evaluates the arguments of any function but these. Vue reads v-bind() before it runs.
	copiedFunctions = "v-bind element expression type"

	// Of these units, 1.0 is the same as 1.
	commonUnits = "% px em rem pt s ms deg vh vw fr ch ex"
	otherUnits  = "cm mm q in pc lh rlh vmin vmax dvh dvw svh svw lvh lvw cqw cqh cqi cqb rad grad turn hz khz dpi dpcm dppx x"
)

// bareName is "keyframes" for "@-webkit-keyframes", and "calc" for "CALC(".
func bareName(token string) string {
	name := strings.ToLower(strings.TrimSuffix(strings.TrimPrefix(token, "@"), "("))
	if !strings.HasPrefix(name, "-") {
		return name
	}
	for _, vendor := range []string{"-webkit-", "-moz-", "-ms-", "-o-"} {
		name = strings.TrimPrefix(name, vendor)
	}
	return name
}

// startsForeignRule finds an unknown at-rule, and the rules of CSS Modules whose names and values go to a script as text.
func (r *reader) startsForeignRule() bool {
	if r.sort() == sortAtKeyword {
		return !kit.Lists(knownAtRules, bareName(r.text()))
	}
	rest := r.Source[r.tokens[0].start:]
	return strings.HasPrefix(rest, ":export") || strings.HasPrefix(rest, ":import")
}

// evaluates reports whether a preprocessor reads the present text as an expression.
func (r *reader) evaluates() bool {
	switch r.context {
	case kindDeclaration, kindAssignment, kindScript, kindInterpolation:
		return r.dialect != plainCSS
	}
	return false
}

// copiesBrackets reports whether a preprocessor may copy what the present brackets hold, "//" included.
func (r *reader) copiesBrackets() bool {
	return r.context == kindForeign || r.context == kindCustomProperty || (r.dialect == less && !r.evaluates())
}

func (r *reader) kindOfFunction() int {
	name := bareName(r.text())
	var isKnown bool
	if r.evaluates() || (r.dialect == less && r.context == kindCustomProperty) {
		isVendorMath := name == "calc" && r.text()[0] == '-' // -webkit-calc(1px*2)

		isKnown = !isVendorMath && !r.seesLegacyFilter(name) && !kit.Lists(copiedFunctions, name)
	} else {
		isKnown = kit.Lists(knownFunctions, name)
	}
	switch {
	case !isKnown:
		return kindForeign
	case name == "selector" && !r.evaluates(): // @supports selector(a > b)
		return kindSelector
	}
	return kindGroup
}

// seesLegacyFilter finds Internet Explorer's alpha(opacity=50) and progid:DXImageTransform.Microsoft.Blur(…).
func (r *reader) seesLegacyFilter(function string) bool {
	isAlpha := function == "alpha" && strings.EqualFold(r.textOf(r.peek(1)), "opacity")
	return isAlpha || strings.HasSuffix(r.Source[:r.tokens[0].start], ".Microsoft")
}

// usesPreprocessor finds a declaration such as "$gap: .50em", whose value may be pasted anywhere.
func usesPreprocessor(declaration syntax.Raw) bool {
	return strings.HasPrefix(declaration.Text(), "$")
}

// continuesName finds the ".500" of "$blue.500", and the "#A0" of "icons#A0".
func continuesName(n syntax.Raw) bool {
	prev := n.Prev()
	return prev.End() == n.Start() && prev.Is("name", "variable", "interpolation", "number", "hash") && !strings.HasSuffix(prev.Text(), "(")
}

// isInMath reports whether the nearest function around a token is one such as calc().
func isInMath(n syntax.Raw) bool {
	group := n.Parent()
	for group.Is("group") && group.First().Text() == "(" {
		group = group.Parent()
	}
	return group.Is("group") && kit.Lists(mathFunctions, bareName(group.First().Text()))
}
