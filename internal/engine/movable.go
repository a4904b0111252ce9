package engine

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/model"
)

// A Movable is a changed line that can be part of a move: one that changes the
// program, or a comment, a blank line or mere punctuation that may go along with it.
type Movable struct {
	// Text is the line as its row has it.
	Text   string
	Number lineno.Number
	// Counterpart is the line that the syntax diff aligned with it, or 0.
	Counterpart lineno.Number
	// Block is the same for the removed and added lines of one change block.
	Block int32
	EOL   model.EOL
	// Noise says that the line by itself does not change the program.
	Noise bool
	// Form is nil for a line that was not compared by syntax.
	Form *Form
}

// Indent is the white space that starts the line.
func (m *Movable) Indent() string {
	text := strings.TrimPrefix(m.Text, byteOrderMark)
	return text[:indentWidth(text)]
}

// Body is what follows the indentation.
func (m *Movable) Body() string {
	text := strings.TrimPrefix(m.Text, byteOrderMark)
	return text[indentWidth(text):]
}

const byteOrderMark = "\ufeff"

func indentWidth(text string) (width int) {
	for width < len(text) && (text[width] == ' ' || text[width] == '\t') {
		width++
	}
	return width
}

// HasWord reports whether a text holds more than punctuation and white space.
func HasWord(text string) bool {
	for i := range len(text) {
		if IsWordByte(text[i]) {
			return true
		}
	}
	return false
}

// IsWordByte reports a byte of a name, a number or any text outside ASCII.
func IsWordByte(c byte) bool {
	isLetter := 'a' <= c|0x20 && c|0x20 <= 'z'
	isDigit := '0' <= c && c <= '9'
	return isLetter || isDigit || c == '_' || c >= 0x80
}

// ChangesProgram is false for noise, and for a comment or layout that only the options make significant.
func ChangesProgram(row *model.Line) bool {
	return row.Significant && row.Kind.Impact() == model.ImpactFunctionality
}

func movableOf(row *model.Line, block int32) Movable {
	return Movable{
		Text: row.Text, Number: fileLineOf(row).Number(), Counterpart: lineno.Number(row.Counterpart),
		Block: block, EOL: row.EOL, Noise: !ChangesProgram(row),
	}
}

// listMovableByLine fills Removed and Added from hunks that were judged by line. Blocks count as
// one unless a word is known to lie between them, since a line diff finds brackets equal by chance.
// The old file's lines are nil for a patch. Otherwise they are read, so that the context does not matter.
func (r *Result) listMovableByLine(before []string, opts Options) {
	wantsPlainDiff := opts.ignoredKinds() == 0
	repeatsByChance := r.Label == model.LabelLock // Its entries are alike, and nobody moves them.
	if wantsPlainDiff || repeatsByChance || isLinkOrSubmodule(&r.File) {
		return
	}
	block, oldLinesRead := int32(0), 0
	for _, hunk := range r.Hunks {
		if start := hunk.OldStart - min(hunk.OldLines, 1); before == nil || slices.ContainsFunc(before[oldLinesRead:start], HasWord) {
			block++
		}
		oldLinesRead = hunk.OldStart + max(hunk.OldLines-1, 0)
		for i := range hunk.Lines {
			switch row := &hunk.Lines[i]; {
			case row.Type == model.LineContext && HasWord(row.Text):
				block++
			case !row.Significant && HasWord(row.Text):
				// Only its white space changed, so it stayed.
			case row.Type == model.LineRemoved:
				r.Removed = append(r.Removed, movableOf(row, block))
			case row.Type == model.LineAdded:
				r.Added = append(r.Added, movableOf(row, block))
			}
		}
	}
}
