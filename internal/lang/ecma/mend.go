package ecma

import (
	"regexp"
	"strings"
	"sync"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The mends go by text alone. None moves the end of a string or comment, and
// where one lands in other code it gives a syntax error, never another program.

// unsupportedPhrases are what the grammar lacks. In each, the group that matches is
// to be read as one name, or as a token that no node covers.
var unsupportedPhrases = sync.OnceValues(func() (names, uncovered *regexp.Regexp) {
	const module = `(import\((?:'[\w@./-]+'|"[\w@./-]+")\))`
	return regexp.MustCompile(`[<,]\s*((?:in out|in|out) )[A-Z]|typeof ` + module + `|` + module + `\.[A-Z]`),
		regexp.MustCompile(`export (type) \*|abstract (override) `)
})

func typescriptMend(source string) string {
	mended := []byte(source)
	names, uncovered := unsupportedPhrases()
	fillGroups(mended, names, '_')
	fillGroups(mended, uncovered, ' ')
	endSignatures(source, mended)
	return string(mended)
}

var assertedConstructors = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`new [\w.]*\w(!)\(`) })

// typescriptGuide makes one name of "X!" in "new X!(a)", which the grammar reads as "(new X)!(a)".
func typescriptGuide(source string) string {
	if !strings.Contains(source, "!(") {
		return source
	}
	guided := []byte(source)
	fillGroups(guided, assertedConstructors(), '_')
	return string(guided)
}

func fillGroups(text []byte, pattern *regexp.Regexp, filler byte) {
	for _, match := range pattern.FindAllSubmatchIndex(text, -1) {
		for group := 2; group < len(match); group += 2 {
			for at := match[group]; at < match[group+1]; at++ {
				text[at] = filler
			}
		}
	}
}

// endSignatures puts a semicolon before a member such as "<T>(x: T): T",
// because the scanner never inserts one before "<".
func endSignatures(source string, mended []byte) {
	offset, aboveIndent, above := 0, 0, ""
	for line := range strings.Lines(source) {
		code := strings.TrimLeft(line, " \t")
		indent := len(line) - len(code)
		if code = strings.TrimSpace(code); code != "" && code[0] != '/' && code[0] != '*' {
			continues := above == "" || strings.IndexByte(";,{([=:|&?", above[len(above)-1]) >= 0 || strings.HasSuffix(above, "=>")
			if code[0] == '<' && indent > 0 && indent <= aboveIndent && !continues {
				mended[offset+indent-1] = ';'
			}
			aboveIndent, above = indent, code
		}
		offset += len(line)
	}
}

// judgeSemicolon takes a mended semicolon only between the members of a type.
func judgeSemicolon(n syntax.Raw) syntax.Action {
	switch {
	case n.Text() != ";" && !n.Parent().Is("interface_body", "object_type"):
		return syntax.Invalid
	case semicolonIsOptional(n):
		return syntax.Drop
	}
	return syntax.Keep
}

// jsxAmpersands matches attribute values, and text that looks like prose.
var jsxAmpersands = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)\w="[^"\n]*"|\w='[^'\n]*'|(?:^|[>}])[\w ,.'!?\t-]*\w ?& ?\w[\w ,.'!?&-]*(?:$|</|\{")`)
})

// jsxMend hides each "&" that starts no entity, which the grammars reject.
func jsxMend(source string) string {
	return jsxAmpersands().ReplaceAllStringFunc(source, func(text string) string { return strings.ReplaceAll(text, "&", "%") })
}

func jsxMendedOperator(n syntax.Raw) bool { return n.Text() != n.Kind() }
