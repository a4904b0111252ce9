package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// ScriptString is the value of a Ruby or PHP string, if it holds no escape but
// for quotes and backslashes and, between double quotes, none of the texts that interpolate.
func ScriptString(text string, interpolations ...string) (value string, plain bool) {
	if len(text) < 2 || text[0] != '"' && text[0] != '\'' || text[len(text)-1] != text[0] {
		return "", false
	}
	quote, body := text[0], text[1:len(text)-1]
	if quote == '"' && HoldsAny(body, interpolations...) {
		return "", false
	}
	if !strings.Contains(body, `\`) {
		return body, true
	}
	var out strings.Builder
	for i := 0; i < len(body); i++ {
		if body[i] == '\\' && i+1 < len(body) && (body[i+1] == '\\' || body[i+1] == quote) {
			i++
		} else if body[i] == '\\' && quote == '"' {
			return "", false
		}
		out.WriteByte(body[i])
	}
	return out.String(), true
}

// ScriptNumber is the rule for a number whose case and underscores mean nothing.
func ScriptNumber(n syntax.Raw) syntax.Action {
	return syntax.Respell(strings.ToLower(strings.ReplaceAll(n.Text(), "_", "")))
}

// ScriptPrecedence ranks the operators on which Ruby and every version of PHP agree. Others get 0.
func ScriptPrecedence(binary syntax.Raw) int {
	switch binary.Child("operator").Kind() {
	case "||":
		return 1
	case "&&":
		return 2
	case "==", "!=", "===", "!==", "<", "<=", ">", ">=":
		return 3
	case "+", "-":
		return 4
	case "*", "/", "%":
		return 5
	}
	return 0
}

// ScriptBindsTighter reports whether an operation in parentheses is an operand of a looser one.
func ScriptBindsTighter(group syntax.Raw) bool {
	outer := ScriptPrecedence(group.Parent())
	return outer > 0 && group.Only().Is(group.Parent().Kind()) && ScriptPrecedence(group.Only()) > outer
}

// ScriptBreaksLine also sees the line break after a "#" comment that ends in a backslash.
func ScriptBreaksLine(gap syntax.Gap) bool { return gap.Newline || strings.Contains(gap.Text, "#") }

// ScriptEndsCodeLine reports whether a semicolon is the first after some code on its line.
func ScriptEndsCodeLine(semicolon syntax.Raw) bool {
	before := strings.TrimRight(semicolon.Source()[:semicolon.Start()], " \t")
	return before != "" && strings.IndexByte("\n;", before[len(before)-1]) < 0
}

// DistrustAfter is a second opinion that gives up on all lines from the first
// node that the grammar misread, since it may have taken a string for code.
func DistrustAfter(misread func(syntax.Raw) bool) func(syntax.Raw) []int {
	return func(root syntax.Raw) (offsets []int) {
		for n := range root.Descendants() {
			if !misread(n) {
				continue
			}
			at := n.Start()
			for line := range strings.Lines(n.Source()[at:]) {
				offsets, at = append(offsets, at), at+len(line)
			}
			break
		}
		return offsets
	}
}

// The scanners keep open heredocs in a buffer of 1024 bytes, which they can
// overrun, and Ruby's keeps the length of a label in one byte.
const (
	maxHeredocLabel  = 200
	maxOpenHeredocs  = 480 // bytes
	heredocOverhead  = 8
	HeredocLimitText = "too many open heredocs, or too long a label"
)

// OverloadsHeredocs reports whether a source may overrun a scanner's buffer.
// labelOf gets the text after each "<<".
func OverloadsHeredocs(source string, labelOf func(string) string) bool {
	if !strings.Contains(source, "<<") {
		return false
	}
	open, size, at := map[string]int{}, 0, 0
	for line := range strings.Lines(source) {
		if label := strings.TrimSpace(line); open[label] > 0 {
			open[label]--
			size -= len(label) + heredocOverhead
		}
		for at += len(line); strings.Contains(line, "<<"); {
			line = line[strings.Index(line, "<<")+1:]
			rest := source[at-len(line)+1:]
			if label := labelOf(rest[:min(len(rest), 2*maxHeredocLabel)]); label != "" {
				open[label]++
				if size += len(label) + heredocOverhead; len(label) > maxHeredocLabel || size > maxOpenHeredocs {
					return true
				}
			}
		}
	}
	return false
}

// NameIf is the result of a Gap hook for layout that may matter.
func NameIf(matters bool, name string) string {
	if matters {
		return name
	}
	return ""
}

// TypeEnd is the end of the type after an offset in a line of documentation, with
// any "$name" that follows. The line has no trailing space. A type that goes on below is not closed.
func (r *Reading) TypeEnd(offset int) (end int, closed bool) {
	depth := 0
	for end = r.Skip(offset, " \t"); end < len(r.Source); end++ {
		switch c := r.Source[end]; c {
		case '<', '(', '{', '[':
			depth++
		case '>', ')', '}', ']':
			depth--
		case ' ', '\t':
			next := r.Skip(end, " \t")
			if depth <= 0 && !strings.ContainsAny(r.Source[end-1:end], "|&:,") && !strings.ContainsAny(r.Source[next:next+1], "|&:$.") {
				return end, true
			}
			end = next - 1
		}
	}
	return end, depth <= 0 && !strings.HasSuffix(r.Source, "|")
}
