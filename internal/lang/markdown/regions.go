//go:build !siftdiff_no_markdown && (!siftdiff_only || siftdiff_markdown)

package markdown

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A regionFinder pairs the openers and closers of other languages, which may lie in different blocks.
type regionFinder struct {
	*document
	openers map[string][]int // by name, innermost last
	regions []syntax.Extent
}

// foreignRegions lists, in order, the text that is no Markdown for some reader: a formula, an expression
// of MDX, a template's tag and what it encloses, or an element such as <pre>. It needs only the marks of blocks.
func (d *document) foreignRegions() []syntax.Extent {
	f := regionFinder{document: d, openers: map[string][]int{}}
	for at := d.frontMatter.end; at < len(d.Source); {
		end := d.LineEnd(at)
		if isCode := d.marks[max(end-1, at)] == kindCodeLine; !isCode {
			f.scanLine(at, end)
		}
		at = end + 1
	}
	return f.regions
}

func (f *regionFinder) scanLine(start, end int) {
	f.scanFence(f.Skip(start, marginBytes), end)
	for at := start; at < end; at++ {
		skip := strings.IndexAny(f.Source[at:end], "`{}<%\\")
		if skip < 0 {
			return
		}
		at += skip
		switch rest := f.Source[at:end]; rest[0] {
		case '`':
			length := strings.IndexByte(rest[1:], '`')
			if length < 0 && (f.isOpen("`") || strings.HasPrefix(f.Source[start:], "export ")) {
				f.toggle("`", at, at+1) // a template literal in MDX
			}
			at += length + 1
		case '{':
			f.scanTemplateTag(at, rest)
			f.open("{", at)
		case '}':
			f.close("{", at+1)
		case '<':
			f.scanElement(at, rest)
		case '%':
			if strings.HasPrefix(rest, "%>") {
				f.close("<%", at+len("%>"))
			}
		case '\\':
			if strings.HasPrefix(rest, `\begin{`) {
				f.open(`\begin`, at)
			} else if strings.HasPrefix(rest, `\end{`) {
				f.close(`\begin`, at+len(`\end{`))
			}
		}
	}
}

// scanFence knows the lines that enclose a formula, a diagram or a directive of MyST.
func (f *regionFinder) scanFence(start, end int) {
	line := strings.TrimRight(f.Source[start:end], blanks)
	switch {
	case strings.Count(line, "$$") == 1 && (strings.HasPrefix(line, "$$") || strings.HasSuffix(line, "$$")):
		f.toggle("$$", start, end)
	case line == `\[`:
		f.open(`\[`, start)
	case line == `\]`:
		f.close(`\[`, end)
	case strings.HasPrefix(line, ":::"):
		if name := strings.TrimLeft(line, ": "); name == "" {
			f.close(":::", end)
		} else if startsWithAny(name, "{", "mermaid", "math", "raw") {
			f.open(":::", start)
		}
	}
}

// scanTemplateTag pairs "{% raw %}" with "{% endraw %}", and the like in Hugo, Handlebars, Markdoc and Go.
func (f *regionFinder) scanTemplateTag(start int, tag string) {
	if !startsWithAny(tag, "{%", "{{") {
		return
	}
	const longestStart = 80
	tag = tag[:min(len(tag), longestStart)]
	inner := strings.TrimLeft(tag[2:], "<%-~#^ ")
	inner, hasSlash := strings.CutPrefix(inner, "/")
	name, hasEnd := strings.CutPrefix(directive.Name(strings.TrimLeft(inner, " ")), "end")
	switch {
	case hasEnd && name == "":
		f.close("end", start+1)
	case hasSlash || hasEnd:
		f.close("tag "+name, start+1)
	case startsWithAny(tag, "{%", "{{<", "{{%", "{{#", "{{^"):
		f.open("tag "+name, start)
	case kit.Lists("if range with define block", name):
		f.open("end", start)
	}
}

func (f *regionFinder) scanElement(start int, tag string) {
	const longestName = len("textarea>")
	inner, isEnd := strings.CutPrefix(tag[1:], "/")
	name := strings.ToLower(directive.Name(inner[:min(len(inner), longestName)]))
	switch {
	case strings.HasPrefix(tag, "<%"):
		f.open("<%", start)
	case name == "" || !kit.Lists("pre script style textarea xmp listing", name):
	case isEnd:
		f.close("<"+name, start+1)
	default:
		f.open("<"+name, start)
	}
}

func (f *regionFinder) isOpen(name string) bool { return len(f.openers[name]) > 0 }

func (f *regionFinder) open(name string, start int) { f.openers[name] = append(f.openers[name], start) }

// toggle is for an opener that is also its closer.
func (f *regionFinder) toggle(name string, start, end int) {
	if f.isOpen(name) {
		f.close(name, end)
	} else {
		f.open(name, start)
	}
}

// close adds a region, which takes in those that it overlaps.
func (f *regionFinder) close(name string, end int) {
	openers := f.openers[name]
	if len(openers) == 0 {
		return
	}
	region := syntax.Extent{Start: openers[len(openers)-1], End: end}
	f.openers[name] = openers[:len(openers)-1]
	for last := len(f.regions) - 1; last >= 0 && f.regions[last].End >= region.Start; last-- {
		region = syntax.Extent{Start: min(region.Start, f.regions[last].Start), End: max(region.End, f.regions[last].End)}
		f.regions = f.regions[:last]
	}
	f.regions = append(f.regions, region)
}
