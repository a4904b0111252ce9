package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// HasDirective reports whether any line of the group is addressed to a tool.
func (l *Language) HasDirective(group Group) bool {
	for _, comment := range group.Comments {
		text := comment.Text()
		if comment.Start() == 0 && strings.HasPrefix(text, "#!") {
			return true
		}
		for line := range strings.Lines(text) {
			if l.IsDirectiveLine(line) {
				return true
			}
		}
	}
	return false
}

// IsDirectiveLine reports whether one line of a comment is addressed to a tool.
// No list of tools is complete, so it also goes by the line's shape.
func (l *Language) IsDirectiveLine(line string) bool {
	line = strings.TrimSpace(line)
	for _, prefix := range l.Directives.Prefixes {
		if strings.HasPrefix(line, prefix) {
			return true
		}
	}
	for _, word := range l.Directives.Words {
		if strings.Contains(line, word) {
			return true
		}
	}
	body := strings.TrimSuffix(strings.TrimSuffix(line, "*/"), "-->")
	body = strings.TrimLeft(strings.TrimPrefix(body, "<!"), "/*#!-; \t")
	return hasMachineShape(body) || hasSuppression(body) || strings.Contains(line, "-*-") ||
		strings.Contains(line, "DO NOT EDIT") || strings.Contains(line, "@generated")
}

// hasMachineShape looks at how a comment's text begins.
func hasMachineShape(body string) bool {
	first, rest := cutWord(body)
	second, rest := cutWord(rest)
	if len(first) < 2 {
		return false
	}
	name := first[:nameLength(first)]
	after := first[len(name):]
	switch {
	case first[0] == '@':
		return isPragma(first)
	case first[0] == '+' || first[0] == '$':
		return isLetter(first[1]) && (second == "" || first[0] == '+' || strings.HasSuffix(first, "$"))
	case strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__"):
		return name == strings.ToUpper(name) && len(strings.Trim(name, "_")) > 0
	case name == "" || !isLetter(name[0]) || isRemark(name):
		return false
	case after == ":":
		// "tool: verb", but not a sentence that follows a label.
		third, more := cutWord(rest)
		terse := second != "" && (third == "" || more == "" && isSwitch(second))
		return isKnownTool(name) || name[0] >= 'a' && (terse || isSetting(second))
	case len(after) > 1 && (after[0] == ':' || after[0] == '='):
		return !strings.HasPrefix(after, "://") && !strings.HasPrefix(after, "::") && after[1] != '='
	}
	if tool, verbs, hyphenated := strings.Cut(name, "-"); hyphenated && len(tool) > 2 && !isWordPrefix(tool) {
		for verb := range strings.SplitSeq(verbs, "-") {
			if isSwitch(verb) && verb != "on" && verb != "off" {
				return true
			}
		}
	}
	toolLike := isKnownTool(name) || strings.ContainsAny(name, "-0123456789") || strings.HasSuffix(name, "lint")
	return after == "" && (toolLike && isSwitch(second) || isSetting(second) && (toolLike || rest == ""))
}

func cutWord(text string) (word, rest string) {
	end := strings.IndexAny(text, " \t")
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimLeft(text[end:], " \t")
}

func nameLength(word string) int {
	n := 0
	for n < len(word) && word[n] < utf8.RuneSelf && (IsWordByte(word[n]) || word[n] == '-' || word[n] == '.') {
		n++
	}
	return n
}

func isSetting(word string) bool {
	n := nameLength(word)
	return n > 0 && n+1 < len(word) && word[n] == '=' && word[n+1] != '='
}

func isSwitch(word string) bool {
	if end := strings.IndexAny(word, "-=:[("); end > 0 {
		word = word[:end]
	}
	switch strings.ToLower(word) {
	case "disable", "enable", "ignore", "skip", "off", "on", "restore", "suppress", "allow", "expect", "nocheck", "exclude", "no":
		return true
	}
	return false
}

