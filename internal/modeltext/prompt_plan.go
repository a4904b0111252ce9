package modeltext

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// This file decides which lines of a hunk become rows of a prompt.

const promptContext = 2

// A hunkPlan is a hunk's items and what becomes of each.
type hunkPlan struct {
	hunk   *model.Hunk
	items  []item
	states []state
	// wantContext has the folds that get context although they are no rows.
	wantContext []run
}

type state struct {
	// fold, if set, stands for the line unless it is needed as context.
	fold *fold
	// repeats explain the line. It is then folded, or part of an example.
	repeats   []*repeatNote
	isExample bool
	// isChange marks a significant line that is shown for its own sake, with context.
	isChange bool
	// isNear marks a line within the context of such a change.
	isNear bool
	// adjoinsChange marks the first or last line of an arrival, where the context of a change beside it ends.
	adjoinsChange bool
	shown         bool
}

// A fold is some changed lines that a remark stands for.
type fold struct {
	lines []*model.Line
	// otherEnd has the old lines of a move that get no remark of their own.
	otherEnd []*model.Line
	// words gives the remark that takes their place among rows. A repeated edit has none.
	words func() string
	// isAlwaysSaid says that no other remark names the lines.
	isAlwaysSaid bool
	// arrival spans the items of a move at its new place, or of an added copy of a block, if they are too many to print.
	arrival run
}

// savesNothing reports a few lines, such as one import, that are shorter than the remark in their place would be.
func (f *fold) savesNothing() bool {
	if f.isAlwaysSaid || len(f.lines) > shortMove {
		return false
	}
	size := 0
	for _, line := range f.lines {
		size += len(line.Text)
	}
	return size <= len(f.words())
}

func (f *fileLayout) chooseRows(plan *hunkPlan) {
	f.markChanges(plan)
	context := contextOf(plan.hunk, promptContext)
	for i := range plan.states {
		if plan.states[i].isChange {
			plan.states[i].isNear = true
			f.markContext(plan, i-1, -1, context, false)
			f.markContext(plan, i+1, +1, context, false)
		}
	}
	for _, folded := range plan.wantContext {
		f.markContext(plan, folded.start-1, -1, context, true)
		f.markContext(plan, folded.end, +1, context, true)
	}
	if plan.hunk.FunctionContext {
		for i, inFunction := range f.scopes.inChangedFunctions(plan.items, func(i int) bool { return plan.states[i].isChange }) {
			plan.states[i].isNear = plan.states[i].isNear || inFunction
		}
	}
	for i := range plan.items {
		plan.states[i].shown = f.isShown(plan.items[i], &plan.states[i])
	}
	plan.showOtherHalves()
	plan.showRestOfStatements()
}

func (f *fileLayout) markChanges(plan *hunkPlan) {
	for i, it := range plan.items {
		plan.states[i].isChange = it.Significant && plan.states[i].fold == nil
	}
	for _, side := range []model.LineType{model.LineRemoved, model.LineAdded} {
		for start := 0; start < len(plan.items); start++ {
			end := start
			for end < len(plan.items) && plan.items[end].Type != model.LineContext {
				end++
			}
			f.leaveOutBlanks(plan, run{start, end}, side)
			start = end
		}
	}
}

// leaveOutBlanks finds the blank lines of one side of a change block that come
// and go with the lines around them. The others are changes: a blank line put
// into a string, or the space that was taken off an empty line.
func (f *fileLayout) leaveOutBlanks(plan *hunkPlan, block run, side model.LineType) {
	isOneSided := !slices.ContainsFunc(plan.items[block.start:block.end], func(it item) bool { return it.Type != side })
	// In a file compared by line, a new paragraph brings the blank line that sets it off.
	edgesGoAlong := isOneSided && (f.file.Engine == model.EngineLine || f.isWhole())
	isSignificant := func(i int) bool { return i != none && plan.items[i].Significant }
	var blanks []int
	above := none
	settle := func(below int) {
		// Between two folded lines, a blank line is an edit of what the remark calls unchanged.
		isEnclosed := isSignificant(above) && isSignificant(below) && (plan.states[above].isChange || plan.states[below].isChange)
		goesAlong := edgesGoAlong && (isSignificant(above) || isSignificant(below))
		for _, i := range blanks {
			if goesAlong || (isEnclosed && (isOneSided || plan.items[i].Text == "")) {
				plan.states[i].isChange = false
			}
		}
		blanks, above = blanks[:0], below
	}
	for i := block.start; i < block.end; i++ {
		switch {
		case plan.items[i].Type != side:
		case isBlank(plan.items[i].Line):
			blanks = append(blanks, i)
		default:
			settle(i)
		}
	}
	settle(none)
}

