package describe

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/internal/words"
	"github.com/siftdiff/siftdiff/model"
)

// Cause says what happened to a declaration whose uses are listed, safe to print.
func Cause(reference *model.Reference) string {
	switch to := reference.To; {
	case reference.Why == model.ReferenceSignature:
		return "signature changed"
	case to == nil:
		return escape.Text(string(reference.Why))
	case to.Path == reference.Path && to.Name == reference.Symbol:
		return "its file was renamed"
	case to.Path == reference.Path:
		return "renamed to " + escape.Text(to.Name)
	case to.Name == reference.Symbol:
		return "moved to " + escape.Path(to.Path)
	default:
		return "now " + escape.Text(to.Name) + " in " + escape.Path(to.Path)
	}
}

// ReferencesIncomplete comes before the reason why they are.
const ReferencesIncomplete = "references incomplete"

// Uses counts a declaration's uses, those past the cap included.
func Uses(reference *model.Reference) int { return len(reference.Uses) + reference.More }

// BareName is a symbol's name as a use spells it: "Close" for "Server.Close".
func BareName(symbol string) string {
	parts := strings.FieldsFunc(symbol, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(parts) == 0 {
		return symbol
	}
	return parts[len(parts)-1]
}

// Owner is "Server" for "Server.Close", and empty for a symbol that is no member.
func Owner(symbol string) string { return symbol[:max(strings.LastIndexByte(symbol, '.'), 0)] }

// MaxCodeBytes is about the most of a use or a signature that any format but JSON prints.
const MaxCodeBytes = 160

// AroundName clips a long line to the part that has the symbol's name and what follows it. It does not escape it.
func AroundName(text, symbol string) string {
	const ellipsis, keptBefore = "…", 40
	if len(text) <= MaxCodeBytes+len(ellipsis) {
		return text
	}
	for offset := range words.Offsets(text, BareName(symbol)) {
		if start := min(offset-keptBefore, len(text)-MaxCodeBytes); offset > 2*keptBefore {
			text = ellipsis + text[RuneStart(text, start):]
		}
		break
	}
	if len(text) > MaxCodeBytes+len(ellipsis)+utf8.UTFMax {
		text = text[:RuneStart(text, MaxCodeBytes)] + ellipsis
	}
	return text
}

// RuneStart moves offset back, out of a character.
func RuneStart(text string, offset int) int {
	for offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}
