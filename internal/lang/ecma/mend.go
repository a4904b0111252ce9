package ecma

import (
	"regexp"
	"strings"
	"sync"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The mends go by text alone. None moves the end of a string or comment, and
// where one lands in other code it gives a syntax error, never another program.

// These phrases are what the grammar lacks. In each, the group that matches is to be read as
// one name, or as a token that no node covers. Each starts with a literal, which makes it quick to find.
var unsupportedPhrases = sync.OnceValues(func() (names, uncovered []*regexp.Regexp) {
	const module = `(import\((?:'[\w@$~#:./-]+'|"[\w@$~#:./-]+")\))`
	const variance = `\s*((?:in out|in|out) )[A-Z]` // <in out T>
	const namedType = `\s*(type)\s*[,}]`            // export { type }
	const exportAttributes = `export [^\n;]* from ["'][\w@./-]+["'] (with \{ type: (?:"\w+"|'\w+') \});`
	compile := func(phrases ...string) (patterns []*regexp.Regexp) {
		for _, phrase := range phrases {
			patterns = append(patterns, regexp.MustCompile(phrase))
		}
		return patterns
	}
	return compile(`<`+variance, `,`+variance, `typeof `+module, module+`\.[A-Z]`, `\{`+namedType, `,`+namedType),
		compile(`export (type) \*`, `abstract (override) `, `import (defer) \*`, `for \((?:await )?(using) \w+ of `, exportAttributes)
})

func typescriptMend(source string) string {
	mended := []byte(source)
	names, uncovered := unsupportedPhrases()
	for _, pattern := range names {
		fillGroups(mended, pattern, '_')
	}
	for _, pattern := range uncovered {
		fillGroups(mended, pattern, ' ')
	}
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

// fillGroups overwrites what the groups of a pattern match.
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
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		code := strings.TrimSpace(line)
		isCode := code != "" && code[0] != '/' && code[0] != '*'
		if isCode {
			mayStartMember := code[0] == '<' && indent > 0 && indent <= aboveIndent
			if mayStartMember && !awaitsMore(above) {
				mended[offset+indent-1] = ';'
			}
			aboveIndent, above = indent, code
		}
		offset += len(line)
	}
}

// awaitsMore reports whether a line ends with a separator, an opening bracket or an operator.
func awaitsMore(line string) bool {
	return line == "" || strings.IndexByte(";,{([=:|&?", line[len(line)-1]) >= 0 || strings.HasSuffix(line, "=>")
}

// jsxAmpersands matches attribute values, and text that looks like prose.
var jsxAmpersands = sync.OnceValue(func() *regexp.Regexp {
	const attribute = `\w="[^"\n]*"|\w='[^'\n]*'`                                   // href="?a&b"
	const prose = `(?:^|[>}])[\w ,.'!?\t-]*\w ?& ?\w[\w ,.'!?&-]*(?:$|</| <\w|\{")` // >Q & A</
	const betweenValues = `\} & \{[\w.]+\}`                                         // {a} & {b}
	const lastText = `>[^<>{}\n;#]*&[^<>{}\n;#]*</`                                 // >&&</
	return regexp.MustCompile(`(?m)` + attribute + `|` + prose + `|` + betweenValues + `|` + lastText)
})

// jsxMend hides each "&" that starts no entity, which the grammars reject.
func jsxMend(source string) string {
	var mended strings.Builder
	mended.Grow(len(source))
	for line := range strings.Lines(source) {
		if strings.Contains(line, "&") {
			line = jsxAmpersands().ReplaceAllStringFunc(line, func(text string) string { return strings.ReplaceAll(text, "&", "%") })
		}
		mended.WriteString(line)
	}
	return mended.String()
}

// isMended reports punctuation that only the parser saw.
func isMended(token syntax.Raw) bool { return token.Text() != token.Kind() }
