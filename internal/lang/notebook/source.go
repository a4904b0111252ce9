package notebook

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/cells"
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A line is one line of a cell's source, with its line break, and the places of its parts in the file.
type line struct {
	text   string
	pieces []syntax.Piece
}

func linesOf(source syntax.Raw) (lines []line) {
	var pieces []syntax.Piece
	var text strings.Builder
	endLine := func() {
		lines, pieces = append(lines, line{text.String(), pieces}), nil
		text.Reset()
	}
	for quoted := range source.Children() {
		if !quoted.Is("string") {
			continue
		}
		for piece := range cells.Pieces(source.Source(), quoted.Start(), quoted.End()) {
			pieces = append(pieces, syntax.Piece{Text: piece.Text, Extent: syntax.Extent{Start: piece.Start, End: piece.End}})
			if text.WriteString(piece.Text); piece.Text == "\n" {
				endLine()
			}
		}
	}
	if len(pieces) > 0 {
		endLine()
	}
	return lines
}

func embedSource(source syntax.Raw) syntax.Action {
	lines := linesOf(source)
	if len(lines) == 0 {
		return syntax.Action{Op: syntax.OpReflow}
	}
	switch settingOf(source.Parent(), "cell_type").Text() {
	case `"markdown"`:
		return embed("markdown", lines)
	case `"code"`:
		return embedCode(kernelLanguage(source), lines)
	default:
		return embed("", lines)
	}
}

// embed compares the lines as text if there are no rules for the language.
func embed(language string, lines []line) syntax.Action {
	inner := syntax.Inner{Language: lang.Named(language), Path: "cell"}
	if inner.Language != nil {
		inner.Path += lang.FilesOf(language).Extensions[0]
	}
	for _, l := range lines {
		inner.Pieces = append(inner.Pieces, l.pieces...)
	}
	return syntax.Embed(inner)
}

// kernelLanguages are those whose kernels run a cell as the language would.
const kernelLanguages = "javascript typescript bash go rust scala kotlin java ruby php lua elixir swift groovy sql"

func embedCode(kernel string, lines []line) syntax.Action {
	// Each kernel has commands of its own: %use, :dep, !ls, //> using.
	isCommand := func(l line) bool {
		return kit.IsOneOf(l.firstByte(), "%!:") || kit.HoldsAny(l.text, "#!", "//%", "//>")
	}
	switch {
	case slices.ContainsFunc(lines, func(l line) bool { return strings.Contains(l.text, standInMark) }):
		return embed("", lines)
	case kernel == "python":
		return embedIPython(lines)
	case kit.Lists(kernelLanguages, kernel) && !slices.ContainsFunc(lines, isCommand):
		return embed(kernel, lines)
	default:
		return embed("", lines)
	}
}

// firstByte is the first that is no white space, or 0.
func (l line) firstByte() byte {
	if text := strings.TrimSpace(l.text); text != "" {
		return text[0]
	}
	return 0
}

// standInMark starts the names that stand for what a cell's language cannot read.
const standInMark = "_siftdiff_"

// asName puts one name, which spells the line's text, in that text's place. So the line is compared exactly.
func (l line) asName() line {
	start, end := len(l.text)-len(strings.TrimLeft(l.text, " \t")), len(strings.TrimSuffix(l.text, "\n"))
	return l.replace(start, end, standInMark+hex.EncodeToString([]byte(l.text[start:end])))
}

// replace lets a text stand for a run of the line's bytes.
func (l line) replace(start, end int, text string) line {
	before, rest := splitPieces(l.pieces, start)
	replaced, after := splitPieces(rest, end-start)
	standIn := syntax.Piece{Text: text, Extent: syntax.Extent{Start: replaced[0].Start, End: replaced[len(replaced)-1].End}}
	return line{l.text[:start] + text + l.text[end:], slices.Concat(before, []syntax.Piece{standIn}, after)}
}

// splitPieces cuts at an offset into their text, which must not lie inside an escape.
func splitPieces(pieces []syntax.Piece, offset int) (before, after []syntax.Piece) {
	for i, piece := range pieces {
		if offset == 0 {
			return pieces[:i], pieces[i:]
		}
		if offset < len(piece.Text) {
			head, tail := piece, piece
			head.Text, head.End = piece.Text[:offset], piece.Start+offset
			tail.Text, tail.Start = piece.Text[offset:], piece.Start+offset
			return append(slices.Clone(pieces[:i]), head), append([]syntax.Piece{tail}, pieces[i+1:]...)
		}
		offset -= len(piece.Text)
	}
	return pieces, nil
}
