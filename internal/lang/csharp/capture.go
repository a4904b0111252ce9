package csharp

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// isCaptured reports whether a call may hand the text of its arguments to a parameter that this file declares.
func isCaptured(n syntax.Raw) bool {
	callees := n.Fact("csharp capturing methods", capturingMethods)
	if !n.Is("invocation_expression") {
		// The callee of "new A(b)", "a[b]" or an attribute has no name to look up.
		return len(callees) > 0 && !n.Parent().Is("invocation_expression")
	}
	name := n.First()
	for name.First().Exists() && !name.Is("generic_name") {
		name = name.Last()
	}
	word, _, _ := strings.Cut(name.Text(), "<")
	// A delegate may be called by any name.
	return slices.Contains(callees, strings.TrimSpace(word)) || slices.Contains(callees, "delegate")
}

// capturingMethods lists every word of a signature up to its CallerArgumentExpression, and so the method's name:
//
//	void Check(bool ok, [CallerArgumentExpression("ok")] string text = "")
func capturingMethods(file string) (words []string) {
	pieces := strings.Split(file, "CallerArgumentExpression")
	for _, before := range pieces[:len(pieces)-1] {
		signature := before[max(strings.LastIndex(before, ";\n"), strings.LastIndex(before, "}\n"), 0):]
		words = append(words, strings.FieldsFunc(signature, func(r rune) bool { return r < utf8.RuneSelf && !syntax.IsWordByte(byte(r)) })...)
	}
	slices.Sort(words)
	return slices.Compact(words)
}
