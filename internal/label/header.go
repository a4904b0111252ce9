package label

import (
	"bytes"
	"slices"
	"strings"
)

// headerBytes leaves room for a licence, or the description of a whole API, above a generator's notice.
const headerBytes = 64 << 10

var blockComments = [...]struct{ open, close string }{
	{"/*", "*/"}, {"<!--", "-->"}, {`"""`, `"""`}, {"=begin", "=end"}, {"{-", "-}"}, {"(*", "*)"}, {"--[[", "]]"}, {"<#", "#>"},
}

// headerComments returns the lines of the comments above the first code, without
// their marks. A generator's own source quotes its notice further down.
func headerComments(file string, content []byte) (lines []string) {
	header := bytes.TrimPrefix(content[:min(len(content), headerBytes)], []byte("\ufeff"))
	isMarkdown := hasSuffixFold(file, ".md", ".mdx", ".markdown") // "#" starts a heading.
	closer := ""
	for raw := range bytes.Lines(header) {
		line := strings.TrimSpace(string(raw))
		if closer == "" && line != "" {
			line, closer = openBlockComment(line)
			if closer == "" && (isMarkdown || !isHeaderLine(line)) {
				break
			}
		}
		if closer != "" {
			var closed bool
			if line, _, closed = strings.Cut(line, closer); closed {
				closer = ""
			}
		}
		lines = append(lines, strings.TrimLeft(line, "/*#-;%<!=' \t"))
	}
	return lines
}

func openBlockComment(line string) (rest, closer string) {
	for _, comment := range blockComments {
		if rest, opens := strings.CutPrefix(line, comment.open); opens {
			return rest, comment.close
		}
	}
	return line, ""
}

// isHeaderLine accepts a line comment, and what a language wants before any comment.
func isHeaderLine(line string) bool {
	starts := []string{"#", ";", "%", "//", "--", "<?", `"use strict"`, `'use strict'`}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(line, start) })
}
