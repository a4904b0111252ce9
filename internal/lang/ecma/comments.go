package ecma

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{
			"/// <", "///<", "//#", "//@", "/*!", "/*:", "/* global ", "/*global ", "/* globals ", "/*globals ", "/* exported ", "/*exported ",
			"/* eslint", "/*eslint", "/* jshint", "/*jshint", "/* jslint", "/*jslint", "/* webpack", "/*webpack", "/* turbopack",
			"/* GraphQL */", "/* HTML */", "/* html */", "/* css */", "/* sql */", "// $Flow", "// $Expect", "// #if", "// #el", "// #endif", "/// #",
		},
		Words: []string{"@internal", "@ts-", "@jsx", "@license", "@preserve", "@ngInject", "__PURE__", "__NO_SIDE_EFFECTS__", "falls through", "fallthrough", "fall through"},
	}
}

// A jsdoc tells the parts of documentation comments that a checker reads from their prose.
type jsdoc struct {
	language *syntax.Language
	// typed says that the types in comments are the program's types.
	typed bool
}

func (d jsdoc) code(group syntax.Group) (code []syntax.Extent, decided bool) {
	for _, comment := range group.Comments {
		text := comment.Text()
		if !strings.HasPrefix(text, "/**") {
			if d.language.HasDirective(syntax.Group{Comments: []syntax.Raw{comment}}) {
				return nil, false
			}
			continue
		}
		if d.addressesOtherTool(text) {
			return nil, false
		}
		for at := 0; at < len(text); at++ {
			if text[at] == '@' && strings.IndexByte(" \t\n*", text[at-1]) >= 0 {
				size := d.codeLength(strings.TrimSuffix(text[at:], "*/"))
				code = jsdocAppendLines(code, text[at:at+size], comment.Start()+at)
				at += size
			}
		}
	}
	return code, true
}

func (d jsdoc) addressesOtherTool(comment string) bool {
	inTag, inFence := false, false
	for line := range strings.Lines(comment) {
		body := strings.TrimLeft(line, "/* \t")
		tag := jsdocTag(body)
		if strings.HasPrefix(body, "```") {
			inFence = !inFence
		} else if tag != "" {
			inTag = tag == "example" || jsdocRoleOf(tag) != jsdocOther
		}
		if jsdocRoleOf(tag) != jsdocOther {
			line = body[1+len(tag):]
			if !strings.Contains(line, "@") {
				continue
			}
		}
		if (!inTag && !inFence || strings.Contains(line, "@")) && d.language.IsDirectiveLine(line) {
			return true
		}
	}
	return false
}

// jsdocTag is the name of the tag that starts the text, if any.
func jsdocTag(text string) string {
	if !strings.HasPrefix(text, "@") {
		return ""
	}
	end := 1
	for end < len(text) && (syntax.IsWordByte(text[end]) || text[end] == '-') {
		end++
	}
	return text[1:end]
}

// A jsdocRole says what a checker reads after a tag.
type jsdocRole uint8

const (
	jsdocOther       jsdocRole = iota
	jsdocFlag                  // the tag alone, in TypeScript too
	jsdocType                  // a type in braces
	jsdocTypeAndName           // and then a name
	jsdocAll                   // everything up to the next tag
)

func jsdocRoleOf(tag string) jsdocRole {
	switch tag {
	case "deprecated", "private", "protected", "public", "readonly", "override", "experimental", "alpha", "beta":
		return jsdocFlag
	case "returns", "return", "throws", "exception", "yields", "constructor", "class", "overload":
		return jsdocType
	case "param", "arg", "argument", "property", "prop", "typedef", "callback":
		return jsdocTypeAndName
	case "type", "satisfies", "this", "enum", "extends", "augments", "implements", "template", "import":
		return jsdocAll
	}
	return jsdocOther
}

// codeLength says how much of the text, which starts with a tag, a checker reads.
func (d jsdoc) codeLength(text string) int {
	tag := jsdocTag(text)
	role, end := jsdocRoleOf(tag), 1+len(tag)
	switch {
	case role == jsdocFlag:
		return end
	case role == jsdocOther || !d.typed:
		return 0
	}
	skip := func(blanks string) int { return len(text) - len(strings.TrimLeft(text[end:], blanks)) }
	takeType := func() bool {
		start := skip(" \t\n*")
		if !strings.HasPrefix(text[start:], "{") || strings.HasPrefix(text[start:], "{@") {
			return false
		}
		end = start + jsdocWordLength(text[start:])
		return true
	}
	hasType := takeType()
	switch {
	case role == jsdocAll && (!hasType || tag == "template" || tag == "import"):
		if next := strings.Index(text[end:], "* @"); next >= 0 {
			return end + next
		}
		return len(text)
	case role == jsdocTypeAndName:
		end = skip(" \t\n*")
		end += jsdocWordLength(text[end:])
		hasType = hasType || takeType()
	}
	if !hasType && tag != "typedef" && tag != "callback" && tag != "constructor" && tag != "class" && tag != "overload" {
		return 0
	}
	return end
}

// jsdocWordLength measures up to the first blank outside brackets and quotes.
func jsdocWordLength(text string) int {
	depth, quote := 0, byte(0)
	for i := range len(text) {
		switch c := text[i]; {
		case quote != 0:
			if c == quote && text[i-1] != '\\' {
				quote = 0
			}
		case depth > 0 && (c == '"' || c == '\'' || c == '`'):
			quote = c
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			if depth--; depth == 0 && c == '}' {
				return i + 1
			}
		case depth <= 0 && (c == ' ' || c == '\t' || c == '\n' || c == '@'):
			return i
		}
	}
	return len(text)
}

// jsdocAppendLines adds each line of the text, which is at an offset, without its margin.
func jsdocAppendLines(code []syntax.Extent, text string, offset int) []syntax.Extent {
	for line := range strings.Lines(text) {
		body := strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(line, " \t"), "*"), " \t")
		start := offset + len(line) - len(body)
		if body = strings.TrimRight(body, " \t\n"); body != "" {
			code = append(code, syntax.Extent{Start: start, End: start + len(body)})
		}
		offset += len(line)
	}
	return code
}
