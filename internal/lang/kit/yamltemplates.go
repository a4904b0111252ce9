package kit

import (
	"path"
	"strings"
)

// IsYAMLName reports whether a file's extension is YAML's own.
func IsYAMLName(file string) bool {
	return Lists(".yaml .yml", strings.ToLower(path.Ext(file)))
}

// IsSaltName reports whether a file is named like a state of Salt's, which goes through Jinja before it is read as YAML.
func IsSaltName(file string) bool { return strings.EqualFold(path.Ext(file), ".sls") }

// IsUnder reports whether one of the folders, which are separated by spaces, is on a file's path.
func IsUnder(file, folders string) bool {
	for folder := range strings.SplitSeq(path.Dir(strings.ReplaceAll(file, `\`, "/")), "/") {
		if Lists(folders, folder) {
			return true
		}
	}
	return false
}

// HasJinjaMark reports whether a text holds what would open a tag of Jinja's. The shell's ${#list} does not count.
func HasJinjaMark(text string) bool {
	for at := 0; ; at++ {
		skip := strings.IndexByte(text[at:], '{')
		if at += skip; skip < 0 || at+1 == len(text) {
			return false
		}
		isShellLength := text[at+1] == '#' && strings.HasSuffix(text[:at], "$")
		if IsOneOf(text[at+1], "{%#") && !isShellLength {
			return true
		}
	}
}

// HasTagOutsideScalars reports whether a tag starts a key, an item or a value. Such a text
// is no YAML before it is rendered. A tag inside a scalar may just as well be data.
func HasTagOutsideScalars(source string) bool {
	const nothing = -1
	// A line that is deeper than scalarOwner goes on with a scalar. The key or dash at emptyOwner awaits its value.
	scalarOwner, emptyOwner := nothing, nothing
	for line := range strings.Lines(strings.TrimPrefix(source, "\ufeff")) {
		text := strings.TrimLeft(line, " ")
		indent := len(line) - len(text)
		if scalarOwner != nothing && indent > scalarOwner {
			continue
		}
		if text = strings.TrimRight(text, " \r\n"); text == "" || text[0] == '#' {
			continue
		}
		for text == "-" || strings.HasPrefix(text, "- ") {
			rest := strings.TrimLeft(text[1:], " ")
			emptyOwner, indent, text = indent, indent+len(text)-len(rest), rest
		}
		if startsWithTag(text) {
			return true
		}
		if _, value, isPair := strings.Cut(text+" ", ": "); isPair && !IsQuote(text[0]) {
			emptyOwner, text = indent, strings.TrimSpace(value)
		}
		if startsWithTag(text) {
			return true
		}
		scalarOwner = nothing
		if text != "" && text[0] != '#' {
			scalarOwner = emptyOwner
		}
	}
	return false
}

func startsWithTag(text string) bool {
	return len(text) > 1 && text[0] == '{' && IsOneOf(text[1], "{%#")
}
