package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// Fit returns one prompt within the budget. If the diff is too large, it keeps
// the most important hunks whole and in their order, and ends with a notice
// that names the files left out, as far as the budget can hold their names.
func Fit(diff *model.Diff, opts Options) (Prompt, error) {
	if err := opts.Validate(); err != nil {
		return Prompt{}, err
	}
	opts = opts.withDefaults()
	pieces, err := cutIntoPieces(diff, opts)
	if err != nil {
		return Prompt{}, err
	}
	if whole := assemble(pieces, "", opts); whole.Tokens <= opts.MaxTokens {
		return whole, nil
	}
	ranks := make(map[*piece]int, len(pieces))
	for _, p := range pieces {
		ranks[p] = rank(p)
	}
	f := fitter{opts: opts, pieces: pieces, ranked: slices.Clone(pieces)}
	slices.SortStableFunc(f.ranked, func(a, b *piece) int { return cmp.Compare(ranks[a], ranks[b]) })
	var prompt Prompt
	for _, level := range []detail{withLines, withNames, withCount} {
		var fits bool
		if prompt, fits = f.attempt(level); fits {
			return prompt, nil
		}
	}
	return Prompt{}, fmt.Errorf("%w: %d tokens cannot say what is left out, which takes %d", ErrBudgetTooSmall, opts.MaxTokens, prompt.Tokens)
}

type fitter struct {
	opts           Options
	pieces, ranked []*piece
}

// attempt fills the budget by the pieces' own costs. Tokens do not quite add up,
// so it then counts the whole, and gives up pieces until that fits.
func (f *fitter) attempt(level detail) (prompt Prompt, fits bool) {
	chosen, ok := f.choose(level)
	for ok {
		if prompt = f.build(chosen, level); prompt.Tokens <= f.opts.MaxTokens {
			return prompt, true
		}
		ok = len(chosen) > 0
		for excess := prompt.Tokens - f.opts.MaxTokens; excess > 0 && len(chosen) > 0; chosen = chosen[:len(chosen)-1] {
			last := chosen[len(chosen)-1]
			excess -= last.cost + last.section.cost
		}
	}
	return prompt, false
}

// choose starts from a notice that lists everything, and turns its entries into
// text by rank. It refuses a notice whose line numbers would crowd out the code.
func (f *fitter) choose(level detail) (chosen []*piece, ok bool) {
	entryCost, placeCost := map[*section]int{}, map[*piece]int{}
	listed := 0
	for _, p := range f.pieces {
		if level != withCount && p == p.section.pieces[0] {
			entryCost[p.section] = f.opts.Count(entry(p.section, nil, level))
			listed += entryCost[p.section]
		}
		if level == withLines {
			placeCost[p] = f.opts.Count(", " + place(p))
			listed += placeCost[p]
		}
	}
	if level == withLines && listed > f.opts.MaxTokens/4 {
		return nil, false
	}
	room := f.opts.MaxTokens - listed - f.opts.Count("\n"+headline(len(entryCost), level))
	shown := map[*section]int{}
	for _, p := range f.ranked {
		cost := p.cost - placeCost[p]
		if shown[p.section] == 0 {
			cost += p.section.cost
		}
		if shown[p.section] == len(p.section.pieces)-1 {
			cost -= entryCost[p.section]
		}
		if cost <= room {
			room -= cost
			shown[p.section]++
			chosen = append(chosen, p)
		}
	}
	return chosen, true
}

func (f *fitter) build(chosen []*piece, level detail) Prompt {
	isChosen := make(map[*piece]bool, len(chosen))
	for _, p := range chosen {
		isChosen[p] = true
	}
	var shown []*piece
	var omitted []Omission
	var entries strings.Builder
	for rest := f.pieces; len(rest) > 0; rest = rest[len(rest[0].section.pieces):] {
		s := rest[0].section
		var left []*piece
		for _, p := range s.pieces {
			if isChosen[p] {
				shown = append(shown, p)
			} else {
				left = append(left, p)
			}
		}
		if left != nil {
			lines := significantLines(left...)
			omitted = append(omitted, Omission{Path: s.file.Path(), Ranges: lines.Ranges, OldRanges: lines.OldRanges, Unnamed: level == withCount})
			entries.WriteString(entry(s, left, level))
		}
	}
	prompt := assemble(shown, headline(len(omitted), level)+entries.String(), f.opts)
	prompt.Omitted = omitted
	return prompt
}
