package label

import "bytes"

const (
	// minifiedLineLength is the mean line length from which a script or style sheet may be minified.
	minifiedLineLength = 300
	// minifiedStatementLength is the most bytes for each ';' or '}' in minified
	// code. Hand-written code around an embedded image has far more.
	minifiedStatementLength = 150
)

// IsMinifiedThroughout reports whether each side that exists is minified. Unlike a label, it can hold for an added file.
func IsMinifiedThroughout(oldPath, newPath string, before, after []byte) bool {
	return (oldPath == "" || isMinified(oldPath, before)) && (newPath == "" || isMinified(newPath, after))
}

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
