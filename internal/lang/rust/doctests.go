package rust

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A docLine is a line of Markdown, and its place with the comment marker.
type docLine struct {
	text   string
	extent syntax.Extent
}

func docLinesOf(comment syntax.Raw) (lines []docLine) {
	at := comment.Start()
	hasMargin := true // a star at the start of every line but the first
	for line := range strings.Lines(comment.Text()) {
		text := strings.TrimSuffix(line, "\n")
		lines = append(lines, docLine{text, syntax.Extent{Start: at, End: at + len(text)}})
		hasMargin = hasMargin && (len(lines) == 1 || strings.HasPrefix(strings.TrimSpace(text), "*"))
		at += len(line)
	}
	lines[0].text = lines[0].text[len("///"):]
	if last := &lines[len(lines)-1]; comment.Is("block_comment") {
		last.text = strings.TrimSuffix(last.text, "*/")
	}
	for i := 1; hasMargin && i < len(lines); i++ {
		_, lines[i].text, _ = strings.Cut(lines[i].text, "*")
	}
	return lines
}

const (
	codeIndent = 4 // Markdown takes a line that is indented this far for code
	tabWidth   = 4
)

func indentOf(text string) int {
	space := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	return len(space) + (tabWidth-1)*strings.Count(space, "\t")
}

// docTestLines marks the lines that rustdoc may compile. It gives up on code
// in quotations, beside HTML, and under fences that do not pair up plainly.
func docTestLines(lines []docLine) (isTest []bool, understood bool) {
	margin := 1 // the space after "///", unless a line lacks it
	for _, line := range lines {
		if strings.TrimSpace(line.text) != "" {
			margin = min(margin, indentOf(line.text))
		}
	}
	isTest = make([]bool, len(lines))
	var fence string // the backticks or tildes that opened the block around this line
	var fenceIndent int
	var isRust, inParagraph, hasHTML bool
	for i, line := range lines {
		text, indent := strings.TrimSpace(line.text), indentOf(line.text)-margin
		content := strings.TrimLeft(text, ">-+*0123456789.) \t")
		markers := text[:len(text)-len(content)] // of quotations and lists: "> 1. "
		switch {
		case fence != "":
			closes := strings.HasPrefix(text, fence) && strings.Trim(text, fence[:1]) == ""
			mayLeaveList := text != "" && indent < fenceIndent
			closesAskew := closes && indent != fenceIndent
			if mayLeaveList || closesAskew {
				return nil, false
			}
			isTest[i] = isRust
			if closes {
				fence = ""
			}
		case opensFence(content):
			if markers != "" || indent >= codeIndent {
				return nil, false
			}
			info := strings.TrimLeft(text, text[:1])
			fence, fenceIndent, inParagraph = text[:len(text)-len(info)], indent, false
			isRust = !kit.Lists("text txt plain toml json yaml sh bash shell console c js html xml", strings.TrimSpace(info))
			isTest[i] = isRust
		case text == "":
			inParagraph = false
		case indent >= codeIndent && !inParagraph, kit.HoldsAny(markers, "     ", "\t", ">    "): // indented code, also after a marker
			isTest[i], inParagraph = true, false
		default:
			isHTML := strings.HasPrefix(text, "<") && !strings.HasPrefix(text, "<http")
			hasHTML = hasHTML || isHTML
			inParagraph = isSurelyParagraph(text)
		}
	}
	hasTestBesideHTML := hasHTML && slices.Contains(isTest, true)
	return isTest, fence == "" && !hasTestBesideHTML
}

func opensFence(text string) bool {
	if strings.HasPrefix(text, "```") {
		return !strings.Contains(strings.TrimLeft(text, "`"), "`") // ```a``` is inline code.
	}
	return strings.HasPrefix(text, "~~~")
}

// isSurelyParagraph reports whether an indented line below this one would only continue it.
func isSurelyParagraph(text string) bool {
	isHeading := text[0] == '#'
	isRule := strings.Trim(text, "-=*_> ") == ""  // ---
	mayDefineLink := strings.Contains(text, "]:") // [a]: b
	mayBeTableOrHTML := strings.ContainsAny(text, "|<")
	return !isHeading && !isRule && !mayDefineLink && !mayBeTableOrHTML
}
