// Package excerpt leaves runs of statements out of a file before it is parsed.
// Most of a file is far from any change, and parsing it would be most of the cost.
package excerpt

import (
	"sort"

	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
)

// An Excerpt is the part of one version of a file that is parsed.
type Excerpt struct {
	// Lines have their endings, as in the file.
	Lines []string
	// Text is those lines, ready to parse.
	Text syntax.Text

	file *File
	// seams are the lines above which something was left out, and resumesAt has the file's line for each.
	seams     []lineno.Parsed
	resumesAt []lineno.File
	leftOut   []string
}

// without leaves ascending runs out of a file.
func (f *File) without(cuts []lineno.Run[lineno.File]) Excerpt {
	if len(cuts) == 0 {
		return f.Whole()
	}
	e := Excerpt{file: f}
	at := lineno.File(0)
	for _, cut := range cuts {
		e.Lines = append(e.Lines, f.lines[at:cut.Start]...)
		e.seams, e.resumesAt = append(e.seams, e.end()), append(e.resumesAt, cut.End)
		e.leftOut = append(e.leftOut, f.text.Source[f.text.LineStart(lineno.Parsed(cut.Start)):f.text.LineStart(lineno.Parsed(cut.End))])
		at = cut.End
	}
	e.Lines = append(e.Lines, f.lines[at:]...)
	e.prepare(f.text.Source)
	return e
}

// prepare sets Text. Rules look for facts, such as a macro's definition, in the whole file.
func (e *Excerpt) prepare(whole string) {
	e.Text = e.file.language.Prepare(e.Lines)
	e.Text.Whole, e.Text.Seams, e.Text.LeftOut = whole, e.seams, e.leftOut
}

func (e *Excerpt) end() lineno.Parsed { return lineno.Parsed(len(e.Lines)) }

// FileLine finds a line in the file. The end of the text counts as its last line.
func (e *Excerpt) FileLine(line lineno.Parsed) lineno.File {
	line = min(line, max(e.end()-1, 0))
	seamsAbove := sort.Search(len(e.seams), func(i int) bool { return e.seams[i] > line })
	if seamsAbove == 0 {
		return lineno.File(line)
	}
	return e.resumesAt[seamsAbove-1] + lineno.File(line-e.seams[seamsAbove-1])
}

// IsIdle reports a line of a notebook that holds only outputs or framing.
func (e *Excerpt) IsIdle(line lineno.Parsed) bool {
	return e.file.parts != nil && e.file.CellPart(e.FileLine(line)).IsIdle()
}

// ParsedLine is the reverse of [Excerpt.FileLine]. It reports false for a line that was left out.
func (e *Excerpt) ParsedLine(line lineno.File) (lineno.Parsed, bool) {
	seamsAbove := sort.Search(len(e.seams), func(i int) bool { return e.resumesAt[i] > line })
	parsed := lineno.Parsed(line)
	if seamsAbove > 0 {
		parsed = e.seams[seamsAbove-1] + lineno.Parsed(line-e.resumesAt[seamsAbove-1])
	}
	return parsed, seamsAbove == len(e.seams) || parsed < e.seams[seamsAbove]
}

// A Pair is the excerpts of both versions, which lack the same lines, and their line diff.
type Pair struct {
	Old, New Excerpt
	Blocks   []lineno.Block[lineno.Parsed]
}

// FileBlocks are the blocks in the lines of the files.
func (p *Pair) FileBlocks() []linediff.Block {
	blocks := make([]linediff.Block, len(p.Blocks))
	for i, b := range p.Blocks {
		// An unchanged line lies between a block and a seam, and both sides lack the same number of lines.
		skipped := 0
		if b.Old.Start > 0 {
			skipped = int(p.Old.FileLine(b.Old.Start-1)) - int(b.Old.Start-1)
		}
		blocks[i] = linediff.Block{
			OldStart: int(b.Old.Start) + skipped, OldEnd: int(b.Old.End) + skipped,
			NewStart: int(b.New.Start) + skipped, NewEnd: int(b.New.End) + skipped,
		}
	}
	return blocks
}

// Patched is the old excerpt with some of the blocks applied. It is in no file,
// so only its Lines and Text have a meaning.
func (p *Pair) Patched(applied []bool) Excerpt {
	patched := Excerpt{file: p.New.file, leftOut: p.Old.leftOut, Lines: make([]string, 0, len(p.New.Lines))}
	at, seams := lineno.Parsed(0), p.Old.seams
	keepUpTo := func(end lineno.Parsed) {
		for ; len(seams) > 0 && seams[0] < end; seams = seams[1:] {
			patched.seams = append(patched.seams, patched.end()+seams[0]-at)
		}
		patched.Lines = append(patched.Lines, p.Old.Lines[at:end]...)
	}
	for i, block := range p.Blocks {
		if applied[i] {
			keepUpTo(block.Old.Start)
			patched.Lines = append(patched.Lines, p.New.Lines[block.New.Start:block.New.End]...)
			at = block.Old.End
		}
	}
	keepUpTo(p.Old.end())
	patched.prepare(p.New.Text.Whole)
	return patched
}
