package php

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func respellString(n syntax.Raw) syntax.Action {
	// The mark keeps it apart from a plain string with the same value.
	action := syntax.Action{Op: syntax.OpRespell, Text: "raw " + n.Text(), As: "string"}
	if value, plain := kit.ScriptString(n.Text(), "$"); plain {
		action.Text = "'" + value + "'"
	}
	return action
}

// reflowHeredoc strips the closing label's indentation from every line, as PHP does.
func reflowHeredoc(n syntax.Raw) syntax.Action {
	text, margin := n.Text(), n.Last().LinePrefix()
	isUniform := strings.Trim(margin, " ") == "" || strings.Trim(margin, "\t") == "" // PHP refuses a mixture.
	if margin == "" || !isUniform {
		return syntax.Action{Op: syntax.OpReflow, Text: text}
	}
	_, body, _ := strings.Cut(text, "\n")
	for line := range strings.Lines(body) {
		if line != "\n" && !strings.HasPrefix(line, margin) {
			return syntax.Keep
		}
	}
	for part := range n.Child("value").Children() {
		isInterpolation := !part.Is("string_content", "nowdoc_string")
		if isInterpolation && strings.Contains(part.Text(), "\n") {
			return syntax.Keep // It may hold a string that keeps the margin.
		}
	}
	return syntax.Action{Op: syntax.OpReflow, Text: strings.ReplaceAll(text, "\n"+margin, "\n")}
}
