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
	language.Tokens["%"] = syntax.When(isMended, syntax.Invalid) // [jsxMend] has hit an operator.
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

// jsxComment makes text of what the grammar took for a comment, as in "<p>// a</p>".
func jsxComment(n syntax.Raw) syntax.Action {
	switch {
	case !n.Parent().Is("jsx_element"):
		return syntax.Keep
	case strings.ContainsAny(n.Text(), "<>{}"): // It has swallowed markup.
		return syntax.Invalid
	}
	return syntax.Action{Op: jsxText(n).Op, As: "jsx_text"}
}

// jsxExpression drops {" "}, whose space [jsxGap] counts, and the braces around a comment.
func jsxExpression(n syntax.Raw) syntax.Action {
	value, isBlank := jsxBlank(n)
	switch {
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
		child = token.Parent()
		if child.Is("jsx_closing_element") {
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

// jsxGap names the white space between an element's children, and leaves the rest to [nameGap].
func jsxGap(gap syntax.Gap) string {
	// An element is a token only where it holds white space that no child covers.
	if gap.Prev.Is("jsx_element") || gap.Next.Is("jsx_element") {
		return "beside unusual space " + gap.Text
	}
	if gap.Prev.Is("</") && strings.HasPrefix(gap.Text, "/") { // In "<//* a */b>", "//" starts a comment.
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
		return "" // The gap after the last blank child names the whole run.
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
	usual := ""
	if betweenWords {
		usual = " "
	}
	if value == usual {
		return ""
	}
	return "space:" + value
}

// jsxSpaceEndingWith names the white space of a run of blank children, from the last of them and the gap after it.
func jsxSpaceEndingWith(last syntax.Raw, after syntax.Gap) string {
	source := last.Source()
	var backwards []byte
	add := func(space string) {
		if strings.Contains(space, "\n") {
			return // It compiles to nothing.
		}
		for i := len(space) - 1; i >= 0; i-- {
			backwards = append(backwards, space[i])
		}
	}
	add(after.Text)
	child, afterWord, runStart := last, false, 0
	for !afterWord {
		value, isBlank := jsxBlank(child)
		if !isBlank {
			break
		}
		add(value)
		brace := child.End() - len(strings.TrimLeft(child.Text(), " \t\n"))
		before := strings.TrimRight(source[:brace], " \t\n")
		runStart = len(before)
		add(source[runStart:brace])
		afterWord = !strings.HasSuffix(before, ">") && !strings.HasSuffix(before, "}")
		child = child.Prev()
		for child.Is("jsx_text") && strings.Trim(child.Text(), " \t\n") == "" {
			child = child.Prev()
		}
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
	if digits, isNumbered := strings.CutPrefix(text, "&#"); isNumbered { // &#32; or &#x20;
		digits = strings.TrimLeft(strings.TrimSuffix(digits, ";"), "0") // A leading zero would mean octal.
		code, err := strconv.ParseInt(strings.Replace(digits, "x", "0x", 1), 0, 32)
		return err != nil || code <= ' '
	}
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	return jsxIsOddSpace(first) || jsxIsOddSpace(last)
}

// jsxIsOddSpace knows the spaces beyond the usual three, such as the no-break space.
func jsxIsOddSpace(r rune) bool {
	const zeroWidthSpace, byteOrderMark = '\u200b', '\ufeff'
	if r == ' ' || r == '\t' || r == '\n' {
		return false
	}
	return unicode.IsSpace(r) || r == zeroWidthSpace || r == byteOrderMark
}
