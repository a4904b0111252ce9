//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"path"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// findUnsafe finds a file that is not plain Bash or POSIX shell.
func findUnsafe(_, source string) (offset int, reason string) {
	firstLine, _, _ := strings.Cut(source, "\n")
	interpreter := lang.InterpreterOf(firstLine)
	isForZsh := strings.HasPrefix(firstLine, "#compdef") || strings.HasPrefix(firstLine, "#autoload")
	switch {
	case isForZsh, interpreter != "" && !kit.Lists("bash sh dash ash", interpreter):
		return 0, "a script for another interpreter"
	case strings.Contains(source, "\r\n"):
		return 0, "carriage return that the language may read"
	}
	for line := range strings.Lines(source) {
		line = strings.TrimLeft(line, " \t")
		if strings.HasPrefix(line, "{%") || strings.HasPrefix(line, "<%") { // Jinja, ERB
			return 0, kit.TemplatedText
		}
	}
	return 0, ""
}

// isSurelyBash is false for "a.sh" without a shebang, which any shell may run.
func isSurelyBash(filePath, source string) bool {
	firstLine, _, _ := strings.Cut(source, "\n")
	if interpreter := lang.InterpreterOf(firstLine); interpreter != "" {
		return interpreter == "bash"
	}
	return strings.HasPrefix(strings.ToLower(path.Ext(filePath)), ".bash") // a.bash, .bashrc
}
