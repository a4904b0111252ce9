package bash

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// findUnsafe finds a file that is not plain shell, or that the grammar's scanner cannot survive.
func findUnsafe(_, source string) (offset int, reason string) {
	firstLine, _, _ := strings.Cut(source, "\n")
	interpreter := lang.InterpreterOf(firstLine)
	switch {
	case interpreter != "" && !kit.Lists("bash sh dash ash", interpreter):
		return 0, "a script for another interpreter"
	case kit.OverloadsHeredocs(source, heredocLabel):
		return 0, kit.HeredocLimitText
	case hasWideRange(source):
		return 0, "a character after a brace that the grammar cannot read"
	}
	for line := range strings.Lines(source) {
		line = strings.TrimLeft(line, " \t")
		switch {
		case strings.HasPrefix(line, "{%"), strings.HasPrefix(line, "<%"): // Jinja, ERB
			return 0, kit.TemplatedText
		case readsItself(line):
			return 0, "the script reads its own text"
		}
	}
	return 0, ""
}

// heredocLabel reads the text after "<<" as the grammar does.
func heredocLabel(text string) string {
	if strings.HasPrefix(text, "<") { // "<<<" takes a word.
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

// hasWideRange finds text such as "{1..中}". The scanner passes any character there to isdigit, whose table has 256 entries.
func hasWideRange(source string) bool {
	for rest, found := source, true; found; {
		_, rest, found = strings.Cut(rest, "{")
		afterDigits, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, "0123456789."))
		if afterDigits > unicode.MaxLatin1 && afterDigits != utf8.RuneError {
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
		word = word[strings.LastIndexAny(word, "(<")+1:] // a=$(sed, <"$0"
		switch strings.Trim(word, "\"`);") {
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

// isMisread reports a node at which the grammar and the shell may disagree on what is code.
func isMisread(n syntax.Raw) bool {
	switch n.Kind() {
	case "comment":
		return startsInsideWord(n)
	case "heredoc_redirect":
		return !heredocEndsRightly(n)
	case "word":
		return strings.Contains(n.Text(), "<<") // a heredoc that the grammar missed
	}
	return false
}

// startsInsideWord reports a "#" that starts no comment, as in `a\ #b`.
func startsInsideWord(comment syntax.Raw) bool {
	const continuation = "\\\n"
	before := comment.Source()[:comment.Start()]
	for strings.HasSuffix(before, continuation) {
		joined := before[:len(before)-len(continuation)]
		lineAbove := joined[strings.LastIndexByte(joined, '\n')+1:]
		if strings.Contains(lineAbove, "#") {
			break // A comment is not continued.
		}
		before = joined
	}
	if before == "" {
		return false
	}
	return strings.IndexByte(" \t\n;", before[len(before)-1]) < 0 || strings.HasSuffix(before, `\ `)
}

// heredocEndsRightly reports whether the shell ends a heredoc where the grammar has.
// The grammar stops at any line that starts with the label, however indented.
func heredocEndsRightly(n syntax.Raw) bool {
	label := strings.Trim(n.ChildOfKind("heredoc_start").Text(), `"'\`)
	opening, rest, _ := strings.Cut(n.Source()[n.Start():], "\n")
	if strings.ContainsAny(label, `"'\;&|<>()`) || strings.Count(opening, "<<") > 1 { // <<A"B", <<A <<B
		return false
	}
	stripsTabs := n.ChildOfKind("<<-").Exists()
	lineEnd := n.Start() + len(opening)
	for line := range strings.SplitSeq(rest, "\n") {
		continued := n.Source()[lineEnd-1] == '\\'
		lineEnd += len("\n") + len(line)
		if stripsTabs {
			line = strings.TrimLeft(line, "\t")
		}
		if line == label || lineEnd > n.End() {
			return lineEnd == n.End() && !continued
		}
	}
	return false
}
