package ruby

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func respellString(n syntax.Raw) syntax.Action {
	if value, plain := kit.ScriptString(n.Text(), "#{", "#@", "#$"); plain {
		return syntax.Respell("'" + value + "'")
	}
	// The mark keeps it apart from a plain string with the same value.
	return syntax.Respell("raw " + n.Text())
}

func respellKey(n syntax.Raw) syntax.Action {
	if !isSymbolKey(n) {
		return syntax.Keep
	}
	return syntax.Action{Op: syntax.OpRespell, Text: ":" + n.Text(), As: "simple_symbol"}
}

// isSymbolKey knows the keys that can be written both as "a:" and as ":a =>".
func isSymbolKey(n syntax.Raw) bool {
	if !n.Is("hash_key_symbol", "simple_symbol") || n.Field() != "key" || !n.Parent().Is("pair") {
		return false
	}
	isLabel, hasColon := n.Is("hash_key_symbol"), n.Next().Is(":")
	return isLabel == hasColon
}

// reflowHeredoc strips the margin of a "<<~" heredoc, where that is plain to do.
func reflowHeredoc(n syntax.Raw) syntax.Action {
	text, label, opening := n.Text(), n.Last().Text(), n.LinePrefix()
	_, after, _ := strings.Cut(opening, "<<~")
	// The body is not a child of its opening, so the line must open no other.
	isSquiggly := strings.Count(opening, "<<") == 1 && after != "" && heredocLabel(after) == label
	if !isSquiggly || !strings.HasPrefix(text, "\n") || strings.Contains(text, "\\\n") {
		return syntax.Keep
	}
	for child := range n.Children() {
		if child.Is("interpolation") && strings.Contains(child.Text(), "\n") {
			return syntax.Keep // It may hold a string that keeps the margin.
		}
	}
	body := text[:strings.LastIndexByte(text, '\n')+1]
	margin := len(body)
	for line := range strings.Lines(body) {
		if line == "\n" {
			continue
		}
		content := strings.TrimLeft(line, " ")
		if content[0] <= ' ' {
			return syntax.Keep // Tabs, and lines of spaces alone, have rules of their own.
		}
		margin = min(margin, len(line)-len(content))
	}
	dedented := strings.ReplaceAll(body, "\n"+strings.Repeat(" ", margin), "\n")
	return syntax.Action{Op: syntax.OpReflow, Text: dedented + label}
}

// heredocLabel reads the text after "<<" as the grammar does, for which a quoted label can span lines.
func heredocLabel(text string) string {
	text = strings.TrimLeft(text, "-~")
	if text != "" && strings.IndexByte("\"'`", text[0]) >= 0 {
		label, _, _ := strings.Cut(text[1:], text[:1])
		return label
	}
	reading := kit.Reading{Source: text}
	return text[:reading.WordEnd(0)]
}
