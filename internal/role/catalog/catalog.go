// Package catalog tells whether a change to a file of translated messages touched nothing but strings.
//
// One pass over each side sorts its text into strings and the rest. No tree is built. A file
// with anything that a reader here does not know for certain counts as changed in other ways.
package catalog

import (
	"slices"
	"strings"
)

// OnlyStringsDiffer reports whether two versions of a file with this extension differ
// only in plain strings, in entries and groups of them, in comments and in layout.
func OnlyStringsDiffer(ext, before, after string) bool {
	old, oldOK := read(ext, before)
	now, nowOK := read(ext, after)
	if !oldOK || !nowOK || !slices.Equal(old.frame, now.frame) || !slices.Equal(old.code, now.code) {
		return false
	}
	for key, isGroup := range now.isGroup {
		if wasGroup, existed := old.isGroup[key]; existed && wasGroup != isGroup {
			return false
		}
	}
	for markup := range now.active {
		if !old.active[markup] {
			return false
		}
	}
	return true
}

// OnlyStrings reports whether a whole file holds nothing but plain strings.
func OnlyStrings(ext, text string) bool {
	c, ok := read(ext, text)
	return ok && len(c.code) == 0 && len(c.active) == 0
}

// maxKeyBytes bounds the keys, which grow with the nesting, and so the time and the stack.
const maxKeyBytes = 2 << 10

// A catalog is what is left of a file without its plain strings.
type catalog struct {
	// frame is what any file of the format has around its entries, such as "export default".
	frame []string
	// code is all else that is no string.
	code []piece
	// active is the markup in strings that could run a script.
	active map[piece]bool
	// isGroup tells the keys of groups from those of strings.
	isGroup map[string]bool
}

// A piece is some text, with the key of its entry and of the groups around that.
type piece struct{ key, text string }

func read(ext, text string) (c *catalog, ok bool) {
	c = &catalog{active: map[piece]bool{}, isGroup: map[string]bool{}}
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	// Languages disagree on whether these end a line, and so a comment.
	for _, lineBreak := range [...]string{"\r", "\u0085", "\u2028", "\u2029"} {
		if strings.Contains(text, lineBreak) {
			return c, false
		}
	}
	isXML := strings.HasPrefix(text, "<?xml") // Qt's translations end in ".ts" too.
	switch ext {
	case "json", "jsonc", "json5", "arb":
		ok = c.readLiteral(text, json)
	case "js", "mjs", "cjs", "ts":
		ok = (isXML && c.readXML(text)) || (!isXML && c.readLiteral(text, javaScript))
	case "php":
		ok = c.readLiteral(text, php)
	case "strings":
		ok = c.readAppleStrings(text)
	case "yml", "yaml":
		ok = c.readYAML(text)
	case "po":
		ok = c.readPO(text)
	case "properties", "ini":
		ok = c.readProperties(text)
	case "xml", "resx", "resw", "xlf", "xliff", "stringsdict":
		ok = c.readXML(text)
	}
	return c, ok
}

// addString takes a string as it is written, with its escapes.
func (c *catalog) addString(key, text string) {
	c.isGroup[key] = false
	for _, markup := range slices.Concat(activeMarkup(key), activeMarkup(text)) {
		c.active[piece{key, markup}] = true
	}
}

func (c *catalog) addGroup(key string) { c.isGroup[key] = true }

func (c *catalog) addCode(key, text string) { c.code = append(c.code, piece{key, text}) }

func childKey(group, name string) string { return group + "\x00" + name }
