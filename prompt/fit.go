package prompt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// Fit returns one prompt within the budget. If the diff is too large, it keeps
// the most important hunks in their order, and ends with a notice that names the
// files left out, as far as the budget can hold their names. A hunk's significant
// lines stay together, but it may lose the noise around them.
//
// In the format [render.Prompt], the diff's references and definitions take up to
// a tenth of the budget. If all changes fit, they take only the room that is left.
func Fit(diff *model.Diff, opts Options) (Prompt, error) {
	if err := opts.Validate(); err != nil {
		return Prompt{}, err
	}
	opts = opts.withDefaults()
	pieces := cutIntoPieces(diff, opts)
	whole := assemble(pieces, "", opts)
	if whole.Tokens <= opts.MaxTokens {
		if prompt, isComplete := whole.withReferences(diff, opts); isComplete {
			return prompt, nil
		}
	}
	narrower := leavingRoom(diff, pieces, opts)
	fitted, err := fit(whole, narrower)
	if err != nil && narrower.MaxTokens < opts.MaxTokens {
		fitted, err = fit(whole, opts)
	}
	if err != nil {
		return Prompt{}, err
	}
	relevant := *diff
	relevant.Definitions = fitted.calledIn(diff.Definitions)
	prompt, _ := fitted.withReferences(&relevant, opts)
	return prompt, nil
}

func fit(whole draft, opts Options) (draft, error) {
	if whole.Tokens <= opts.MaxTokens {
		return whole, nil
	}
	pieces := whole.pieces
	f := fitter{opts: opts, pieces: pieces, ranked: slices.Clone(pieces), leans: map[*piece]*piece{}}
	ranks := make(map[*piece]rank, len(pieces))
	for _, p := range pieces {
		ranks[p], f.leans[p] = rankOf(p), p.lean(opts)
	}
	slices.SortStableFunc(f.ranked, func(a, b *piece) int {
		rankA, rankB := ranks[a], ranks[b]
		return slices.Compare(rankA[:], rankB[:])
	})
	var prompt draft
	for _, level := range []detail{withLines, withNames, withCount} {
		var fits bool
		if prompt, fits = f.attempt(level); fits {
			return prompt, nil
		}
	}
	return draft{}, fmt.Errorf("%w: %d tokens cannot say what is left out, which takes %d", ErrBudgetTooSmall, opts.MaxTokens, prompt.Tokens)
}

type fitter struct {
	opts           Options
	pieces, ranked []*piece
	leans          map[*piece]*piece
}

// A step puts a piece into the prompt in some form: lean or whole. A later step may make a lean one whole.
type step struct {
	piece, form *piece
	cost        int
}

// attempt fills the budget by the pieces' own costs. Tokens do not quite add up,
// so it then counts the whole, and takes steps back until that fits.
func (f *fitter) attempt(level detail) (prompt draft, fits bool) {
	steps, ok := f.choose(level)
	for ok {
		if prompt = f.build(steps, level); prompt.Tokens <= f.opts.MaxTokens {
			return prompt, true
		}
		ok = len(steps) > 0
		for excess := prompt.Tokens - f.opts.MaxTokens; excess > 0 && len(steps) > 0; steps = steps[:len(steps)-1] {
			excess -= steps[len(steps)-1].cost
		}
	}
	return prompt, false
}

// choose starts from a notice that lists everything, and turns its entries into
// text by rank. It refuses a notice that would crowd out the code.
func (f *fitter) choose(level detail) (steps []step, ok bool) {
	purse := f.newPurse(level)
	crowdsOut := (level == withLines && purse.listed > f.opts.MaxTokens/4) ||
		(level == withNames && purse.listedForRepeats > f.opts.MaxTokens/4)
	if crowdsOut {
		return nil, false
	}
	forms := map[*piece]*piece{}
	take := func(p, form *piece) bool {
		cost, affordable := purse.pay(p, forms[p], form)
		if affordable {
			forms[p], steps = form, append(steps, step{p, form, cost})
		}
		return affordable
	}
	for _, p := range f.ranked {
		// Noise must not take the room of a change that ranks lower.
		lean := f.leans[p]
		isMostlyNoise := lean != nil && p.cost > 2*lean.cost
		if (isMostlyNoise || !take(p, p)) && lean != nil {
			take(p, lean)
		}
	}
	for _, p := range f.ranked {
		if form := forms[p]; form != nil && form != p {
			take(p, p)
		}
	}
	return steps, true
}

// missing returns what a prompt lacks of a piece that it has in some form, or not at all.
func missing(p, form *piece) []share {
	switch {
	case form == nil:
		return p.shares
	case form != p && len(p.shares[0].comments) > len(form.shares[0].comments):
		return []share{{file: p.section.File, comments: p.shares[0].comments}}
	default:
		return nil
	}
}

func (f *fitter) build(steps []step, level detail) draft {
	forms := make(map[*piece]*piece, len(steps))
	for _, s := range steps {
		forms[s.piece] = s.form
	}
	var shown []*piece
	var incomplete []*model.File
	left, isShown := map[*model.File][]share{}, map[*model.File]bool{}
	for _, p := range f.pieces {
		if form := forms[p]; form != nil {
			shown, isShown[p.section.File] = append(shown, form), true
		}
		for _, lacked := range missing(p, forms[p]) {
			if left[lacked.file] == nil {
				incomplete = append(incomplete, lacked.file)
			}
			left[lacked.file] = append(left[lacked.file], lacked)
		}
	}
	var omitted []Omission
	var notice strings.Builder
	if len(incomplete) > 0 {
		notice.WriteString(headline(len(incomplete), level))
	}
	for _, file := range incomplete {
		omitted = append(omitted, omission(file, left[file], level))
		notice.WriteString(entry(file, left[file], isShown[file], level))
	}
	prompt := assemble(shown, notice.String(), f.opts)
	prompt.Omitted = omitted
	return prompt
}
