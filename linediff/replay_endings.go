package linediff

import (
	"cmp"
	"strings"
)

const (
	lf   = "\n"
	crlf = "\r\n"
)

// withConvertedEndings spreads one side's conversion of the line endings to the
// other versions. Left alone, it would conflict with every edit.
func (r Revisions) withConvertedEndings() Revisions {
	if ending := conversion(r.Base1, r.Base2); ending != "" {
		r.Base1, r.Head1 = convert(r.Base1, ending), convert(r.Head1, ending)
	} else if ending := conversion(r.Base1, r.Head1); ending != "" {
		r.Base1, r.Base2 = convert(r.Base1, ending), convert(r.Base2, ending)
	}
	return r
}

// conversion returns the ending of all lines of after, if most of before had the other.
func conversion(before, after string) string {
	was, _ := usualEnding(before)
	if is, always := usualEnding(after); always && was != "" && was != is {
		return is
	}
	return ""
}

// usualEnding is empty for text without any line ending.
func usualEnding(text string) (ending string, always bool) {
	switch all, crlfs := strings.Count(text, lf), strings.Count(text, crlf); {
	case all == 0:
		return "", false
	case 2*crlfs > all:
		return crlf, crlfs == all
	default:
		return lf, crlfs == 0
	}
}

func convert(text, ending string) string {
	return strings.NewReplacer(crlf, ending, lf, ending).Replace(text)
}

// lineEnding is what a last line without an ending is taken to end in.
func (r Revisions) lineEnding() string {
	for _, text := range []string{r.Base2, r.Head1, r.Base1} {
		if ending, _ := usualEnding(text); ending != "" {
			return ending
		}
	}
	return lf
}

// replayEndsOpen merges the lack of a final newline as a flag of its own.
func (r Revisions) replayEndsOpen() bool {
	base, own, upstream := endsOpen(r.Base1), endsOpen(r.Head1), endsOpen(r.Base2)
	switch {
	case r.Head1 == "" || r.Base2 == "":
		return own || upstream
	case r.Base1 == "" && own != upstream:
		return endsOpen(r.Head2)
	case own != base:
		return own
	default:
		return upstream
	}
}

func endsOpen(text string) bool { return text != "" && !strings.HasSuffix(text, lf) }

// closedLines splits text, and ends its last line if need be.
func closedLines(text, ending string) []string {
	lines := Split(text)
	if endsOpen(text) {
		lines[len(lines)-1] += ending
	}
	return lines
}

// withoutEnding leaves an empty line as it is, since nothing of it would remain.
func withoutEnding(line, ending string) string {
	open, ok := strings.CutSuffix(line, ending)
	if !ok {
		open = strings.TrimSuffix(line, lf)
	}
	return cmp.Or(open, line)
}
