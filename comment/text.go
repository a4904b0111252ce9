package comment

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const cutMark = "\n\n[cut to the host's limit]"

// maxCharacters is the longest text that the host takes.
func (h Host) maxCharacters() int {
	switch h {
	case GitHub:
		return 65_536
	case GitLab:
		return 1_000_000
	case Azure:
		return 150_000
	default:
		return 32_768
	}
}

// text is the remark's body, made true and harmless at its anchor.
func (p *Placer) text(remark Remark, at anchor) string {
	exact := at.reason == ""
	text := remark.Body
	// No host takes an empty comment.
	if blank := strings.TrimSpace(text) == ""; blank || !exact {
		text = strings.TrimSpace("About " + subject(remark) + ".\n\n" + text)
	}
	limit := p.host.maxCharacters()
	fits := utf8.RuneCountInString(text) <= limit

	var out strings.Builder
	fence := "" // the one that opened the code block that we are in
	for line := range strings.Lines(text) {
		marker, info := splitFence(line)
		switch {
		case fence != "":
			if strings.HasPrefix(marker, fence) && info == "" {
				fence = ""
			}
		case marker != "":
			fence = marker
			if strings.HasPrefix(info, "suggestion") {
				line = strings.Replace(line, info, p.suggestionInfo(info, at, exact && fits && !remark.Old), 1)
			}
		case p.host == GitLab && isQuickAction(line):
			line = `\` + line
		}
		out.WriteString(line)
	}
	if text = out.String(); utf8.RuneCountInString(text) > limit {
		return string([]rune(text)[:limit-len(cutMark)]) + cutMark
	}
	return text
}

// suggestionInfo is the word that follows the opening fence of a suggestion.
func (p *Placer) suggestionInfo(info string, at anchor, applies bool) string {
	switch {
	case !applies:
		return ""
	case p.host == GitLab && at.isRange() && info == "suggestion":
		// GitLab replaces only the last line of a range unless it is told otherwise.
		return fmt.Sprintf("suggestion:-%d+0", at.last.NewNo-at.first.NewNo)
	default:
		return info
	}
}

// splitFence returns nothing unless the line is a Markdown code fence.
func splitFence(line string) (marker, info string) {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	info = strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return "", ""
	}
	return line[:len(line)-len(info)], strings.TrimSpace(info)
}

// isQuickAction reports whether GitLab might run the line, as it does "/merge".
func isQuickAction(line string) bool {
	return len(line) > 1 && line[0] == '/' && unicode.IsLetter(rune(line[1]))
}

func subject(remark Remark) string {
	// Quoting leaves no line break, and without a backtick the path cannot end its code span.
	quoted := strconv.Quote(remark.Path)
	name := "`" + strings.ReplaceAll(quoted[1:len(quoted)-1], "`", `\x60`) + "`"
	if remark.Start < 1 {
		return name
	}
	return describeLines(remark.Start, remark.End, remark.Old) + " of " + name
}
