package patch

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// An extent is the lines that a hunk covers on one side. first is the number
// that its first line has, or would have.
type extent struct{ first, count int }

func oldExtent(h *model.Hunk) extent { return extentAt(h.OldStart, h.OldLines) }
func newExtent(h *model.Hunk) extent { return extentAt(h.NewStart, h.NewLines) }

func extentAt(start, count int) extent {
	if count == 0 {
		start++
	}
	return extent{start, count}
}

func (e extent) end() int { return e.first + e.count }

func (p *parser) hunks() ([]model.Hunk, error) {
	hunks := []model.Hunk{}
	oldEnd, newEnd := 1, 1
	for p.at("@@") {
		before, after, symbol, ok := parseHunkHeader(p.line())
		switch {
		case p.at("@@@"):
			return nil, p.errorf("a combined diff has several old sides; compare the merge with one parent")
		case !ok:
			return nil, p.errorf("bad or truncated hunk header")
		case before.first < oldEnd || after.first < newEnd:
			return nil, p.errorf("the hunk overlaps the one before it")
		}
		lines, err := p.rows(before.count, after.count)
		if err != nil {
			return nil, err
		}
		hunks = append(hunks, newHunk(before.first, after.first, lines, symbol))
		oldEnd, newEnd = before.end(), after.end()
		if err := p.checkHunkEnd(); err != nil {
			return nil, err
		}
	}
	return hunks, nil
}

// checkHunkEnd refuses changed rows past a hunk's counts, which would be lost unseen.
func (p *parser) checkHunkEnd() error {
	for !p.done() && p.line() == "" {
		p.advance()
	}
	ahead := *p
	for ahead.at(" ") {
		ahead.advance()
	}
	endsMail := ahead.line() == "-- " || ahead.line() == "--" || ahead.line() == "---" || ahead.at("------")
	if ahead.at("+", "-") && !endsMail && !ahead.atNames() && (ahead.rest != "" || !ahead.at("--- ")) {
		return ahead.errorf("the hunk has more lines than its header counts")
	}
	return nil
}

// newHunk puts the removed lines of each change block before its added ones.
func newHunk(oldFirst, newFirst int, lines []model.Line, symbol string) model.Hunk {
	for rest := lines; len(rest) > 0; {
		n := slices.IndexFunc(rest, func(line model.Line) bool { return line.Type == model.LineContext })
		if n < 0 {
			n = len(rest)
		}
		slices.SortStableFunc(rest[:n], func(a, b model.Line) int { return cmp.Compare(b.Type, a.Type) }) // "-" sorts after "+".
		rest = rest[min(n+1, len(rest)):]
	}
	hunk := model.NewHunk(oldFirst, newFirst, lines)
	if hunk.Symbol = symbol; symbol != "" {
		hunk.Header += " " + symbol
	}
	return hunk
}

// Header reads an "@@" line into a hunk without rows.
func Header(line string) (model.Hunk, bool) {
	hunk := model.Hunk{Header: line}
	rest, ok1 := strings.CutPrefix(line, "@@ -")
	ranges, symbol, ok2 := strings.Cut(rest, " @@")
	before, after, _ := strings.Cut(ranges, " +")
	hunk.Symbol = strings.TrimSpace(symbol)
	return hunk, ok1 && ok2 && parseRange(before, &hunk.OldStart, &hunk.OldLines) && parseRange(after, &hunk.NewStart, &hunk.NewLines)
}

func parseHunkHeader(line string) (before, after extent, symbol string, ok bool) {
	hunk, ok := Header(line)
	return oldExtent(&hunk), newExtent(&hunk), hunk.Symbol, ok && hunk.OldLines+hunk.NewLines > 0
}

func parseRange(text string, start, count *int) bool {
	const bits = 29 // Sums of these stay within any int.
	startText, countText, hasCount := strings.Cut(text, ",")
	if !hasCount {
		countText = "1"
	}
	first, startErr := strconv.ParseUint(startText, 10, bits)
	n, countErr := strconv.ParseUint(countText, 10, bits)
	*start, *count = int(first), int(n)
	return startErr == nil && countErr == nil && (first > 0 || n == 0)
}

// rows reads the body of the hunk whose header is the current line.
func (p *parser) rows(oldLeft, newLeft int) ([]model.Line, error) {
	header := p.number
	var lines []model.Line
	for p.advance(); oldLeft > 0 || newLeft > 0; {
		if p.done() {
			return nil, p.errorf("the patch is truncated: the hunk at line %d lacks %d old and %d new lines", header, oldLeft, newLeft)
		}
		text := strings.TrimSuffix(p.raw, "\n")
		if p.crlf {
			text = strings.TrimSuffix(text, "\r")
		}
		if text == "" || text == "\r" {
			text = " " + text // Editors and mailers strip the space of a blank context line.
		}
		line := model.Line{Type: model.LineType(text[:1]), Text: text[1:]}
		if line.Type != model.LineAdded {
			oldLeft--
		}
		if line.Type != model.LineRemoved {
			newLeft--
		}
		if !strings.Contains(" +-", text[:1]) || oldLeft < 0 || newLeft < 0 {
			return nil, p.errorf("the hunk at line %d is truncated, or its header miscounts its lines", header)
		}
		if p.advance(); p.at(`\`) {
			oldGoesOn := line.Type != model.LineAdded && oldLeft > 0
			newGoesOn := line.Type != model.LineRemoved && newLeft > 0
			if oldGoesOn || newGoesOn {
				return nil, p.errorf("a line without a newline is not its file's last")
			}
			line.EOL = model.EOLNone
			p.advance()
		} else if body, crlf := strings.CutSuffix(line.Text, "\r"); crlf {
			line.Text, line.EOL = body, model.EOLCRLF
		}
		lines = append(lines, line)
	}
	return lines, nil
}
