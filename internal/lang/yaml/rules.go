package yaml

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	language := &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames[:], Read: read},
		Cuttable: []string{"stream", "mapping", "sequence"},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"scalar":      spellPlainScalar,
			"string":      spellQuotedScalar,
			"string_line": keepMargin,
			"string_word": keepMargin,
			"comment":     syntax.When(mayBeRendered, syntax.Whole),
		},
		Tokens:            map[string]syntax.Rule{kindNames[kindOptional]: syntax.Always(syntax.Drop)},
		Styles:            []string{"quotes", "escapes", "flow or block collections", "trailing commas", "the first ---"},
		Gap:               nameMargin,
		Indented:          []string{"mapping", "sequence"},
		CRLF:              syntax.CRLFIsLF,
		IgnoresBOM:        true,
		KeepsFinalNewline: true,
		Unsafe:            findUnsafe,
		Symbols:           map[string]syntax.SymbolRule{"pair": kit.DeclaresKey},
	}
	language.Directives = directives(language)
	return language
}

// nameMargin notes how much deeper the second line of a block scalar lies than the first. The first
// sets the margin, so its indentation changes the value of every line but its own.
func nameMargin(gap syntax.Gap) string {
	if !gap.Next.Is("string_line", "string_word") || !gap.Prev.Is(kindNames[kindIndicator]) {
		return ""
	}
	margin := 0
	for line := range strings.Lines(gap.Next.Source()[gap.Prev.End()+strings.IndexByte(gap.Text, '\n')+1 : gap.Next.Parent().End()]) {
		text := strings.TrimLeft(line, " ")
		switch indent := len(line) - len(text); {
		case strings.TrimSpace(text) == "":
		case margin == 0:
			margin = indent
		default:
			return kit.NameIf(indent > margin, "above text that is "+strconv.Itoa(indent-margin)+" deeper")
		}
	}
	return ""
}

func findUnsafe(path, source string) (offset int, reason string) {
	if isTemplate(path, source) {
		return 0, kit.TemplatedText
	}
	if isOtherSaltFile(path, source) {
		return 0, "the file is not in YAML"
	}
	return findUnusual(path, source)
}

// isOtherSaltFile finds a state for another renderer, such as "#!py", and a library in Scheme, which has the same extension.
func isOtherSaltFile(path, source string) bool {
	if !kit.IsSaltName(path) {
		return false
	}
	text := strings.TrimSpace(source)
	return kit.HoldsAny(text[:min(len(text), len("#!"))], "#!", "#|", "(", ";")
}

func findUnusual(_, source string) (offset int, reason string) {
	for at := 0; at < len(source); at++ {
		if isCommon := source[at]-' ' <= '~'-' ' || source[at] == '\n'; isCommon {
			continue
		}
		r, size := utf8.DecodeRuneInString(source[at:])
		if isUnusual(r) {
			return at, "unusual character"
		}
		at += size - 1
	}
	return 0, ""
}

// isUnusual holds for the characters at which YAML 1.1 ends a line, and those that no version allows.
func isUnusual(r rune) bool {
	if r <= '~' {
		return r < ' ' && r != '\n' && r != '\t'
	}
	isControl := r < 0xa0
	breaksLine := r == '\u2028' || r == '\u2029'
	isNoCharacter := r >= utf8.RuneError && r <= 0xffff
	return isControl || breaksLine || isNoCharacter || r == '\ufeff'
}

func spellPlainScalar(n syntax.Raw) syntax.Action {
	value := valueOf(n.Text(), 0)
	if !plainIsString(value) || isSubstituted(n) {
		return syntax.Respell(marginOfHole(n) + value)
	}
	return syntax.Action{Op: syntax.OpRespell, Text: value, As: "string"}
}

func spellQuotedScalar(n syntax.Raw) syntax.Action {
	text := n.Text()
	if isSubstituted(n) {
		return syntax.Action{Op: syntax.OpRespell, Text: marginOfHole(n) + text, As: "scalar"}
	}
	return syntax.Respell(valueOf(text[1:len(text)-1], text[0]))
}

// plainIsString reports whether YAML 1.1 and 1.2 both read a plain scalar
// as a string. Whatever resembles a number or a date is taken for one.
func plainIsString(text string) bool {
	if len(text) <= len("false") {
		switch strings.ToLower(text) {
		case "y", "n", "yes", "no", "on", "off", "true", "false", "null", "~", "<<", "=", ".nan", ".inf", "-.inf", "+.inf":
			return false
		}
	}
	// Ruby reads ":name" as a symbol.
	if text[0] == ':' {
		return false
	}
	mayStartNumber := text[0] <= '9' || text[0]|0x20 == 'e' || text[0] == '_'
	if !mayStartNumber {
		return true
	}
	unsigned := strings.ToLower(strings.TrimLeft(text, "+-"))
	alphabet := "0123456789_.,:+-e"
	switch {
	case strings.Count(text, ".") > 1 && strings.Trim(text, "0123456789.") == "": // 1.2.3
		return true
	case strings.HasPrefix(unsigned, "0x"), strings.HasPrefix(unsigned, "0o"), strings.HasPrefix(unsigned, "0b"):
		alphabet += "xoabcdf"
	case strings.Count(text, "-") > 1: // 2001-12-14T21:59:43Z
		alphabet += " tz"
	}
	return strings.Trim(unsigned, alphabet) != ""
}

// valueOf folds the lines of a scalar and undoes the escapes of its quote, if any.
func valueOf(body string, quote byte) string {
	special := "\n"
	switch quote {
	case '"':
		special = "\n\\"
	case '\'':
		special = "\n'"
	}
	if !strings.ContainsAny(body, special) {
		return body
	}
	var value strings.Builder
	for {
		at := strings.IndexAny(body, special)
		if at < 0 {
			return value.String() + body
		}
		text, mark, rest := body[:at], body[at], body[at+1:]
		switch {
		case mark == '\n':
			body = strings.TrimLeft(rest, " \t\n")
			emptyLines := strings.Count(rest[:len(rest)-len(body)], "\n")
			value.WriteString(strings.TrimRight(text, " \t") + cmp.Or(strings.Repeat("\n", emptyLines), " "))
		case mark == '\'':
			value.WriteString(text + "'")
			body = rest[1:]
		case rest[0] == '\n':
			value.WriteString(text)
			body = strings.TrimLeft(rest[1:], " \t")
		default:
			escaped, length := readEscape(rest)
			value.WriteString(text + string(escaped))
			body = rest[length:]
		}
	}
}

// readEscape reads what follows a backslash. The length is 0 if it is no escape.
func readEscape(text string) (value rune, length int) {
	const letters, values = "0abt\tnvfre \"/\\", "\x00\a\b\t\t\n\v\f\r\x1b \"/\\"
	if text == "" {
		return 0, 0
	}
	if i := strings.IndexByte(letters, text[0]); i >= 0 {
		return rune(values[i]), 1
	}
	if i := strings.IndexByte("N_LP", text[0]); i >= 0 {
		return [...]rune{0x85, 0xa0, 0x2028, 0x2029}[i], 1
	}
	if i := strings.IndexByte("xuU", text[0]); i >= 0 {
		length = [...]int{len("xFF"), len("uFFFF"), len("U0010FFFF")}[i]
		if len(text) < length {
			return 0, 0
		}
		code, err := strconv.ParseUint(text[1:length], 16, 31)
		if err == nil && utf8.ValidRune(rune(code)) {
			return rune(code), length
		}
	}
	return 0, 0
}
