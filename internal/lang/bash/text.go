package bash

import (
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// reflowHeredoc strips the tabs that "<<-" ignores.
func reflowHeredoc(n syntax.Raw) syntax.Action {
	text := n.Text()
	opening, body, _ := strings.Cut(text, "\n")
	if !n.ChildOfKind("<<-").Exists() || strings.Contains(text, "\\\n") || n.ChildOfKind("heredoc_body").Prev().End() > n.Start()+len(opening) {
		return syntax.Keep
	}
	var out strings.Builder
	for line := range strings.Lines(body) {
		out.WriteString(strings.TrimLeft(line, "\t"))
	}
	return syntax.Action{Op: syntax.OpReflow, Text: opening + "\n" + out.String()}
}

func isMisread(n syntax.Raw) bool {
	switch n.Kind() {
	case "comment":
		// Inside a word, "#" starts no comment.
		before := n.Source()[:n.Start()]
		for strings.HasSuffix(before, "\\\n") && !strings.Contains(before[strings.LastIndexByte(before[:len(before)-1], '\n')+1:], "#") {
			before = before[:len(before)-len("\\\n")]
		}
		return before != "" && (strings.IndexByte(" \t\n;", before[len(before)-1]) < 0 || strings.HasSuffix(before, `\ `))
	case "heredoc_redirect":
		return !heredocEndsRightly(n)
	case "word":
		return strings.Contains(n.Text(), "<<")
	}
	return false
}

// The grammar ends a heredoc at any line that starts with the label, however indented.
func heredocEndsRightly(n syntax.Raw) bool {
	label, stripsTabs := strings.Trim(n.ChildOfKind("heredoc_start").Text(), `"'\`), n.ChildOfKind("<<-").Exists()
	opening, rest, _ := strings.Cut(n.Source()[n.Start():], "\n")
	if strings.ContainsAny(label, `"'\;&|<>()`) || strings.Count(opening, "<<") > 1 {
		return false
	}
	at := n.Start() + len(opening)
	for line := range strings.SplitSeq(rest, "\n") {
		continued := n.Source()[at-1] == '\\'
		if at += 1 + len(line); stripsTabs {
			line = strings.TrimLeft(line, "\t")
		}
		if line == label || at > n.End() {
			return at == n.End() && !continued
		}
	}
	return false
}

// heredocLabel reads the text after "<<" as the grammar does.
func heredocLabel(text string) string {
	if strings.HasPrefix(text, "<") {
		return ""
	}
	text = strings.TrimLeft(strings.TrimPrefix(text, "-"), " \t\n\r\v\f")
	ends := " \t\n"
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		ends, text = text[:1]+"\n", text[1:]
	}
	end := 0
	for ; end < len(text) && strings.IndexByte(ends, text[end]) < 0; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	return strings.TrimPrefix(text[:min(end, len(text))], `\`)
}

func findUnsafe(_, source string) (offset int, reason string) {
	first, _, _ := strings.Cut(source, "\n")
	switch interpreter := lang.InterpreterOf(first); {
	case interpreter != "" && !kit.Lists("bash sh dash ash", interpreter):
		return 0, "a script for another interpreter"
	case kit.OverloadsHeredocs(source, heredocLabel):
		return 0, kit.HeredocLimitText
	case hasWideRange(source):
		return 0, "a character after a brace that the grammar cannot read"
	}
	for line := range strings.Lines(source) {
		switch line = strings.TrimLeft(line, " \t"); {
		case strings.HasPrefix(line, "{%"), strings.HasPrefix(line, "<%"):
			return 0, kit.TemplatedText
		case readsItself(line):
			return 0, "the script reads its own text"
		}
	}
	return 0, ""
}

// In "{1..2}" the scanner passes any character to isdigit, whose table has 256 entries.
func hasWideRange(source string) bool {
	for rest, found := source, true; found; {
		_, rest, found = strings.Cut(rest, "{")
		if r, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, "0123456789.")); r > 0xff && r != utf8.RuneError {
			return true
		}
	}
	return false
}

// readsItself finds a line such as `grep '^#' "$0"`, which makes comments or a payload data.
func readsItself(line string) bool {
	if !kit.HoldsAny(line, "$0", "${0}", "BASH_SOURCE") || strings.HasPrefix(line, "#") {
		return false
	}
	reads, quotes := false, 0
	for word := range strings.FieldsSeq(line) {
		quotes += strings.Count(word, "'")
		switch word = strings.Trim(word[strings.LastIndexAny(word, "(<")+1:], "\"`);"); word {
		case "sed", "grep", "egrep", "awk", "head", "tail", "cat", "perl", "dd", "done":
			reads = true
		case "dirname", "basename", "echo", "printf":
			reads = false
		case "$0", "${0}", "$BASH_SOURCE", "${BASH_SOURCE}", "${BASH_SOURCE[0]}":
			// Between single quotes it is awk's own.
			if reads && quotes%2 == 0 {
				return true
			}
		}
	}
	return false
}
