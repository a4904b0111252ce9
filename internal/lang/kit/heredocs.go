package kit

import "strings"

// The scanners of Bash and Ruby keep open heredocs in a buffer of 1024 bytes, which
// they can overrun, and Ruby's keeps the length of a label in one byte. These are bytes too.
const (
	maxHeredocLabel = 200
	maxOpenHeredocs = 480
	heredocOverhead = 8
)

// HeredocLimitText is the reason to give when [OverloadsHeredocs] holds.
const HeredocLimitText = "too many open heredocs, or too long a label"

// OverloadsHeredocs reports whether a source may overrun a scanner's buffer.
// labelOf gets the text after each "<<".
func OverloadsHeredocs(source string, labelOf func(string) string) bool {
	if !strings.Contains(source, "<<") {
		return false
	}
	open, openBytes, lineEnd := map[string]int{}, 0, 0
	for line := range strings.Lines(source) {
		lineEnd += len(line)
		if label := strings.TrimSpace(line); open[label] > 0 {
			open[label]--
			openBytes -= len(label) + heredocOverhead
		}
		for strings.Contains(line, "<<") {
			line = line[strings.Index(line, "<<")+1:] // One byte on, since "<<<" holds two.
			after := source[lineEnd-len(line)+1:]
			label := labelOf(after[:min(len(after), 2*maxHeredocLabel)])
			if label == "" {
				continue
			}
			open[label]++
			openBytes += len(label) + heredocOverhead
			if len(label) > maxHeredocLabel || openBytes > maxOpenHeredocs {
				return true
			}
		}
	}
	return false
}
