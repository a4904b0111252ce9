package refaudit

import (
	"regexp"
	"slices"
	"strings"
)

// rustc prints no syntax tree on its stable channel, so functions are found in the tokens.

type rustToken struct {
	text  string
	start int
	// closer is the index of the bracket that closes this one.
	closer int
}

func (t rustToken) end() int { return t.start + len(t.text) }

var (
	rustRawString = regexp.MustCompile(`^[bc]?r(#*)"`)
	rustOther     = regexp.MustCompile(`^(?s://[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.[^']*|[^'\\])'|->|[\pL\d_]+|.)`)
)

// rustTokens leaves out comments, but for those that document the next item.
func rustTokens(text string) []rustToken {
	var tokens []rustToken
	var open []int
	for offset := 0; offset < len(text); {
		token := rustToken{text: text[offset : offset+rustTokenLength(text[offset:])], start: offset}
		offset = token.end()
		isComment := strings.HasPrefix(token.text, "//") || strings.HasPrefix(token.text, "/*")
		isDocumentation := strings.HasPrefix(token.text, "///") || strings.HasPrefix(token.text, "/**")
		switch {
		case strings.TrimSpace(token.text) == "", isComment && !isDocumentation:
			continue
		case token.text == "(", token.text == "[", token.text == "{":
			open = append(open, len(tokens))
		case len(open) > 0 && slices.Contains([]string{")", "]", "}"}, token.text):
			tokens[open[len(open)-1]].closer = len(tokens)
			open = open[:len(open)-1]
		}
		tokens = append(tokens, token)
	}
	return tokens
}

func rustTokenLength(text string) int {
	if spaces := len(text) - len(strings.TrimLeft(text, " \t\r\n")); spaces > 0 {
		return spaces
	}
	if match := rustRawString.FindStringSubmatch(text); match != nil {
		_, rest, _ := strings.Cut(text[len(match[0]):], `"`+match[1])
		return len(text) - len(rest)
	}
	if !strings.HasPrefix(text, "/*") {
		return len(rustOther.FindString(text))
	}
	depth := 0 // these comments nest
	for i := 0; i+1 < len(text); i++ {
		switch text[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			if depth, i = depth-1, i+1; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

// The block that holds an item.
type rustBlock int

const (
	rustModule rustBlock = iota
	rustTrait
	rustInherentImpl
	rustTraitImpl
)

// rustDeclarations returns the functions of modules, traits and impl blocks, but none inside a macro or a function.
func rustDeclarations(path, text string) []declaration {
	tokens := rustTokens(text)
	var found []declaration
	var visit func(from, to int, block rustBlock)
	visit = func(from, to int, block rustBlock) {
		// The item so far: its first token, and those outside brackets and attributes.
		first, words, isTest := from, []string(nil), false
		for i := from; i < to; i++ {
			token := tokens[i]
			last := max(i, token.closer)
			if token.text == "[" && i > 0 && tokens[i-1].text == "#" {
				isTest = isTest || tokens[last-1].text == "test" || tokens[last-1].text == "bench"
			}
			isInnerAttribute := token.text == "[" && slices.Equal(words, []string{"#", "!"})
			if token.text != ";" && token.text != "{" && !isInnerAttribute {
				words = append(words, token.text)
				i = last
				continue
			}
			switch keyword := rustKeyword(words); {
			case keyword == "fn" && !isTest:
				if d, ok := rustFunction(tokens, first, last, block); ok {
					d.Path = path
					found = append(found, d)
				}
			case keyword == "mod":
				visit(i+1, last, rustModule)
			case keyword == "trait":
				visit(i+1, last, rustTrait)
			case keyword == "impl" && slices.Contains(words, "for"):
				visit(i+1, last, rustTraitImpl)
			case keyword == "impl":
				visit(i+1, last, rustInherentImpl)
			}
			i, first, words, isTest = last, last+1, nil, false
		}
	}
	visit(0, len(tokens), rustModule)
	return found
}

func rustKeyword(words []string) string {
	for _, word := range words {
		// After a colon or an equals sign, fn is a type.
		if slices.Contains([]string{"fn", "mod", "trait", "impl", "struct", "enum", ":", "="}, word) {
			return word
		}
	}
	return ""
}

func rustFunction(tokens []rustToken, first, last int, block rustBlock) (declaration, bool) {
	name := first + 1
	for tokens[name-1].text != "fn" {
		name++
	}
	opening := name
	for generics := 0; opening < last && (generics > 0 || tokens[opening].text != "("); opening++ {
		switch tokens[opening].text {
		case "<":
			generics++
		case ">":
			generics--
		}
	}
	closing := tokens[opening].closer
	if closing == 0 || tokens[name].text == "main" {
		return declaration{}, false
	}
	parameter := edit{tokens[closing].start, tokens[closing].start, "_audit_extra: ()"}
	if before := tokens[closing-1]; before.text != "(" && before.text != "," {
		parameter = edit{before.end(), before.end(), ", " + parameter.Text}
	} else if before.text == "," {
		parameter = edit{before.end(), before.end(), " " + parameter.Text + ","}
	}
	hasSelf := slices.ContainsFunc(tokens[opening:closing], func(t rustToken) bool { return t.text == "self" })
	return declaration{Name: tokens[name].text, Method: hasSelf || block == rustTrait || block == rustTraitImpl, Abstract: block == rustTrait,
		Start: tokens[first].start, End: tokens[last].end(), Names: []int{tokens[name].start}, Parameters: edits{parameter}}, true
}
