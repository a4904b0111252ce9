package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/align"
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/project"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

// describe writes the verdict into the result's hunks and symbols.
func (v *verdict) describe(r *Result, t texts) {
	opts := v.parser.opts
	scopes := scopePair{before: scopesOf(v.pair.Old), after: scopesOf(v.pair.New)}
	r.Hunks = buildHunks(t.extents(opts, func(block linediff.Block) (above, below int) {
		if opts.FunctionContext && v.isSignificant(fileBlock(block)) {
			return scopes.functionsAround(fileBlock(block))
		}
		return 0, 0
	}), t)
	if hasBothSides(&r.File) {
		r.Scopes = scopes.after.touching(t.blocks)
	}

	removed, added := v.newAnnotator(v.marks.Old, &r.File), v.newAnnotator(v.marks.New, &r.File)
	for i := range r.Hunks {
		hunk := &r.Hunks[i]
		for j := range hunk.Lines {
			switch row := &hunk.Lines[j]; row.Type {
			case model.LineRemoved:
				row.Cell = v.parser.before.CellPart(fileLineOf(row))
				removed.annotate(row)
			case model.LineAdded:
				row.Cell = v.parser.after.CellPart(fileLineOf(row))
				added.annotate(row)
			default:
				row.Cell = v.parser.after.CellPart(fileLineOf(row))
			}
		}
		hunk.Symbol = scopes.nameFor(hunk)
		if hunk.Symbol != "" {
			hunk.Header += " " + hunk.Symbol
		}
	}
	if removed.changesProgram || added.changesProgram {
		r.Removed, r.Added = removed.movable, added.movable
		r.Weight += removed.forms.written + added.forms.written
	}
	r.Symbols, r.SymbolDetails = v.changedSymbols(scopes, t)
}

func (v *verdict) isSignificant(block lineno.Block[lineno.File]) bool {
	side, line := v.pair.Old, block.Old.Start
	if block.Old.Start == block.Old.End {
		side, line = v.pair.New, block.New.Start
	}
	parsed, _ := side.Excerpt.ParsedLine(line)
	return v.marks.AnyLine(side.BlockOf(parsed), (*project.Side).Significant)
}

// An annotator copies the verdict on one side into its changed rows.
type annotator struct {
	side    *project.Side
	forms   *formWriter
	applied []bool
	ignored project.Kinds
	// wholeFile says that the file was added or deleted, so that even its blank lines count.
	wholeFile bool

	movable        []Movable
	changesProgram bool
}

func (v *verdict) newAnnotator(side *project.Side, file *model.File) *annotator {
	return &annotator{
		side: side, forms: newFormWriter(side.Side), applied: v.applied,
		ignored: v.parser.opts.ignoredKinds(), wholeFile: !hasBothSides(file),
	}
}

func (a *annotator) annotate(row *model.Line) {
	line, _ := a.side.Excerpt.ParsedLine(fileLineOf(row)) // A changed line is never left out.
	marks, block := &a.side.Marks[line], a.side.BlockOf(line)
	kinds := cmp.Or(marks.Kinds, project.Format)
	if counterpart := a.counterpartOf(line); counterpart != lineno.None {
		row.Counterpart = int(a.side.Other.Number(counterpart))
		if endingChanged := (row.EOL == model.EOLCRLF) != strings.HasSuffix(a.side.Other.Excerpt.Lines[counterpart], "\r\n"); endingChanged {
			kinds |= project.Format
		}
	}
	significant := kinds &^ a.ignored
	if significant == 0 {
		row.Spans = MergeSpans(row.Text, marks.NoiseSpans)
	} else {
		row.Spans = MergeSpans(row.Text, marks.Spans)
	}
	if a.wholeFile && significant < project.Docstring && !row.Cell.IsIdle() {
		significant = project.Code
	}
	row.Significant, row.Kind = significant != 0, weightiest(cmp.Or(significant, kinds))
	row.Companion = !row.Significant && a.applied[block]

	a.changesProgram = a.changesProgram || ChangesProgram(row)
	// Noise with a word in it is code that stayed, and so is the end of no move.
	if ChangesProgram(row) || (!row.Cell.IsIdle() && !a.forms.holdsWord(line)) {
		movable := movableOf(row, block)
		if kinds&project.Text == 0 {
			movable.Form = a.forms.formOf(line)
		}
		if a.movable == nil {
			a.movable = make([]Movable, 0, a.changedLines())
		}
		a.movable = append(a.movable, movable)
	}
}

func (a *annotator) changedLines() (count int) {
	for block := range int32(len(a.applied)) {
		start, end := a.side.Extent(block)
		count += int(end - start)
	}
	return count
}

// counterpartOf is the line of the other side that holds a line's first surviving token.
func (a *annotator) counterpartOf(line lineno.Parsed) lineno.Parsed {
	s, found := a.side, lineno.Parsed(lineno.None)
	if s.Marks[line].Displaced {
		return found
	}
	a.forms.atomsOn(line, func(rank int32, atom *syntax.Atom) {
		if partner := s.Partner[s.Nth(rank)]; found == lineno.None && atom.Line == line && partner != align.None {
			found = s.Other.Atoms[partner].Line
		}
	})
	return found
}

// MergeSpans joins spans that overlap or have only spaces between them.
func MergeSpans(text string, spans []model.Span) []model.Span {
	slices.SortFunc(spans, func(a, b model.Span) int { return a.Start - b.Start })
	merged := spans[:0]
	for _, span := range spans {
		last := len(merged) - 1
		joinsLast := last >= 0 && (span.Start <= merged[last].End || strings.TrimLeft(text[merged[last].End:span.Start], " ") == "")
		if joinsLast {
			merged[last].End = max(merged[last].End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}
