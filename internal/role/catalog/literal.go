package catalog

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// frames match the tokens before and after a file's one literal, each followed by a space.
// Any other code might use the strings for more than showing them.
var frames = sync.OnceValue(func() map[dialect][2]*regexp.Regexp {
	const typeName = `\w+ (?:[\w.<>,] ?)*`
	frame := func(before, after string) [2]*regexp.Regexp {
		return [2]*regexp.Regexp{regexp.MustCompile(`^(?:` + before + `)$`), regexp.MustCompile(`^(?:` + after + `)$`)}
	}
	return map[dialect][2]*regexp.Regexp{
		php: frame(`< \? php (?:declare \( strict_types = 1 \) ; )?(?:return|\$(?:lang|messages|strings) =) `, `; `),
		javaScript: frame(`export default |module \. exports = |(?:export )?(?:const|let|var) \w+ (?:: `+typeName+`)?= `,
			`(?:(?:as|satisfies) \w+ (?:< \w+ (?:, \w+ )?> )?)*(?:; )?(?:export default \w+ (?:; )?)?`),
	}
})

// A literalReader reads nested objects, arrays and lists.
type literalReader struct {
	*catalog
	dialect dialect
	tokens  []token // those not yet read
}

func (c *catalog) readLiteral(text string, d dialect) bool {
	tokens, ok := tokenize(text, d)
	if !ok {
		return false
	}
	r := literalReader{c, d, tokens}
	r.imports()
	start := r.tokens
	for len(r.tokens) > 0 && r.closer() == "" {
		r.tokens = r.tokens[1:]
	}
	before := join(start[:len(start)-len(r.tokens)])
	if len(r.tokens) == 0 || !r.group("") {
		return false
	}
	after := join(r.tokens)
	if d == json {
		return before == "" && after == ""
	}
	c.frame = []string{before, after}
	return frames()[d][0].MatchString(before) && frames()[d][1].MatchString(after)
}

func join(tokens []token) string {
	var b strings.Builder
	for _, t := range tokens {
		b.WriteString(t.text)
		b.WriteByte(' ')
	}
	return b.String()
}

func (r *literalReader) peek(n int) token {
	if n >= len(r.tokens) {
		return token{}
	}
	return r.tokens[n]
}

func (r *literalReader) take(text string) bool {
	found := r.peek(0).text == text
	if found {
		r.tokens = r.tokens[1:]
	}
	return found
}

func (r *literalReader) imports() {
	for r.dialect == javaScript && r.peek(0).text == "import" {
		end := slices.IndexFunc(r.tokens, func(t token) bool { return t.kind == plainString }) + 1
		if end == 0 {
			return
		}
		r.addCode("", join(r.tokens[:end]))
		r.tokens = r.tokens[end:]
		r.take(";")
	}
}

// closer returns the bracket that ends the group that starts here, if one does.
func (r *literalReader) closer() string {
	switch first := r.peek(0).text; {
	case first == "[":
		return "]"
	case first == "{" && r.dialect != php:
		return "}"
	case first == "array" && r.peek(1).text == "(" && r.dialect == php:
		return ")"
	default:
		return ""
	}
}

func (r *literalReader) group(key string) bool {
	closer := r.closer()
	r.take("array")
	r.tokens = r.tokens[1:]
	r.addGroup(key)
	for !r.take(closer) {
		if len(key) > maxKeyBytes || !r.entry(key, closer) {
			return false
		}
		if !r.take(",") && r.peek(0).text != closer {
			return false
		}
	}
	return true
}

func (r *literalReader) entry(group, closer string) bool {
	name, separator := "", ":"
	if r.dialect == php {
		separator = "=>"
	}
	// A bare key is a name in JavaScript, but a constant or a variable in PHP.
	first := r.peek(0)
	isBareKey := first.kind == word && (r.dialect != php || strings.Trim(first.text, "0123456789") == "")
	if (first.kind == plainString || isBareKey) && r.peek(1).text == separator {
		name, r.tokens = first.unquoted(), r.tokens[2:]
	} else if closer == "}" {
		return r.expression(group) // ...base, [computed]: 1, method() {}
	}
	key := childKey(group, name)
	isAlone := r.peek(1).text == "," || r.peek(1).text == closer
	switch {
	case isSpecialKey(group, name):
		return r.expression(key)
	case r.closer() != "":
		return r.group(key)
	case r.peek(0).kind == plainString && isAlone:
		r.addString(key, r.peek(0).unquoted())
		r.tokens = r.tokens[1:]
		return true
	default:
		return r.expression(key)
	}
}

// isSpecialKey knows the keys whose values are not shown but obeyed.
func isSpecialKey(group, name string) bool {
	isPlaceholderType := name == "placeholders" && strings.Contains(group, "\x00@") // ARB: becomes Dart code
	mayHideName := strings.Contains(name, `\u00`) || strings.Contains(name, `\x`)
	return name == "__proto__" || name == "prototype" || isPlaceholderType || mayHideName
}

// expression takes the rest of an entry as code.
func (r *literalReader) expression(key string) bool {
	depth := 0
	for i, t := range r.tokens {
		switch t.text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if depth < 0 || (depth == 0 && t.text == ",") {
			r.addCode(key, join(r.tokens[:i]))
			r.tokens = r.tokens[i:]
			return true
		}
	}
	return false
}

// readAppleStrings reads entries such as "key" = "text";
func (c *catalog) readAppleStrings(text string) bool {
	tokens, ok := tokenize(text, json)
	for entry := range slices.Chunk(tokens, 4) {
		if len(entry) < 4 || entry[0].kind == punctuation || entry[1].text != "=" || entry[2].kind != plainString || entry[3].text != ";" {
			return false
		}
		c.addString(entry[0].unquoted(), entry[2].unquoted())
	}
	return ok
}
