package label

import (
	"bytes"
	"strings"
)

const (
	// minifiedLineLength is the mean line length from which a script or style sheet may be minified.
	minifiedLineLength = 300
	// minifiedStatementLength is the most bytes for each ';' or '}' in minified
	// code. Hand-written code around an embedded image has far more.
	minifiedStatementLength = 150
	// headerBytes leaves room for a licence above the generator's notice.
	headerBytes = 4096
)

func isMinified(file string, content []byte) bool {
	if hasSuffixFold(file, ".min.js", ".min.mjs", ".min.css", "-min.js") {
		return true
	}
	if !hasSuffixFold(file, ".js", ".mjs", ".cjs", ".css") {
		return false
	}
	count := func(b byte) int { return bytes.Count(content, []byte{b}) }
	return len(content) >= (count('\n')+1)*minifiedLineLength &&
		len(content) <= (count(';')+count('}'))*minifiedStatementLength
}

// isGenerated reads only the comments above the first code, since a generator's
// own source quotes the notice further down.
func isGenerated(file string, content []byte) bool {
	if hasSuffixFold(file, ".js.map", ".mjs.map", ".css.map") {
		return true
	}
	header := bytes.TrimPrefix(content[:min(len(content), headerBytes)], []byte("\ufeff"))
	closer := ""
	for raw := range bytes.Lines(header) {
		line := strings.TrimSpace(string(raw))
		switch {
		case closer != "" || line == "":
		case strings.HasPrefix(line, "/*"):
			closer = "*/"
		case strings.HasPrefix(line, "<!--"):
			closer = "-->"
		case !startsHeaderLine(line):
			return false
		}
		if isNotice(strings.ToLower(strings.TrimLeft(line, "/*#-;%<! \t"))) {
			return true
		}
		if strings.Contains(line, closer) {
			closer = ""
		}
	}
	return false
}

func startsHeaderLine(line string) bool {
	return strings.ContainsAny(line[:1], "#;%") ||
		strings.HasPrefix(line, "//") || strings.HasPrefix(line, "--") || strings.HasPrefix(line, "<?")
}

// isNotice tells a comment that is a generator's notice from one that speaks of such notices.
func isNotice(comment string) bool {
	if strings.HasPrefix(comment, "auto-generated>") || strings.HasPrefix(comment, "auto-generated />") {
		return true
	}
	for _, filler := range [...]string{"code ", "this file ", "is ", "was ", "automatically ", "auto-", "auto"} {
		comment = strings.TrimPrefix(comment, filler)
	}
	return strings.HasPrefix(comment, "@generated") ||
		strings.HasPrefix(comment, "generated") && strings.Contains(comment, "do not edit")
}
