package ecma

import (
	"maps"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// withJSX adds the rules for elements. Their text is compared word by word,
// and the white space between children by the value that it compiles to.
func withJSX(language *syntax.Language) *syntax.Language {
	maps.Copy(language.Nodes, map[string]syntax.Rule{
		"jsx_text":                 jsxText,
		"jsx_expression":           jsxExpression,
		"html_character_reference": syntax.Always(syntax.Action{Op: syntax.OpTrim}),
		"comment":                  jsxComment,
	})
	// These absorb the white space before them.
	for _, token := range []string{"<", "</", "{"} {
		language.Tokens[token] = syntax.Always(syntax.Action{Op: syntax.OpTrim})
	}
	language.Tokens["%"] = syntax.When(jsxMendedOperator, syntax.Invalid)
	language.Styles = append(language.Styles, "JSX text wrapping", `{" "}`)
	language.Openers = []string{"<", ">"}
	language.Gap = jsxGap
	language.Outline = newDialect(scanAngleOrElement)
	return language
}

func jsxText(n syntax.Raw) syntax.Action {
	if strings.ContainsFunc(n.Text(), jsxIsOddSpace) {
		return syntax.Whole
	}
	return syntax.Action{Op: syntax.OpWords}
}

// The grammar finds comments in text, which has none.
func jsxComment(n syntax.Raw) syntax.Action {
	switch {
	case !n.Parent().Is("jsx_element"):
		return syntax.Keep
	case strings.ContainsAny(n.Text(), "<>{}"):
		return syntax.Invalid
	}
	return syntax.Action{Op: jsxText(n).Op, As: "jsx_text"}
}

func jsxExpression(n syntax.Raw) syntax.Action {
	switch value, isBlank := jsxBlank(n); {
	case !isBlank:
		return syntax.Keep
	case value == "":
		return syntax.Ungroup
	}
	return syntax.Drop
}

// jsxBlank gives the value of a child that is {" "} or holds comments at most.
func jsxBlank(n syntax.Raw) (value string, isBlank bool) {
	if !n.Is("jsx_expression") || !n.Parent().Is("jsx_element") {
		return "", false
	}
	if text := strings.TrimSpace(n.Text()); text == `{" "}` || text == `{' '}` {
		return " ", true
	}
	return "", n.First().Next().Is("}")
}

func jsxIsText(n syntax.Raw) bool {
	return n.Is("jsx_text", "html_character_reference", "comment")
}

// jsxChildEndingAt is the child or opening tag of an element that ends with the token, if any.
func jsxChildEndingAt(token syntax.Raw) syntax.Raw {
	child := token
	switch token.Kind() {
	case "jsx_text", "html_character_reference", "comment", "jsx_expression", "glimmer_template":
	case ">", "/>", "}":
		if child = token.Parent(); child.Is("jsx_closing_element") {
			child = child.Parent()
		}
	default:
		return syntax.Raw{}
	}
	if !child.Parent().Is("jsx_element") {
		return syntax.Raw{}
	}
	return child
}

func jsxGap(gap syntax.Gap) string {
	if gap.Prev.Is("jsx_element") || gap.Next.Is("jsx_element") {
		return "beside unusual space " + gap.Text
	}
	if gap.Prev.Is("</") && strings.HasPrefix(gap.Text, "/") {
		return syntax.Broken
	}
	left := jsxChildEndingAt(gap.Prev)
	if !left.Exists() {
		return nameGap(gap)
	}
	right := gap.Next
	if right.Is("{") {
		right = right.Parent()
	}
	if _, isBlank := jsxBlank(right); isBlank {
		return ""
	}
	if _, isBlank := jsxBlank(left); isBlank {
		return jsxSpaceEndingWith(left, gap)
	}
	betweenWords := jsxIsText(left) && jsxIsText(right)
	switch {
	case gap.Newline && (jsxHasOddSpace(left) || jsxHasOddSpace(right)):
		return "line break"
	case gap.Newline:
		return ""
	case betweenWords && gap.Text == "":
		return "joined"
	}
	return jsxSpaceName(gap.Text, betweenWords)
}

// jsxSpaceName is empty for the usual white space: one space between words, and none elsewhere.
func jsxSpaceName(value string, betweenWords bool) string {
	if betweenWords && value == " " || !betweenWords && value == "" {
		return ""
	}
	return "space:" + value
}

// jsxSpaceEndingWith names the white space of a run of blank children, from the last of them and the gap after it.
func jsxSpaceEndingWith(last syntax.Raw, after syntax.Gap) string {
	source := last.Source()
	var backwards []byte
	add := func(space string) {
		if !strings.Contains(space, "\n") {
			for i := len(space) - 1; i >= 0; i-- {
				backwards = append(backwards, space[i])
			}
		}
	}
	add(after.Text)
	child, afterWord, runStart := last, false, 0
	for value, isBlank := jsxBlank(child); isBlank && !afterWord; {
		add(value)
		start := child.End() - len(strings.TrimLeft(child.Text(), " \t\n"))
		before := strings.TrimRight(source[:start], " \t\n")
		runStart = len(before)
		add(source[runStart:start])
		afterWord = !strings.HasSuffix(before, ">") && !strings.HasSuffix(before, "}")
		for child = child.Prev(); child.Is("jsx_text") && strings.Trim(child.Text(), " \t\n") == ""; {
			child = child.Prev()
		}
		value, isBlank = jsxBlank(child)
	}
	if jsxHasOddSpace(child) || jsxHasOddSpace(after.Next) {
		return "beside unusual space " + source[runStart:last.End()] + after.Text
	}
	return jsxSpaceName(string(backwards), afterWord && jsxIsText(after.Next))
}

// jsxHasOddSpace finds text that only some compilers trim at the end of a line.
func jsxHasOddSpace(n syntax.Raw) bool {
	if !jsxIsText(n) {
		return false
	}
	text := strings.Trim(n.Text(), " \t\n")
	if digits, isNumbered := strings.CutPrefix(text, "&#"); isNumbered {
		code, err := strconv.ParseInt(strings.Replace(strings.TrimLeft(strings.TrimSuffix(digits, ";"), "0"), "x", "0x", 1), 0, 32)
		return err != nil || code <= ' '
	}
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	return jsxIsOddSpace(first) || jsxIsOddSpace(last)
}

func jsxIsOddSpace(r rune) bool {
	return r != ' ' && r != '\t' && r != '\n' && (unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff')
}
