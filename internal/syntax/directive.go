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
	if hasMachineShape(body) || hasSuppression(body) {
		return true
	}
	isModeLine := strings.Contains(line, "-*-") // -*- coding: utf-8 -*-
	return isModeLine || strings.Contains(line, "DO NOT EDIT") || strings.Contains(line, "@generated")
}

// hasMachineShape looks at how a comment's text begins.
func hasMachineShape(body string) bool {
	first, rest := cutWord(body)
	second, rest := cutWord(rest)
	if len(first) < 2 {
		return false
	}
	name := first[:nameLength(first)]
	afterName := first[len(name):]
	switch {
	case first[0] == '@': // @jsx h
		return isPragma(first)
	case first[0] == '+': // +kubebuilder:object:root=true
		return isLetter(first[1])
	case first[0] == '$': // $FlowFixMe or $Id$, but not "$HOME is unset"
		return isLetter(first[1]) && (second == "" || strings.HasSuffix(first, "$"))
	case strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__"): // __PURE__, but not __init__
		return name == strings.ToUpper(name) && strings.Trim(name, "_") != ""
	case name == "" || !isLetter(name[0]) || isRemark(name): // TODO: later
		return false
	case afterName == ":":
		return isToolLabel(name, second, rest)
	case len(afterName) > 1 && (afterName[0] == ':' || afterName[0] == '='): // go:embed, key=value
		isAddress := strings.HasPrefix(afterName, "://") // https://example.com
		isPath := strings.HasPrefix(afterName, "::")     // std::vector
		isOperator := afterName[1] == '='                // a==b, a:=b
		return !isAddress && !isPath && !isOperator
	case isHyphenatedSwitch(name):
		return true
	}
	return afterName == "" && isToolCommand(name, second, rest)
}

// isToolLabel tells "tool: verb" from a sentence that follows a label.
func isToolLabel(name, second, rest string) bool {
	if isKnownTool(name) { // pylint: anything at all
		return true
	}
	if isCapitalised := name[0] < 'a'; isCapitalised { // Deprecated: slow
		return false
	}
	third, more := cutWord(rest)
	isOneWord := second != "" && third == ""                 // type: ignore
	isSwitchAndRule := more == "" && isSwitch(second)        // tool: disable rule
	return isOneWord || isSwitchAndRule || isSetting(second) // tool: level=2 and more
}

// isHyphenatedSwitch finds "eslint-disable-line", but not "force-enable" or "trade-off".
func isHyphenatedSwitch(name string) bool {
	tool, verbs, isHyphenated := strings.Cut(name, "-")
	if !isHyphenated || len(tool) <= 2 || isWordPrefix(tool) {
		return false
	}
	for verb := range strings.SplitSeq(verbs, "-") {
		if isSwitch(verb) && verb != "on" && verb != "off" {
			return true
		}
	}
	return false
}

// isToolCommand finds a name and an order, with only a space between them.
func isToolCommand(name, second, rest string) bool {
	isToolLike := isKnownTool(name) || strings.ContainsAny(name, "-0123456789") || strings.HasSuffix(name, "lint")
	if isToolLike { // clang-format off, shellcheck source=lib.sh
		return isSwitch(second) || isSetting(second)
	}
	return rest == "" && isSetting(second) // "tool level=2", but not "with level=2 it fails"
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

// isSetting finds "key=value".
func isSetting(word string) bool {
	n := nameLength(word)
	return n > 0 && n+1 < len(word) && word[n] == '=' && word[n+1] != '='
}

// isSwitch finds a word that turns a check on or off, as in "disable=rule" or "ignore[rule]".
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
		word, after := body[start:end], body[end:]
		if isNoWord(word) {
			return true
		}
		switch word {
		case "LCOV", "GCOVR", "lgtm", "codeql", "gitleaks", "trufflehog", "allowlist":
			// LCOV_EXCL_LINE, lgtm[rule], gitleaks:allow
			takesArgument := after != "" && strings.IndexByte("_[:", after[0]) >= 0
			if takesArgument || strings.HasPrefix(after, " secret") {
				return true
			}
		}
		start = end
	}
	return false
}

// isNoWord finds "noqa", "NOLINTNEXTLINE" and their like.
func isNoWord(word string) bool {
	// Most words fail this test, which spares them a copy in lower case.
	if len(word) < len("noqa") || word[0]|0x20 != 'n' || word[1]|0x20 != 'o' {
		return false
	}
	word = strings.ToLower(word)
	switch word {
	case "noqa", "nosec", "nosonar", "nopmd", "nosemgrep", "nosem", "noinspection", "nocov", "nocover", "nodoc":
		return true
	}
	return strings.HasPrefix(word, "nolint")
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
	const (
		controlZ, nextLine                = 0x1a, 0x85
		lineSeparator, paragraphSeparator = 0x2028, 0x2029
		firstSelector, lastSelector       = 0xe0100, 0xe01ef // the variation selectors that emoji do not use
	)
	for i, r := range text {
		switch {
		case r >= ' ' && r <= '~', r == '\n', r == '\t', r == '\r' && strings.HasPrefix(text[i:], "\r\n"):
		case r == '\r', r == 0, r == controlZ, r == nextLine, r == lineSeparator, r == paragraphSeparator:
			return hidden{invisible: true, breaksLine: true}
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point), r >= firstSelector && r <= lastSelector:
			found.invisible = true
		}
	}
	return found
}
