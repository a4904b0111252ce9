package php

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// findUnsafe finds Blade templates, and the data after "__halt_compiler" in any case.
func findUnsafe(path, source string) (offset int, reason string) {
	if strings.HasSuffix(strings.ToLower(path), ".blade.php") {
		return 0, kit.TemplatedText
	}
	const halt = "__halt_compiler"
	for at := 0; ; at++ {
		skip := strings.Index(source[at:], "__")
		if skip < 0 {
			return 0, ""
		}
		at += skip
		if strings.EqualFold(source[at:min(at+len(halt), len(source))], halt) {
			return at, "data after " + halt
		}
	}
}

// isMisread reports a node at which the grammar and PHP may disagree on what is code.
func isMisread(n syntax.Raw) bool {
	switch n.Kind() {
	case "php_tag":
		isShort := n.Text() != "<?=" && len(n.Text()) < len("<?php") // "<?" is output unless a setting says otherwise.
		return isShort || lacksSpaceAfter(n)
	case "comment":
		if strings.HasPrefix(n.Text(), "/*") {
			return false
		}
		// "?>" ends a line comment, and "#[" starts an attribute.
		withNextByte := n.Source()[n.Start():min(n.End()+1, len(n.Source()))]
		return strings.Contains(withNextByte, "?>") || strings.HasPrefix(withNextByte, "#[")
	case "heredoc", "nowdoc":
		return endsEarlier(n)
	}
	return false
}

// endsEarlier finds a closing label that the grammar passed over because an operator follows it.
func endsEarlier(heredoc syntax.Raw) bool {
	label, ends := strings.TrimSpace(heredoc.Last().Text()), 0
	for line := range strings.Lines(heredoc.Text()) {
		rest, startsWithLabel := strings.CutPrefix(strings.TrimLeft(line, " \t"), label)
		endsWord := rest == "" || !syntax.IsWordByte(rest[0])
		if startsWithLabel && endsWord {
			ends++
		}
	}
	return ends != 1
}