// isWordPrefix tells "force-enable" in prose from "eslint-enable".
func isWordPrefix(word string) bool {
	return word == "force" || word == "auto" || word == "non" || word == "pre" || word == "self"
}

// isRemark knows the labels that people write for each other.
func isRemark(name string) bool {
	switch strings.ToLower(name) {
	case "todo", "fixme", "note", "notes", "xxx", "hack", "bug", "see", "nb", "warning", "example", "examples", "e.g.", "i.e.",
		"eg", "ie", "ref", "source", "author", "usage", "default", "returns", "or", "from":
		return true
	}
	return false
}

func isKnownTool(name string) bool {
	switch strings.ToLower(name) {
	case "pragma", "vim", "vi", "istanbul", "c8", "v8", "jscs", "jshint", "eslint", "tslint", "prettier", "biome", "deno", "coverage",
		"pylint", "mypy", "pyright", "pyre", "pytype", "ruff", "flake8", "isort", "fmt", "yapf", "cython", "rubocop", "shellcheck",
		"resharper", "checkstyle", "spotless", "phpcs", "luacheck", "hadolint", "renovate", "cspell", "codespell", "iwyu",
		"swiftlint", "scalafmt", "scalastyle", "sqlfluff", "yaml-language-server", "lint":
		return true
	}
	return false
}

// isPragma tells "@jsx" from documentation tags, which only people read.
func isPragma(word string) bool {
	switch name := strings.TrimRight(word[1:1+nameLength(word[1:])], "."); name {
	case "", "param", "return", "returns", "throws", "throw", "exception", "see", "since", "author", "version", "example", "description",
		"desc", "summary", "remarks", "note", "todo", "link", "linkplain", "code", "literal", "inheritDoc", "inheritdoc", "brief", "details",
		"tparam", "typeParam", "retval", "file", "fileoverview", "copyright", "date", "default", "defaultValue", "yields", "property", "prop",
		"arg", "argument", "warning", "apiNote", "implNote", "implSpec", "module", "category", "receiver", "constructor", "raise", "sa", "pre", "post":
		return false
	}
	return true
}

// hasSuppression finds the words that switch a tool off wherever they stand.
func hasSuppression(body string) bool {
	for start := 0; start < len(body); start++ {
		end := start
		for end < len(body) && isLetter(body[end]) {
			end++
		}
		if end-start >= 4 && body[start]|0x20 == 'n' && body[start+1]|0x20 == 'o' {
			switch word := strings.ToLower(body[start:end]); word {
			case "noqa", "nosec", "nosonar", "nopmd", "nosemgrep", "nosem", "noinspection", "nocov", "nocover", "nodoc":
				return true
			default:
				if strings.HasPrefix(word, "nolint") {
					return true
				}
			}
		}
		switch body[start:end] {
		case "LCOV", "GCOVR", "lgtm", "codeql", "gitleaks", "trufflehog", "allowlist":
			if end < len(body) && strings.IndexByte("_[:", body[end]) >= 0 || strings.HasPrefix(body[end:], " secret") {
				return true
			}
		}
		start = end
	}
	return false
}

// governsNextLine reports whether a directive on its own line may apply to just the line below.
func governsNextLine(text string) bool {
	text = strings.ToLower(text)
	for _, word := range []string{"next", "@ts-ignore", "@ts-expect", "fixme", "nosemgrep", "-suppress", "lint:ignore", "lint-ignore "} {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

type hidden struct {
	invisible  bool // a reader cannot see all of the text
	breaksLine bool // some compiler would end the line here
}

func hiddenCharacters(text string) (found hidden) {
	for i, r := range text {
		switch {
		case r >= ' ' && r < 0x7f, r == '\n', r == '\t', r == '\r' && strings.HasPrefix(text[i:], "\r\n"):
		case r == '\r', r == 0, r == 0x1a, r == 0x85, r == 0x2028, r == 0x2029:
			return hidden{true, true}
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point), r >= 0xe0100 && r <= 0xe01ef:
			found.invisible = true
		}
	}
	return found
}
