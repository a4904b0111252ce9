package references

import (
	"slices"
	"strings"
	"unicode"

	"github.com/siftdiff/siftdiff/internal/words"
)

// These guess from one line, in any language. They choose what to parse, and stand in where nothing can be.

// maxCodeLineBytes is longer than any line that a person wrote.
const maxCodeLineBytes = 2000

// seemsCode is false in a line's comment, and in a plain string.
func seemsCode(line string, offset int) bool {
	before := strings.TrimLeft(line[:offset], " \t")
	startsComment := slices.ContainsFunc([]string{"//", "/*", "* ", "# ", "-- ", "<!--"}, func(mark string) bool { return strings.HasPrefix(before, mark) })
	if len(line) > maxCodeLineBytes || startsComment || strings.Contains(before, " // ") {
		return false
	}
	quote := strings.LastIndexByte(before, '"')
	inString := strings.Count(before, `"`)%2 == 1
	isAttribute := quote > 1 && before[quote-1] == '=' && before[quote-2] != ' ' // <a @click="f()">
	return !inString || isAttribute || strings.ContainsAny(before[quote:], "{$")
}

// hasSeveralWords reports "parseInvoice" and "parse_invoice".
func hasSeveralWords(name string) bool {
	rest := strings.Trim(name, "_")
	return strings.Contains(rest, "_") || strings.LastIndexFunc(rest, unicode.IsUpper) > 0
}

// lastWord is the word with which a text ends, if it does.
func lastWord(text string) string {
	start := len(text)
	for start > 0 && words.IsPart(text[start-1]) {
		start--
	}
	return text[start:]
}

var wordsBeforeCalls = []string{"return", "await", "new", "throw", "yield", "else", "if", "in", "not", "and", "or", "go", "defer", "case", "assert", "import", "raise", "with"}

// seemsDeclared reports "def f", "int *f(", "func (a A) f(", "f(a) {" and "f = (".
func seemsDeclared(before, after string) bool {
	before, after = strings.TrimSpace(before), strings.TrimSpace(after)
	switch previous := lastWord(strings.TrimRight(before, "*&[]?> ")); {
	case before == "":
		opensBody := strings.HasSuffix(after, "{") && !strings.Contains(after, "=>")
		return opensBody || after == "(" || strings.HasPrefix(after, "= ") || strings.Contains(after, "): ")
	case strings.HasPrefix(before, "func (") && strings.HasSuffix(before, ")"):
		return true
	case strings.HasSuffix(before, "."): // fun A.f(), function M.f(), def self.f and exports.f =
		hasKeyword := words.Has(before, "fun") || words.Has(before, "function") || words.Has(before, "def")
		return !strings.Contains(before, "(") && (hasKeyword || strings.HasPrefix(after, "= "))
	default:
		return previous != "" && !slices.Contains(wordsBeforeCalls, previous)
	}
}

var (
	typeWords        = []string{"class", "interface", "type", "typealias", "struct", "object", "trait", "enum", "record", "protocol", "module"}
	inheritanceWords = append([]string{"extends", "implements", "impl", "for", "extension", "include", "extend", "prepend", "with"}, typeWords...)
)

// seemsInherited reports a type's name in the head of another, or alone on its line as where Go embeds it.
func seemsInherited(before, after string) bool {
	if slices.ContainsFunc(inheritanceWords, func(word string) bool { return words.Has(before, word) }) {
		return true
	}
	after, _, _ = strings.Cut(after, "//")
	standsAlone := !strings.ContainsAny(strings.TrimLeft(before, " \t:,|&)*"), " (") && !strings.ContainsAny(strings.TrimRight(after, " \t\r{,;()"), ".(= ")
	isIndented := strings.IndexAny(before, " \t") == 0
	isAlias := !isIndented && strings.Contains(before, " = ") // A = Union[B, C]
	return standsAlone || isAlias || strings.TrimSpace(before) == "use"
}
