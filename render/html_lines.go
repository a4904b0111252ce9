package render

import (
	"bufio"
	"fmt"
	"html"
	"slices"
	"strconv"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

// htmlLines writes a file's rows once. The style sheet makes all four views of
// them: each block is a grid of old and new cells, which the script reorders for the unified view.
type htmlLines struct {
	out  *bufio.Writer
	file *model.File
	ids  lineIDs
	// The last hunks with a heading in git's view and in ours.
	gitHunk, astHunk *model.Hunk
}

func (h *htmlLines) write(texts ...string) {
	for _, text := range texts {
		h.out.WriteString(text)
	}
}

// longestBlock leaves room for the notes between rows in a grid of Firefox, which draws all rows past 10,000 in one place.
const longestBlock = 3000

func (h *htmlLines) part(rows []layout.Row, unfold bool) {
	folded := rows[0].Folded
	if rows[0].Move != nil {
		h.heading(rows[0].Hunk, false)
	}
	if folded {
		h.openFold(rows, unfold)
		defer h.write("</details>\n")
	}
	for own := range layout.ByHunk(rows) {
		h.heading(own[0].Hunk, folded)
		for block := range layout.Blocks(own) {
			for rows := range slices.Chunk(block, longestBlock) {
				h.block(rows)
			}
		}
	}
}

func (h *htmlLines) openFold(rows []layout.Row, unfold bool) {
	class, open := "fold", ""
	if countFolded(rows).lines() > 0 {
		class = "fold significant"
	}
	if unfold {
		open = " open"
	}
	h.write(`<details class="`, class, `"`, open, "><summary>", html.EscapeString(foldText(h.file, rows)), "</summary>\n")
}

// heading stands at the hunk's start in git's view, and after any leading fold in ours.
func (h *htmlLines) heading(hunk *model.Hunk, folded bool) {
	var class string
	switch forGit, forAST := hunk != h.gitHunk, hunk != h.astHunk && !folded; {
	case forGit && forAST:
		class, h.astHunk = "hunk", hunk
	case forGit:
		class = "hunk noise"
	case forAST:
		class, h.astHunk = "hunk ast-only", hunk
	default:
		return
	}
	h.gitHunk = hunk
	h.write(`<div class="`, class, `">`, html.EscapeString(escape.Text(hunk.Header)), "</div>\n")
}

func (h *htmlLines) block(rows []layout.Row) {
	if rows[0].Context() {
		h.write("<div class=\"block\">\n")
	} else {
		h.write("<div class=\"block change\">\n")
	}
	for i := range rows {
		before, after := &rows[i].Old, &rows[i].New
		if before.StartsMove || after.StartsMove {
			h.move(before, "old", "R")
			h.move(after, "new", "L")
		}
		h.examples(before, "old")
		h.examples(after, "new")
		h.cell(before, true)
		h.cell(after, false)
		h.write("\n")
	}
	h.write("</div>\n")
}

func (h *htmlLines) move(cell *layout.Cell, side, otherSide string) {
	if !cell.StartsMove {
		h.write(`<i class="ast-only"></i>`)
		return
	}
	fmt.Fprintf(h.out, `<a class="move ast-only %s" href="#%s%s%d">%s</a>`, side,
		pathID(cell.Move.Path), otherSide, cell.Move.Line, html.EscapeString(moveText(h.file, cell.Line)))
}

func (h *htmlLines) examples(cell *layout.Cell, side string) {
	for _, example := range cell.Introduces {
		h.write(`<div class="repeat ast-only `, side, `">`, html.EscapeString(exampleText(example)), "</div>")
	}
}

func (h *htmlLines) cell(cell *layout.Cell, old bool) {
	if cell.Line == nil {
		h.write("<i></i>")
		return
	}
	side, id, number := "new", h.ids.new, strconv.Itoa(cell.NewNo)
	if old {
		side, id, number = "old", h.ids.old, strconv.Itoa(cell.OldNo)
	}
	h.write(`<p id="`, id, number, `" class="`, side)
	switch {
	case cell.Noise():
		h.write(` noise" title="`, html.EscapeString(describe.Noise(cell.Line)))
	case cell.Move != nil:
		h.write(" moved")
	case !cell.Changed() && !old:
		h.write(`" data-old="`, strconv.Itoa(cell.OldNo))
	}
	h.write(`"><a href="#`, id, number, `">`, number, "</a><code>")
	classes := [...]string{model.TokenKeyword: "k", model.TokenString: "s", model.TokenNumber: "n", model.TokenComment: "c", model.TokenType: "t"}
	for run := range cell.Runs() {
		switch text := html.EscapeString(run.Text); {
		case run.Spelt:
			h.write(`<mark data-source="`, html.EscapeString(run.Source), `">`, text, "</mark>")
		case run.Emphasised:
			h.write("<mark>", text, "</mark>")
		case run.Class != 0 && int(run.Class) < len(classes):
			h.write(`<span class="`, classes[run.Class], `">`, text, "</span>")
		default:
			h.write(text)
		}
	}
	h.write("</code></p>")
}
