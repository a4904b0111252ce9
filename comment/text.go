package comment

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const cutMark = "\n\n[cut to the host's limit]"

// text is the remark's body, made true and harmless at its anchor.
func (p *Placer) text(remark Remark, at anchor) string {
	exact := at.reason == ""
	text := remark.Body
	// No host takes an empty comment.
	if blank := strings.TrimSpace(text) == ""; blank || !exact {
		text = strings.TrimSpace("About " + subject(remark, at) + ".\n\n" + text)
	}
	limit := p.rules.maxCharacters - len(remark.Mark)
	fits := utf8.RuneCountInString(text) <= limit
	isInNotebook := at.last.Line != nil && at.last.Cell != "" // The suggested code would take the place of JSON.
	applies := exact && fits && !remark.Old && !isInNotebook && !remark.PlainCode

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
				line = strings.Replace(line, info, p.suggestionInfo(info, at, applies), 1)
			}
		case p.rules.isCommand != nil && p.rules.isCommand(line):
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
	case p.rules.suggestionInfo != nil:
		return p.rules.suggestionInfo(info, at)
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

func subject(remark Remark, at anchor) string {
	if remark.Start < 1 {
		return codeSpan(remark.Path)
	}
	lines := describeLines(remark.Start, remark.End, remark.Old) + " of " + codeSpan(remark.Path)
	if at.used != nil {
		return lines + ", where " + codeSpan(at.used.Symbol) + " is used"
	}
	return lines
}

func codeSpan(name string) string {
	// Quoting leaves no line break, and without a backtick the name cannot end its code span.
	quoted := strconv.Quote(name)
	return "`" + strings.ReplaceAll(quoted[1:len(quoted)-1], "`", `\x60`) + "`"
}
