package filter

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/filter/internal/loose"
	"github.com/siftdiff/siftdiff/internal/lazy"
)

var (
	// findingLine has the path, line, last line and message of "a.go:3:14: text", "a.py:3:1:4:9: text" and "a.ts(3,14): text".
	findingLine = lazy.Pattern(`^(?:vet: )?((?:[A-Za-z]:[\\/])?[^\s:][^:]*?)(?::(\d{1,9})(?:-(\d{1,9})|:\d+:(\d{1,9}):\d+|[:.]\d+(?:-\d+)?)?(?::\s*|\s+)|\((\d{1,9})(?:,\d+)?\):\s*)(\S.*)`)
	// isPath tells "my dir/a.py" and "Makefile" from "Started at 12" and "2026-01-01T12".
	isPath  = lazy.Pattern(`^(?:[^\s"'{[]*\pL[^\s"']*|[^"'{[]*[./\\]\pL[\w-]*)$`)
	isStamp = lazy.Pattern(`^\[?\d{4}[-/]\d\d[-/]\d\d`)
	// bullet is how a model starts such a line: "- **a.py:3** - text".
	bullet = lazy.Pattern("^(?:[-*]|\\d+\\.) +[*`]*([^\\s*`]+:\\d+(?:-\\d+)?)[*`]*(?::\\**| [-–—])? +")
	colour = lazy.Pattern("\x1b\\[[0-9;]*[mK]")
	// summaryLine is what tools print besides their findings, if all goes well.
	summaryLine = lazy.Pattern(`(?i)^(?:(?:found |✖ )?\d+ (?:issues?|errors?|problems?|warnings?)\b.*|\* [\w-]+: \d+|all checks passed!|success: no issues.*|` +
		`\[\*\] \d+ fixable.*|no fixes available.*|# \[?[\w./-]+.*|[*]{3,} Module .*|-{3,}|your code has been rated.*|> .*|` + "```" + `\w*|)$`)
)

// findingIn reads a line of a report in text.
func findingIn(line string) (f finding, ok bool) {
	line = strings.TrimRight(colour().ReplaceAllString(line, ""), " \t\r\n")
	match := findingLine().FindStringSubmatch(bullet().ReplaceAllString(line, "$1: "))
	if match == nil || !isPath().MatchString(match[1]) || isStamp().MatchString(line) {
		return f, false
	}
	isPlainPath := strings.ContainsAny(match[1], `./\`) && !strings.Contains(match[1], " ")
	if !isPlainPath && strings.Contains(line, match[1]+":"+match[2]+" ") { // "Score:7 of 10", "The bug is at a.py:3 and…"
		return f, false
	}
	start, _ := strconv.Atoi(match[2] + match[5]) // The pattern allows nine digits.
	end, _ := strconv.Atoi(match[3] + match[4])
	return finding{raw: []byte(loose.Quote(line)), message: match[6], places: []place{placeOf(match[1], start, end)}}, true
}

// startsWithFinding is true of a report, but not of a model's prose before its fenced answer.
func startsWithFinding(text string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	_, isFinding := findingIn(first)
	return isFinding && !strings.Contains(text, "\n```") && !strings.Contains(text, `"body"`)
}

// A passage is a finding with the lines that continue it, or else one other line.
type passage struct {
	finding
	text      string
	isFinding bool
}

func passagesOf(text string) (passages []passage) {
	lines := slices.Collect(strings.Lines(text + "\n"))
	for i := 0; i < len(lines); {
		f, isFinding := findingIn(lines[i])
		end := i + 1
		for isFinding && end < len(lines) && continues(lines[end:]) {
			end++
		}
		passages, i = append(passages, passage{f, strings.Join(lines[i:end], ""), isFinding}), end
	}
	return passages
}

// continues reports whether the first line is indented, or is a line of source with a caret under it.
func continues(lines []string) bool {
	isCaret := func(line string) bool {
		line = strings.TrimSpace(colour().ReplaceAllString(line, ""))
		return strings.Contains(line, "^") && strings.Trim(line, "^~") == ""
	}
	if lines[0][0] == ' ' || lines[0][0] == '\t' || isCaret(lines[0]) {
		return true
	}
	_, isFinding := findingIn(lines[0])
	return !isFinding && len(lines) > 1 && isCaret(lines[1])
}

var countsFindings = lazy.Pattern(`(?im)^(?:found |✖ )?[1-9]\d* (?:issue|error|problem|warning)`)

func (in *Input) readText(text string) error {
	in.Format, in.text = FormatText, text
	var others []string
	found := false
	for _, p := range passagesOf(text) {
		if found = found || p.isFinding; !p.isFinding {
			others = append(others, p.text)
		}
	}
	in.noteOtherLines(others)
	if !found && (in.Incomplete || !saysClean().MatchString(text) || countsFindings().MatchString(text)) {
		return errors.New(`no line is a finding of the form "file:line: message"`)
	}
	return nil
}

var saysClean = lazy.Pattern(`(?i)\b0 (?:issues|errors|problems)|all checks passed|no issues found|rated at 10`)

// noteOtherLines reports what a tool printed besides findings and their count, such as an error.
func (in *Input) noteOtherLines(lines []string) {
	lines = slices.DeleteFunc(lines, func(line string) bool {
		return summaryLine().MatchString(strings.TrimSpace(colour().ReplaceAllString(line, "")))
	})
	if len(lines) > 0 {
		in.lose("left out lines that are no findings: %d, starting with %.100q", len(lines), strings.TrimSpace(lines[0]))
	}
}

// rewriteText leaves out all other lines, as a count among them would no longer be true.
func rewriteText(text string, keep func(finding) bool) (out []byte) {
	for _, p := range passagesOf(text) {
		if p.isFinding && keep(p.finding) {
			out = append(out, p.text...)
		}
	}
	return out
}
