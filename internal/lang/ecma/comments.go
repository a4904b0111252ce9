package ecma

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{
			"/// <", "///<", "//#", "//@", "/*!", "/*:", "/* global ", "/*global ", "/* globals ", "/*globals ", "/* exported ", "/*exported ",
			"/* eslint", "/*eslint", "/* jshint", "/*jshint", "/* jslint", "/*jslint", "/* webpack", "/*webpack", "/* turbopack",
			"/* GraphQL */", "/* HTML */", "/* html */", "/* css */", "/* sql */", "// $Flow", "// $Expect", "// #if", "// #el", "// #endif", "/// #if", "/// #el", "/// #endif",
			"/* IFDEBUG", "/* flow-include", "/* i18n */", "/*i18n*/", "/* IFTRUE_",
		},
		IsRead:  saysFallThrough,
		IsCode:  isDecoratorLine,
		Readers: []string{`"tsoa"`, `'tsoa'`, "@tsoa/", "fourslash", "multiline(function", "*/}).toString()", "*/}.toString()"},
		Words:   []string{"@internal", "@ts-", "@jsx", "@license", "@preserve", "@ngInject", "__PURE__", "__NO_SIDE_EFFECTS__"},
	}
}

// saysFallThrough finds ESLint's remark, unless it lies deep in a sentence.
func saysFallThrough(line directive.Line) bool {
	const maxLead = len("intentionally, it ")
	return kit.HoldsAny(line.Body[:min(len(line.Body), maxLead+len("falls through"))], "falls through", "fallthrough", "fall through")
}

// tagsTemplate finds the name by which a plugin picks a template to compile: /* glsl */ `…`
func tagsTemplate(group syntax.Group) bool {
	if !strings.HasPrefix(group.Next.Text(), "`") {
		return false
	}
	line := directive.Split(group.Text())
	return line.Mark == "/*" && line.Body != "" && directive.Name(line.Body) == line.Body
}

// isDecoratorLine finds "// @Input()", but not a bundler's "// @include('a.js')".
func isDecoratorLine(line directive.Line) bool {
	return kit.IsAnnotationLine(line) && line.Body[1] < 'a'
}

// A jsdoc tells the parts of documentation comments that a checker reads from their prose.
type jsdoc struct {
	language *syntax.Language
	// typed says that the types in comments are the program's types.
	typed bool
}

// code picks the parts of a group that a checker reads. It leaves a group with any other directive undecided.
func (d jsdoc) code(group syntax.Group) (code []syntax.Extent, decided bool) {
	fallsThrough := group.Next.Is("case", "default") && kit.SaysFallThrough(group.Text())
	if fallsThrough || tagsTemplate(group) {
		return []syntax.Extent{group.Extent()}, true
	}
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
			startsTag := text[at] == '@' && strings.IndexByte(" \t\n*", text[at-1]) >= 0 // not a@b.c or {@link a}
			if startsTag {
				size := d.codeLength(strings.TrimSuffix(text[at:], "*/"))
				code = jsdocAppendLines(code, text[at:at+size], comment.Start()+at)
				at += size
			}
		}
	}
	return code, true
}

// addressesOtherTool finds a directive such as "@jsx h". In a code sample or below
// a known tag, only a line with a further "@" can be one.
func (d jsdoc) addressesOtherTool(comment string) bool {
	inTag, inFence := false, false
	for line := range strings.Lines(comment) {
		body := strings.TrimLeft(line, "/* \t")
		tag := jsdocTag(body)
		isKnownTag := jsdocRoleOf(tag) != jsdocOther
		if strings.HasPrefix(body, "```") {
			inFence = !inFence
		} else if tag != "" {
			inTag = isKnownTag || tag == "example"
		}
		if isKnownTag {
			line = body[len("@")+len(tag):]
		}
		isProse := (inTag || inFence) && !strings.Contains(line, "@")
		if !isProse && d.language.IsDirectiveLine(line) {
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
	jsdocValue                 // the rest of the line, which generators of schemas and validators read, in TypeScript too
	jsdocType                  // a type in braces
	jsdocTypeAndName           // and then a name
	jsdocAll                   // everything up to the next tag
)

func jsdocRoleOf(tag string) jsdocRole {
	switch tag {
	case "deprecated", "private", "protected", "public", "readonly", "override", "experimental", "alpha", "beta":
		return jsdocFlag
	case "default", "defaultValue":
		return jsdocValue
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
	role, end := jsdocRoleOf(tag), len("@")+len(tag)
	switch {
	case role == jsdocFlag:
		return end
	case role == jsdocValue:
		line, _, _ := strings.Cut(text, "\n")
		return len(line)
	case role == jsdocOther || !d.typed:
		return 0
	}
	end, hasType := jsdocTypeEnd(text, end)
	switch role {
	case jsdocAll:
		goesOnAfterType := tag == "template" || tag == "import" // @template {string} K, V
		if hasType && !goesOnAfterType {
			return end
		}
		if nextTag := strings.Index(text[end:], "* @"); nextTag >= 0 {
			return end + nextTag
		}
		return len(text)
	case jsdocTypeAndName:
		end = jsdocSkipMargin(text, end)
		end += jsdocWordLength(text[end:])
		if !hasType { // @param name {string}
			end, hasType = jsdocTypeEnd(text, end)
		}
	}
	// Without a type, "@param name" and "@returns" are prose, but these still declare something.
	if hasType || kit.Lists("typedef callback constructor class overload", tag) {
		return end
	}
	return 0
}

// jsdocTypeEnd is the end of the type in braces after an offset, or else that offset.
func jsdocTypeEnd(text string, offset int) (end int, found bool) {
	start := jsdocSkipMargin(text, offset)
	if !strings.HasPrefix(text[start:], "{") || strings.HasPrefix(text[start:], "{@") { // {@link a} is prose.
		return offset, false
	}
	return start + jsdocWordLength(text[start:]), true
}

func jsdocSkipMargin(text string, offset int) int {
	return len(text) - len(strings.TrimLeft(text[offset:], " \t\n*"))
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
			depth--
			if depth == 0 && c == '}' { // A name may touch its type: {string}name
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
		body = strings.TrimRight(body, " \t\n")
		if body != "" {
			code = append(code, syntax.Extent{Start: start, End: start + len(body)})
		}
		offset += len(line)
	}
	return code
}