// markContext marks the items in one direction, up to so many lines of the new side that are not blank.
func (f *fileLayout) markContext(plan *hunkPlan, from, step, lines int, stopsAtFold bool) {
	for i := from; lines > 0 && 0 <= i && i < len(plan.items); i += step {
		it, state := plan.items[i], &plan.states[i]
		if state.isChange || (stopsAtFold && state.fold != nil) {
			return // That one has context of its own.
		}
		// Two lines from each end of a move would read as code with a hole in it. An edit within the move does get context.
		if origin := from - step; state.fold != nil && state.fold.arrival.has(i) && !state.fold.arrival.has(origin) {
			state.adjoinsChange = true
			return
		}
		state.isNear = true
		isShownAnyway := IsChangedComment(it.Line) && state.fold == nil && !f.opts.HideComments
		if it.Type != model.LineRemoved && !isBlank(it.Line) && !isShownAnyway {
			lines--
		}
	}
}

func (f *fileLayout) isShown(it item, state *state) bool {
	switch {
	case state.isChange:
		return true
	case isBlank(it.Line):
		return false
	case state.fold != nil:
		// A line of the new side is context even if it is folded. One of the old side is not.
		return state.isNear && (it.Type == model.LineAdded || state.fold.words == nil || state.fold.savesNothing())
	case IsChangedComment(it.Line):
		isNeededAsExample := state.isExample && slices.ContainsFunc(state.repeats, func(note *repeatNote) bool { return note.inCode })
		return state.isNear || !f.opts.HideComments || isNeededAsExample
	default:
		return state.isNear && it.Type != model.LineRemoved
	}
}

// showOtherHalves shows what a changed row was, or what it became. Else an edit would read as an addition or a removal.
func (plan *hunkPlan) showOtherHalves() {
	for i, it := range plan.items {
		isChangedRow := plan.states[i].shown && (it.Significant || IsChangedComment(it.Line))
		if isChangedRow && it.partner != none && !isBlank(plan.items[it.partner].Line) {
			plan.states[it.partner].shown = true
		}
	}
}

// showRestOfStatements shows the reformatted old lines that make one statement with a significant one.
func (plan *hunkPlan) showRestOfStatements() {
	for i, it := range plan.items {
		if it.Type == model.LineRemoved && plan.states[i].shown && (it.Significant || plan.becameSignificant(i)) {
			plan.followStatement(i, -1)
			plan.followStatement(i, +1)
		}
	}
}

func (plan *hunkPlan) becameSignificant(i int) bool {
	partner := plan.items[i].partner
	return partner != none && plan.items[partner].Significant
}

func (plan *hunkPlan) followStatement(from, step int) {
	last := plan.items[from]
	for i := from + step; 0 <= i && i < len(plan.items) && (i-from)*step <= statementReach; i += step {
		it := plan.items[i]
		if it.Type == model.LineAdded || isBlank(it.Line) {
			continue
		}
		if !isNoise(it.Line) || plan.states[i].fold != nil {
			return
		}
		upper, lower := last, it
		if step < 0 {
			upper, lower = it, last
		}
		wasJoined := it.partner != none && it.partner == last.partner
		// A line that was only respaced is there already, as context.
		isOneLineStill := it.partner != none && withoutSpaces(it.Text) == withoutSpaces(plan.items[it.partner].Text)
		if !wasJoined && (isOneLineStill || !goesOn(upper.Text, lower.Text)) {
			return
		}
		if plan.states[i].shown, last = true, it; it.partner != none {
			plan.states[it.partner].shown = true
		}
	}
}

// goesOn guesses whether a statement goes on from one line to the next, as after "total +=" or before ".then(f)".
func goesOn(upper, lower string) bool {
	upper, lower = strings.TrimSpace(upper), strings.TrimSpace(lower)
	endsOpen := upper != "" && strings.ContainsAny(upper[len(upper)-1:], `([,=+-*&|?.\`)
	startsOpen := lower != "" && strings.ContainsAny(lower[:1], `)].?:+&|,`)
	return endsOpen || startsOpen
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }
