package catalog

import (
	"html"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var patterns = sync.OnceValue(func() (p struct{ escape, suspect, inertTag, activeElement *regexp.Regexp }) {
	p.escape = regexp.MustCompile(`(?s)\\(?:u\{[0-9a-fA-F]+\}|U[0-9a-fA-F]{8}|[uU][0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[0-7]{1,3}|\n[ \t]*|.)`)
	p.suspect = regexp.MustCompile(strings.Join([]string{
		`<[a-z](?:"[^"]*"|'[^']*'|[^>])*>?`,        // a tag, even an unfinished one
		`(?s:<[?%!].*)`,                            // <?php, <%=, <!ENTITY
		`(?:javascript|vbscript):\S*|data:\w+/\S*`, // a link that runs
		`(?s:["'\s/]on[a-z]{3,}\s*=.*)`,            // a way out of an attribute: " onclick="
		`(?:\{\{|[$#]\{|\{%)[^}]*\([^}]*`,          // a call in a template: {{ f() }}
	}, "|"))
	const attribute = `(?:(?:class|id|title|target|rel|lang|dir|example|equiv-text|ctype)=(?:"[^"<>]*"|'[^'<>]*')|href=(?:"https?://[^"<>]*"|'https?://[^'<>]*'))`
	p.inertTag = regexp.MustCompile(`^<[\w:.-]+(?:\s+` + attribute + `)*\s*/?>$`)
	p.activeElement = regexp.MustCompile(`^<(?:\w+:)?(?:script|style|iframe|frame|object|embed|applet|svg|math|template|form|base|meta)\b`)
	return p
})

// activeMarkup returns the parts of a string that could run a script where it is shown as HTML
// or filled in as a template. "<b>" and a link to a web page cannot.
func activeMarkup(text string) (found []string) {
	if !strings.ContainsAny(text, `<&\:=(`) {
		return nil
	}
	p := patterns()
	text = strings.ToLower(html.UnescapeString(p.escape.ReplaceAllStringFunc(text, unescape)))
	readings := []string{text}
	// A browser skips these inside the scheme of a link. Elsewhere they are spaces.
	if parts := strings.FieldsFunc(text, func(r rune) bool { return r == '\t' || r == '\n' || r == '\r' }); len(parts) > 1 {
		readings = append(readings, strings.Join(parts, ""))
	}
	for _, reading := range readings {
		for _, suspect := range p.suspect.FindAllString(reading, -1) {
			if !p.inertTag.MatchString(suspect) || p.activeElement.MatchString(suspect) {
				found = append(found, suspect)
			}
		}
	}
	return found
}

// unescape reads a backslash escape in the way of whichever language has it.
func unescape(escape string) string {
	body := escape[1:]
	digits, base := body, 8
	switch body[0] {
	case 'u', 'U', 'x':
		digits, base = strings.Trim(body[1:], "{}"), 16
	case 'n', 'r', 't':
		return "\n"
	case '\n':
		return ""
	}
	if code, err := strconv.ParseInt(digits, base, 32); err == nil {
		return string(rune(code))
	}
	return body
}
