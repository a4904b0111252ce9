package directive

import "strings"

// A Shape says whether a line is addressed to a tool, and how far its meaning reaches.
// Each claims more of its surroundings than the one before.
type Shape uint8

// The shapes.
const (
	None    Shape = iota
	Lone          // it has no bearing on the comments below: "{% if a %}", "CHECK: 1"
	Switch        // complete on its line: "eslint-disable", "noqa"
	Heading       // complete too, but read only at the top of a file: "#!/bin/sh"
	Tag           // it may go on in the comments below: "swagger:route", "@jsx"
	Command       // it may go on, and be read only at the top: "-- no-transaction"
	Block         // it opens a text in another language: "/*[clinic input]"
)

// IsComplete reports that prose below the line is no part of it.
func (s Shape) IsComplete() bool { return s == Switch || s == Heading }

// WantsTop reports that it may matter whether this is the first line of a file, or the second.
func (s Shape) WantsTop() bool { return s == Heading || s >= Command }

// Shape judges a line by itself, in any language.
func (l Line) Shape() Shape {
	if l.Body == "" {
		return None
	}
	shape := l.sigilShape()
	if shape == None {
		shape = l.wordShape()
	}
	if shape == None {
		shape = l.innerShape()
	}
	return shape
}

// IsMarkedAnywhere reports a line that is read whatever starts it, so even if it is commented-out code.
func (l Line) IsMarkedAnywhere() bool { return l.innerShape() != None }

func (l Line) innerShape() Shape {
	switch {
	case holdsTemplateTag(l.Body):
		return Lone
	case isModeLine(l.Body):
		return Heading
	case strings.Contains(l.Body, "DO NOT EDIT"), strings.Contains(l.Body, "@generated"):
		return Tag
	case holdsSuppression(l.Body):
		return Switch
	}
	return None
}

// isModeLine finds "-*- coding: utf-8 -*-", but not the pattern "a-*-b-*-c.zip".
func isModeLine(body string) bool {
	before, after, _ := strings.Cut(body, "-*-")
	isInWord := before != "" && isLetter(before[len(before)-1]) && !startsWith(after, " ")
	return !isInWord && strings.Contains(after, "-*-")
}

func shapeIf(condition bool, shape Shape) Shape {
	if condition {
		return shape
	}
	return None
}

// holdsTemplateTag finds the statements of template engines, which know nothing of comments.
// One in the middle of a sentence is taken to be what the sentence is about.
func holdsTemplateTag(body string) bool {
	for at := 0; at+2 < len(body); at++ {
		if isOneOf(body[at], "{<[%") && startsTemplateTag(body[at:], at == 0) {
			isMentioned := IsSentence(body) || strings.Contains(body[:at], "`")
			return at == 0 || endsWith(body, "}>]") || !isMentioned
		}
	}
	return false
}

func startsTemplateTag(text string, startsLine bool) bool {
	inner := strings.TrimLeft(text[2:], "-~+ ")
	switch text[:2] {
	case "{%", "[%": // Jinja and Liquid; Template Toolkit
		return letters(inner) != "" && (startsWith(text[2:], " -+") || controlWords.has(letters(inner)))
	case "<%": // ERB and EJS, but not the format "<%s>"
		return startsWith(text[2:], " =-_@") || controlWords.has(letters(inner))
	case "%{": // Terraform
		return startsWith(text[2:], " ~") && controlWords.has(letters(inner))
	case "<?":
		return strings.HasPrefix(inner, "php ") || strings.HasPrefix(inner, "=")
	case "<#": // FreeMarker and T4
		return controlWords.has(letters(inner)) || startsWith(text[2:], " =@")
	case "{{": // Go and Handlebars. A mere value, as in "Example: {{ .Name }}", stays inside the comment.
		keyword, _ := CutWord(strings.Replace(inner, "}", " ", 1))
		isSection := startsWith(inner, "#/^>") && len(inner) > 1 && inner[1] != '*'
		isStatement := controlWords.has(keyword) || keyword == "range" || keyword == "with" || keyword == "template"
		isFold := text[2] == '{' // {{{ Helpers
		return isSection || isStatement || (startsLine && !isFold && strings.HasSuffix(text, "}}"))
	}
	return false
}

// holdsSuppression finds the words that switch a tool off wherever they stand.
func holdsSuppression(body string) bool {
	for start := 0; start < len(body); start++ {
		word := letters(body[start:])
		start += len(word)
		// Most words fail the first test.
		if len(word) >= len("noqa") && word[0]|0x20 == 'n' && word[1]|0x20 == 'o' {
			// Only clang-tidy's NOLINT is read in the middle of a sentence.
			isMentioned := word == "nolint" && start > len(word) && startsWith(body[start:], " ") && IsSentence(body)
			if suppressions.has(word) || (strings.HasPrefix(strings.ToLower(word), "nolint") && !isMentioned) {
				return true
			}
		}
		switch after := body[start:]; word {
		case "LCOV", "GCOVR", "lgtm", "codeql", "gitleaks", "trufflehog", "allowlist":
			// LCOV_EXCL_LINE, lgtm[rule], gitleaks:allow
			if startsWith(after, "_[:") || strings.HasPrefix(after, " secret") {
				return true
			}
		}
	}
	return false
}

// GovernsNextLine reports whether a directive on its own line may apply to just the line below.
func GovernsNextLine(text string) bool {
	text = strings.ToLower(text)
	for _, word := range []string{"next", "@ts-ignore", "@ts-expect", "fixme", "nosemgrep", "-suppress", "lint:ignore", "lint-ignore ", "// ignore:", "//ignore:", "expect_lint:"} {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// NamesEncoding finds what Python and Ruby take for an encoding at the top of a file, even in a sentence.
func NamesEncoding(comment string) bool {
	_, after, found := strings.Cut(strings.ToLower(comment), "coding")
	return found && strings.HasPrefix(comment, "#") && startsWith(strings.TrimSpace(after), ":=")
}
