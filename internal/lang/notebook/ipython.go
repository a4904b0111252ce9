package notebook

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// IPython rewrites a cell before Python reads it. This file gives Python's rules a text in which
// whatever IPython takes for itself is a name, and so is compared exactly.

func embedIPython(lines []line) syntax.Action {
	first := slices.IndexFunc(lines, func(l line) bool { return l.firstByte() != 0 })
	if first >= 0 && strings.HasPrefix(strings.TrimSpace(lines[first].text), "%%") {
		if language := languageOfMagic(lines[first].text); language != "python" {
			lines[first] = lines[first].asName()
			return embed(language, lines)
		}
	}
	isOnlyLine := first >= 0 && !slices.ContainsFunc(lines[first+1:], func(l line) bool { return l.firstByte() != 0 })
	for i, l := range lines {
		isAutomagic := isOnlyLine && i == first && automagic().MatchString(l.text)
		if !isAutomagic && !isMagic(l) {
			continue
		}
		if reachesNextLine := kit.HoldsAny(l.text, `"""`, "'''", "\\\n"); reachesNextLine {
			return embed("", lines)
		}
		lines[i] = l.asName()
	}
	keepFinalSemicolon(lines)
	return embed("python", lines)
}

// languageOfMagic is that of the lines below a cell magic. It is empty where they are data, as for %%writefile.
func languageOfMagic(text string) string {
	switch strings.Fields(text)[0] {
	case "%%time", "%%timeit", "%%capture", "%%prun":
		return "python"
	case "%%bash", "%%sh":
		return "bash"
	case "%%javascript", "%%js":
		return "javascript"
	default:
		return ""
	}
}

var (
	// magic matches "%cd a", "!ls", "?f", "f?" and "a = !ls", but not the "% b" and "!= b" that go on with an expression.
	magic = lazy.Pattern(`^\s*(?:[\w.,\[\]() ]+=\s*)?(?:%+[A-Za-z]|![^=\n])|^\s*\?|^\s*[\w.*]+\?+\s*$`)
	// automagic matches "ls -la", which is a magic if it is the cell's only line, and would pass for a subtraction.
	automagic = lazy.Pattern(`^\s*(?:cd|ls|ll|pwd|cat|cp|mv|rm|rmdir|mkdir|less|more|man|pip|uv|conda|mamba|run|load|save|store|env|set_env|time|timeit|` +
		`prun|history|reset|who|whos|alias|sx|system|pushd|popd|edit|debug|config|precision|matplotlib|load_ext|autoreload)(?:\s+[^\s=,]|\s*$)`)
)

func isMagic(l line) bool { return strings.ContainsAny(l.text, "%!?") && magic().MatchString(l.text) }

// keepFinalSemicolon follows the ";" of "plot(a);  # note" with a name, since it keeps the cell's value from being shown.
// Doing so inside a string or a comment too does no harm.
func keepFinalSemicolon(lines []line) {
	for i, l := range slices.Backward(lines) {
		for at := strings.LastIndexByte(l.text, ';'); at >= 0; at = strings.LastIndexByte(l.text[:at], ';') {
			if rest := strings.TrimSpace(l.text[at+1:]); rest == "" || rest[0] == '#' {
				lines[i] = lines[i].replace(at, at+1, ";"+standInMark)
			}
		}
		if first := l.firstByte(); first != 0 && first != '#' {
			return
		}
	}
}
