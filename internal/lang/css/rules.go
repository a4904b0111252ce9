package css

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func (d dialect) rules() *syntax.Language {
	strict := syntax.Action{Strict: true}
	language := &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames, Read: d.read},
		Comments: []string{"comment"},
		Cuttable: []string{"stylesheet", "block"},
		Nodes: map[string]syntax.Rule{
			// Scripts read the value as it is spelt.
			"custom_property": syntax.Always(strict),
			"foreign":         syntax.Always(strict),
			"declaration":     syntax.When(usesPreprocessor, strict),
			"selector":        syntax.When(isCharset, syntax.Whole),
			"name":            d.spellName,
			"number":          d.spellNumber,
			"hash":            d.spellColour,
			"string":          d.spellString,
			"url":             spellURL,
		},
		Tokens:     map[string]syntax.Rule{".": syntax.When(d.isOptional, syntax.Drop)},
		Styles:     []string{"last semicolons", "quotes", "number spelling"},
		Gap:        d.nameGap,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: d != plainCSS, // A preprocessor reads UTF-8 with or without it.
		Directives: d.directives(),
		Unsafe:     findTemplate,
		Symbols: map[string]syntax.SymbolRule{
			"rule":            declareRule,
			"custom_property": declareVariable,
			"assignment":      declareVariable,
		},
	}
	switch d {
	case plainCSS:
		language.Styles = append(language.Styles, "the case of colours, units and properties")
	case scss:
		language.Styles = append(language.Styles, "trailing commas", "the case of colours, units and properties")
	case less:
		language.Styles = append(language.Styles, "the case of colours and units")
	}
	return language
}

func findTemplate(_, source string) (offset int, reason string) {
	hasFrontMatter := strings.HasPrefix(source, "---") // Jekyll fills in such a file.
	if hasFrontMatter || kit.HoldsAny(source, kit.WebTemplateMarks...) {
		return 0, kit.TemplatedText
	}
	return 0, ""
}

// The encoding is found by matching exact bytes at the start of the file.
func isCharset(n syntax.Raw) bool { return strings.HasPrefix(n.Text(), "@charset") }

// contextOf is the kind of text in which a node lies.
func contextOf(n syntax.Raw) string {
	for n = n.Parent(); n.Is("group"); {
		n = n.Parent()
	}
	return n.Kind()
}

// evaluates reports whether a preprocessor reads the text of a context as an expression.
func (d dialect) evaluates(context string) bool {
	return d != plainCSS && (context == "declaration" || context == "assignment" || context == "script" || context == "interpolation")
}

func (d dialect) isOptional(punctuation syntax.Raw) bool {
	switch punctuation.Text() {
	case ";":
		return punctuation.Parent().Is("block", "stylesheet") && d.semicolonIsOptional(punctuation)
	case ",":
		return d == scss && d.evaluates(contextOf(punctuation)) && isSpareComma(punctuation)
	}
	return false
}

// semicolonIsOptional is also true of one between two statements, since the tree shows where each ends.
func (d dialect) semicolonIsOptional(n syntax.Raw) bool {
	if d != plainCSS && precedesPrintedComment(n) {
		return false
	}
	prev := n.Prev()
	if strings.HasSuffix(prev.Text(), ",") { // It cuts a list in two: "a, ;b {}".
		return false
	}
	if d == scss {
		return !kit.Lists("@if @else @elseif", prev.First().First().Text()) // It would cut off an @else.
	}
	if d == less && (prev.Text() == ";" || prev.Last().Is("block")) {
		return true
	}
	if prev.Text() == ";" {
		prev = prev.Prev()
	}
	// In CSS, a semicolon between rules would become part of the next selector.
	isDeclaration := prev.Is("declaration", "custom_property", "assignment") && prev.ChildOfKind(":").Exists()
	isMixinCall := prev.First().Is("script")
	return isDeclaration || isMixinCall
}

// precedesPrintedComment finds the semicolon of "a: b; /*! c */". Without it the comment is a part of the value, and may be dropped.
func precedesPrintedComment(semicolon syntax.Raw) bool {
	end := semicolon.Parent().End()
	if next := semicolon.Next(); next.Exists() {
		end = next.Start()
	}
	comments := semicolon.Source()[semicolon.End():end]
	return strings.Contains(comments, "/*") && kit.HoldsAny(comments, "/*!", "#{")
}

// isSpareComma finds the last comma of "f(a,)", "(a: 1,)" and "(a, b,)". That of "(a,)" makes a list.
func isSpareComma(comma syntax.Raw) bool {
	group, last := comma.Parent(), comma.Prev()
	if comma.Next().Text() != ")" || last == group.First() || last.Is(".") {
		return false
	}
	if opening := group.First().Text(); opening != "(" || group.Prev().Is("callee") {
		return bareName(opening) != "var" // var(--a,) falls back to nothing.
	}
	for earlier := last; earlier.Exists(); earlier = earlier.Prev() {
		if isPunctuation(earlier, ", :") {
			return true
		}
	}
	return false
}
