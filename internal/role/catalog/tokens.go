package catalog

import "strings"

// A dialect is a language whose catalogs are literals in brackets.
type dialect int

const (
	json dialect = iota
	javaScript
	php
)

type tokenKind int

const (
	plainString  tokenKind = iota + 1
	interpolated           // "Hello $name" in PHP, `Hello ${name}` in JavaScript
	word
	punctuation
)

type token struct {
	kind tokenKind
	text string // with any quotes
}

func (t token) unquoted() string {
	if t.kind == plainString {
		return t.text[1 : len(t.text)-1]
	}
	return t.text
}

// tokenize drops comments and white space. It gives up where it could not
// be sure what is inside a string, as after a regular expression or a heredoc.
func tokenize(text string, d dialect) (tokens []token, ok bool) {
	const tokensPerEntry = 4 // "key": "text",
	tokens = make([]token, 0, tokensPerEntry*strings.Count(text, ",\n"))
	for {
		for text != "" && (text[0] == ' ' || text[0] == '\t' || text[0] == '\n') {
			text = text[1:]
		}
		if text == "" {
			return tokens, true
		}
		t, size := token{}, commentSize(text, d)
		if size == 0 {
			t = nextToken(text, d)
			tokens, size = append(tokens, t), len(t.text)
		}
		leavesPHP := d == php && t.kind == 0 && strings.Contains(text[:size], "?>") // even from a comment
		if size == 0 || leavesPHP {
			return nil, false
		}
		text = text[size:]
	}
}

func commentSize(text string, d dialect) int {
	isHashComment := d == php && text[0] == '#' && !strings.HasPrefix(text, "#[")
	if isHashComment || strings.HasPrefix(text, "//") {
		line, _, _ := strings.Cut(text, "\n")
		return len(line)
	}
	if body, opens := strings.CutPrefix(text, "/*"); opens {
		if end := strings.Index(body, "*/"); end >= 0 {
			return end + len("/**/")
		}
	}
	return 0
}

// nextToken returns the zero token to give up.
func nextToken(text string, d dialect) token {
	switch c := text[0]; {
	case c == '"' || c == '\'' || (c == '`' && d == javaScript):
		return nextString(text, d)
	case isWordByte(c):
		end := 1
		for end < len(text) && isWordByte(text[end]) {
			end++
		}
		return token{word, text[:end]}
	case strings.HasPrefix(text, "=>"):
		return token{punctuation, "=>"}
	case c == '/' || c == '`' || c == '#' || strings.HasPrefix(text, "<<") || strings.HasPrefix(text, "<!") || strings.HasPrefix(text, "?>") || strings.HasPrefix(text, "-->"):
		return token{}
	default:
		return token{punctuation, text[:1]}
	}
}

func nextString(text string, d dialect) token {
	quote, kind := text[0], plainString
	evaluates := quote == '`' || (quote == '"' && d == php)
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == quote:
			return token{kind, text[:i+1]}
		case c == '\n' && quote != '`' && d != php:
			return token{}
		case c == '$' && evaluates && i+1 < len(text):
			opensCode := text[i+1] == '{' || (d == php && text[i-1] == '{')
			if opensCode && !isSimpleExpression(text[i+1:]) {
				return token{}
			}
			if opensCode || (d == php && isWordByte(text[i+1])) {
				kind = interpolated
			}
		}
	}
	return token{}
}

// isSimpleExpression accepts the "{user.name}" of an interpolation, in which no quote can hide.
func isSimpleExpression(text string) bool {
	for i := range len(text) {
		if text[i] == '}' {
			return true
		}
		if !isWordByte(text[i]) && text[i] != '.' && (i > 0 || text[i] != '{') {
			break
		}
	}
	return false
}

func isWordByte(c byte) bool {
	isLetter := 'a' <= c|0x20 && c|0x20 <= 'z'
	return isLetter || ('0' <= c && c <= '9') || c == '_' || c == '$' || c >= 0x80
}
