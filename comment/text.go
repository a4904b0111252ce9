package comment

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	cutMark        = "\n\n[cut to the host's limit]"
	suggestionWord = "suggestion"
)

// text is the remark's body, made true and harmless at its anchor.
func (p *Placer) text(remark Remark, at anchor) string {
	exact := at.reason == ""
	text := remark.Body
	// No host takes an empty comment.
	if blank := strings.TrimSpace(text) == ""; blank || !exact {
		text = strings.TrimSpace("About " + subject(remark, at) + ".\n\n" + text)
	}
	limit := p.rules.maxCharacters - len(remark.Mark)
	isInNotebook := at.last.Line != nil && at.last.Cell != "" // The suggested code would take the place of JSON.
	info := ""                                                // what follows the opening fence of a suggestion
	if exact && !remark.Old && !isInNotebook && !remark.PlainCode {
		info = p.suggestionInfo(at)
	}
	lines := readMarkdown(p.rules.lineEnds(text))
	if text = p.write(lines, info); utf8.RuneCountInString(text) <= limit {
		return text
	}
	if text = p.write(lines, ""); utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-len(cutMark)]) + cutMark
}

// lineEnds leaves a text whose lines the host and we agree on.
func (r *hostRules) lineEnds(text string) string {
	if r.isCommand != nil {
		// GitLab deletes carriage returns before it looks for commands: "/\rmerge" runs.
		return strings.NewReplacer("\r", "", "\x00", "").Replace(text)
	}
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
}

// suggestionInfo is empty if no suggestion can replace the anchor's lines.
func (p *Placer) suggestionInfo(at anchor) string {
	if p.rules.suggestionInfo != nil && at.level == LevelLine {
		return p.rules.suggestionInfo(at)
	}
	return suggestionWord
}

// write escapes commands, and gives info to each suggestion that may apply. The others become plain code.
func (p *Placer) write(lines []markdownLine, info string) string {
	mayRun := func(line markdownLine) bool {
		return p.rules.isCommand != nil && !line.isCode && p.rules.isCommand(strings.TrimLeftFunc(line.text, unicode.IsSpace))
	}
	var out strings.Builder
	for i, line := range lines {
		text := line.text
		if mayRun(line) {
			text = strings.Replace(text, "/", `\/`, 1)
		}
		if stated := suggestionAfterFence(text); stated != "" && !line.isCode {
			block := line.opens
			// "suggestion:-2+0" names lines of its own, which must be ours.
			namesOtherLines := !strings.EqualFold(strings.TrimSuffix(stated, ":-0+0"), info) && !strings.EqualFold(stated, suggestionWord)
			applied := ""
			switch {
			case block == nil:
				applied = "text" // Without a word, the line could close a block.
			case block.isClosed && !namesOtherLines && !slices.ContainsFunc(lines[i+1:][:block.length], mayRun):
				applied = info
			}
			text = strings.Replace(text, stated, applied, 1)
		}
		out.WriteString(text)
	}
	return out.String()
}

// suggestionAfterFence returns "suggestion:-1+0" for a line such as "> ```suggestion:-1+0".
func suggestionAfterFence(line string) string {
	fence := strings.TrimLeft(line, marginBytes)
	info := strings.TrimSpace(strings.TrimLeft(fence, "`~"))
	if !isFence(fence) || !strings.HasPrefix(strings.ToLower(info), suggestionWord) {
		return ""
	}
	if isCodeSpan := fence[0] == '`' && strings.Contains(info, "`"); isCodeSpan {
		return ""
	}
	return info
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
