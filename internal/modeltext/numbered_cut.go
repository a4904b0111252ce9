package modeltext

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

const numberedContext = 3

// statementReach bounds the search, in items, for the other lines of a statement that was wrapped anew.
const statementReach = 12

// A hunkCutter cuts a file's hunks, which surround noise too, into those that surround significant lines.
type hunkCutter struct {
	file   *model.File
	opts   Options
	scopes scopeTree
}

func (c hunkCutter) cut(hunk *model.Hunk) (passages []*Passage) {
	if !hunk.Significant() {
		return nil
	}
	items := readingOrder(hunk)
	kept := keptAroundChanges(items, contextOf(hunk, numberedContext))
	if hunk.FunctionContext {
		for i, inFunction := range c.scopes.inChangedFunctions(items, func(i int) bool { return items[i].Significant }) {
			kept[i] = kept[i] || inFunction
		}
	}
	for _, run := range runsOf(kept) {
		symbol := hunk.Symbol
		if wasCut := run.end-run.start < len(items); wasCut && len(c.file.Scopes) > 0 {
			symbol = c.scopes.nameFor(items, run.start, run.end, func(i int) bool { return items[i].Significant })
		}
		if passage := c.passage(items[run.start:run.end], symbol); passage.shows() {
			passage.Lean = c.withoutNoise(items[run.start:run.end], symbol)
			passages = append(passages, passage)
		}
	}
	return passages
}

func (p *Passage) shows() bool {
	return slices.ContainsFunc(p.Rows, func(row Row) bool { return row.Line.Significant })
}

// keptAroundChanges marks the significant items, their statements and their context.
func keptAroundChanges(items []item, context int) []bool {
	core := make([]bool, len(items))
	for i, it := range items {
		core[i] = core[i] || it.Significant
		// The "total +=" above a changed line was joined with it, and belongs in the old block.
		if it.partner != none && (it.Significant || (it.Type == model.LineRemoved && items[it.partner].Significant)) {
			if first, last := min(i, it.partner), max(i, it.partner); last-first <= statementReach {
				for j := first; j <= last; j++ {
					core[j] = true
				}
			}
		}
	}
	kept := slices.Clone(core)
	for _, run := range runsOf(core) {
		keepContext(items, core, kept, run.start-1, -1, context)
		keepContext(items, core, kept, run.end, +1, context)
	}
	return kept
}

// keepContext marks the context in one direction.
func keepContext(items []item, core, kept []bool, from, step, context int) {
	within := func(i int) bool { return 0 <= i && i < len(items) && !core[i] }
	// Where no noise is in the way, the comparison's own context stands, whatever it was.
	end := from
	for within(end) && items[end].Type == model.LineContext {
		end += step
	}
	if !within(end) {
		context = len(items)
	}
	// A long comment that was removed takes up no lines of the new side.
	const oldLinesForEachNew = 4
	newLeft, oldLeft := context, context*oldLinesForEachNew
	for i := from; within(i); i += step {
		it := items[i]
		becameKeptLine := it.Type == model.LineRemoved && it.partner != none && kept[it.partner]
		if oldLeft == 0 || (newLeft == 0 && !becameKeptLine) {
			return
		}
		if kept[i] = true; it.Type == model.LineRemoved {
			oldLeft--
		} else {
			newLeft--
		}
	}
}

// A run is a range of indexes, end excluded.
type run struct{ start, end int }

func (r run) has(i int) bool { return r.start <= i && i < r.end }

func runsOf(marks []bool) (runs []run) {
	for i, marked := range marks {
		switch last := len(runs) - 1; {
		case !marked:
		case last >= 0 && runs[last].end == i:
			runs[last].end++
		default:
			runs = append(runs, run{i, i + 1})
		}
	}
	return runs
}

func (c hunkCutter) passage(items []item, symbol string) *Passage {
	rows, blockStart := make([]Row, len(items)), 0
	for i, it := range items {
		rows[i] = Row{Line: it.Line, Text: it.Text}
		if it.Type == model.LineContext {
			removedFirst(rows[blockStart:i])
			blockStart = i + 1
		}
	}
	removedFirst(rows[blockStart:])
	at := items[0].at
	for i := range rows {
		rows[i].at, at = at, at.after(rows[i].Line)
	}
	return &Passage{Rows: rows, print: hunkPrinter{c.file, c.opts, symbol}.print}
}

// withoutNoise gives the items as hunks that stop at each line of noise. It is nil if there is none.
func (c hunkCutter) withoutNoise(items []item, symbol string) *Passage {
	clean := make([]bool, len(items))
	for i, it := range items {
		clean[i] = !isNoise(it.Line)
	}
	if c.opts.Format == Annotated || !slices.Contains(clean, false) {
		return nil
	}
	lean := &Passage{}
	var hunks []*Passage
	for _, run := range runsOf(clean) {
		hunks = append(hunks, c.passage(items[run.start:run.end], symbol))
		lean.Rows = append(lean.Rows, hunks[len(hunks)-1].Rows...)
	}
	lean.print = func(out *strings.Builder, _ []Row, _ string) {
		for _, hunk := range hunks {
			out.WriteString(hunk.Text())
		}
	}
	return lean
}
