package modeltext

import (
	"slices"

	"github.com/siftdiff/siftdiff/model"
)

// A fileLayout turns one file's hunks into the runs of a prompt.
type fileLayout struct {
	*promptLayout
	file   *model.File
	scopes scopeTree
	// places has the file's folded places of each repeat, and placed those repeats in order.
	places map[*repeatNote][]place
	placed []*repeatNote
}

func newFileLayout(layout *promptLayout, file *model.File) *fileLayout {
	return &fileLayout{promptLayout: layout, file: file, scopes: newScopeTree(file), places: map[*repeatNote][]place{}}
}

func (f *fileLayout) isWhole() bool {
	return f.file.Status == model.StatusAdded || f.file.Status == model.StatusDeleted
}

func (f *fileLayout) passages() (passages []*Passage) {
	plans := make([]*hunkPlan, len(f.file.Hunks))
	for i := range plans {
		items := readingOrder(&f.file.Hunks[i])
		plans[i] = &hunkPlan{hunk: &f.file.Hunks[i], items: items, states: make([]state, len(items))}
	}
	if !f.opts.Unfold {
		f.foldMoves(plans)
	}
	for _, plan := range plans {
		f.foldRepeats(plan)
		f.chooseRows(plan)
		passages = append(passages, f.runs(plan)...)
		f.notePlaces(plan)
	}
	for _, note := range f.placed {
		if note.list == nil { // Its example is a comment, and hidden.
			passages = append(passages, note.startList())
		}
		note.listPlaces(f.file, f.places[note], f.opts)
	}
	return passages
}

// A runBuilder gathers the rows of one run.
type runBuilder struct {
	rows []Row
	// extent spans its items, and blockStart is the first row of the change block at its end.
	extent     run
	blockStart int
	// said has the folds whose remarks it holds, and examples the repeats that it shows first.
	said     map[*fold]bool
	examples []*repeatNote
	// justSaid is the fold whose remark is the last row of the new side. Once rows have followed
	// that, passedOver gathers the fold's further lines, which need a remark if more rows follow.
	justSaid   *fold
	passedOver []*model.Line
}

func (b *runBuilder) add(i int, row Row) {
	if len(b.rows) == 0 {
		b.extent.start = i
	}
	b.rows, b.extent.end = append(b.rows, row), i+1
}

func (b *runBuilder) addRemark(i int, folded *fold) {
	if folded.lines[0].Type == model.LineAdded {
		b.flushPassedOver(i)
		b.justSaid = folded
	}
	b.add(i, Row{Text: folded.words(), Folded: slices.Concat(folded.lines, folded.otherEnd)})
	b.said[folded] = true
}

func (b *runBuilder) addLine(i int, line *model.Line, isContext bool) {
	if line.Type != model.LineRemoved {
		b.flushPassedOver(i)
	}
	if isContext {
		b.endBlock()
		b.blockStart++
	}
	b.add(i, Row{Line: line, Text: line.Text})
}

func (b *runBuilder) flushPassedOver(i int) {
	if len(b.passedOver) > 0 {
		lines := span(Ranges(b.passedOver, model.LineAdded))
		b.add(i, Row{Text: linesOn(model.LineAdded, []model.Range{lines}) + " as said above", Folded: b.passedOver})
	}
	b.justSaid, b.passedOver = nil, nil
}

func (b *runBuilder) endBlock() {
	removedFirst(b.rows[b.blockStart:])
	b.blockStart = len(b.rows)
}

// runs cuts a hunk wherever a line is left out that is neither blank, nor the old form of a context row, nor named by a remark there.
func (f *fileLayout) runs(plan *hunkPlan) (passages []*Passage) {
	b := &runBuilder{said: map[*fold]bool{}}
	endRun := func() {
		if len(b.rows) == 0 {
			return
		}
		b.endBlock()
		passages = append(passages, runPassage(b.rows, f.symbolOf(plan, b.extent)))
		for _, note := range b.examples {
			if note.list == nil && note.lacking == 0 {
				passages = append(passages, note.startList())
			}
		}
		b = &runBuilder{said: map[*fold]bool{}}
	}
	saidBefore := map[*fold]bool{}
	for i, it := range plan.items {
		state := &plan.states[i]
		if folded := state.fold; folded != nil && folded.words != nil && !b.said[folded] {
			isFirstMention := folded.isAlwaysSaid && !saidBefore[folded]
			standsAmongRows := !state.shown && (state.adjoinsChange || (state.isNear && !isBlank(it.Line)))
			if isFirstMention || standsAmongRows || (state.shown && plan.foldGoesOn(i)) {
				b.addRemark(i, folded)
				saidBefore[folded] = true
			}
		}
		isContext := it.Type == model.LineContext || (it.Type == model.LineAdded && isNoise(it.Line) && !IsChangedComment(it.Line))
		oldFormIsShown := it.partner != none && plan.states[it.partner].shown
		endsBlock := isContext && !oldFormIsShown && (it.Type == model.LineContext || !isBlank(it.Line))
		isOldFormOfContext := it.Type == model.LineRemoved && isNoise(it.Line) && !IsChangedComment(it.Line)
		switch {
		case state.shown:
			b.addLine(i, it.Line, endsBlock)
			if state.isExample {
				b.examples = append(b.examples, state.repeats...)
			}
		case isBlank(it.Line) && endsBlock:
			b.endBlock()
		case isBlank(it.Line) || isOldFormOfContext:
		case b.said[state.fold]:
			if it.Type == model.LineAdded && state.fold != b.justSaid {
				b.passedOver = append(b.passedOver, it.Line)
			}
		default:
			endRun()
		}
	}
	endRun()
	return passages
}

// foldGoesOn reports whether a fold has lines after the item that are no rows.
func (plan *hunkPlan) foldGoesOn(from int) bool {
	folded := plan.states[from].fold
	last := folded.lines[len(folded.lines)-1]
	for i := from; i < len(plan.items); i++ {
		if state := &plan.states[i]; state.fold == folded && !state.shown && !isBlank(plan.items[i].Line) {
			return true
		}
		if plan.items[i].Line == last {
			break
		}
	}
	return false
}

// symbolOf names the declaration around a run's first significant row that lies in one, or else around its first change.
func (f *fileLayout) symbolOf(plan *hunkPlan, extent run) string {
	isChange := func(i int) bool { return plan.states[i].isChange }
	if !slices.ContainsFunc(plan.states[extent.start:extent.end], func(s state) bool { return s.isChange }) {
		isChange = func(i int) bool {
			return plan.items[i].Type != model.LineContext && (plan.states[i].shown || plan.states[i].fold != nil)
		}
	}
	if name := f.scopes.nameFor(plan.items, extent.start, extent.end, isChange); name != "" || f.isWhole() {
		return name
	}
	// The hunk's own name is of use where a whole function went, or the diff was stored without scopes.
	isSignificant := func(it item) bool { return it.Significant }
	if slices.ContainsFunc(plan.items[:extent.start], isSignificant) || slices.ContainsFunc(plan.items[extent.end:], isSignificant) {
		return ""
	}
	if !plan.hunk.Significant() {
		return ""
	}
	return plan.hunk.Symbol
}
