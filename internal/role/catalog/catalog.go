// Package catalog tells whether a change to a file of translated messages touched nothing but strings.
//
// One pass over each side sorts its text into strings and the rest. No tree is built. A file
// with anything that a reader here does not know for certain counts as changed in other ways.
package catalog

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/linediff"
)

// OnlyStringsDiffer reports whether two versions of a file with this extension differ
// only in plain strings, in entries and groups of them, in comments and in layout.
func OnlyStringsDiffer(ext, before, after string) bool {
	old, oldOK := read(ext, before)
	now, nowOK := read(ext, after)
	if !oldOK || !nowOK || !slices.Equal(old.frame, now.frame) || !slices.Equal(old.code, now.code) {
		return false
	}
	changed := changedKeys(old.entries, now.entries)
	isChanged := func(key string) bool { return changed[key] }
	was, is := summarise(old.entries, isChanged), summarise(now.entries, isChanged)
	for key, isGroup := range is.isGroup {
		if wasGroup, existed := was.isGroup[key]; existed && wasGroup != isGroup {
			return false
		}
	}
	for markup := range is.active {
		if !was.active[markup] {
			return false
		}
	}
	return true
}

// OnlyStrings reports whether a whole file holds nothing but plain strings.
func OnlyStrings(ext, text string) bool {
	c, ok := read(ext, text)
	return ok && len(c.code) == 0 && len(summarise(c.entries, func(string) bool { return true }).active) == 0
}

// changedKeys spares the search for markup, which is slow, most of a catalog's strings.
func changedKeys(old, now []entry) map[string]bool {
	keys := map[string]bool{}
	for _, block := range linediff.Values(old, now).Blocks {
		for _, e := range slices.Concat(old[block.OldStart:block.OldEnd], now[block.NewStart:block.NewEnd]) {
			keys[e.key] = true
		}
	}
	return keys
}

// A summary is what is left of some entries without their plain text.
type summary struct {
	// active is the markup in strings that could run a script.
	active map[piece]bool
	// isGroup tells the keys of groups from those of strings.
	isGroup map[string]bool
}

func summarise(entries []entry, counts func(key string) bool) summary {
	s := summary{active: map[piece]bool{}, isGroup: map[string]bool{}}
	for _, e := range entries {
		if !counts(e.key) {
			continue
		}
		if s.isGroup[e.key] = e.isGroup; e.isGroup {
			continue
		}
		for _, markup := range slices.Concat(activeMarkup(e.key), activeMarkup(e.text)) {
			s.active[piece{e.key, markup}] = true
		}
	}
	return s
}

// maxKeyBytes bounds the keys, which grow with the nesting, and so the time and the stack.
const maxKeyBytes = 2 << 10

// A catalog is a file without its comments and layout.
type catalog struct {
	// frame is what any file of the format has around its entries, such as "export default".
	frame []string
	// code is all else that is no string.
	code    []piece
	entries []entry
}

// An entry is a string, or the start of a group of entries.
type entry struct {
	piece
	isGroup bool
}

// A piece is some text, with the key of its entry and of the groups around that.
type piece struct{ key, text string }

func read(ext, text string) (c *catalog, ok bool) {
	const minBytesPerEntry = 32 // A guess, which keeps blank lines from taking room.
	c = &catalog{entries: make([]entry, 0, min(strings.Count(text, "\n"), len(text)/minBytesPerEntry))}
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
	c.entries = append(c.entries, entry{piece: piece{key, text}})
}

func (c *catalog) addGroup(key string) {
	c.entries = append(c.entries, entry{piece: piece{key: key}, isGroup: true})
}

func (c *catalog) addCode(key, text string) { c.code = append(c.code, piece{key, text}) }

func childKey(group, name string) string { return group + "\x00" + name }
