package prompt

import "github.com/siftdiff/siftdiff/model"

// A purse keeps the account of a budget. It starts with the notice paid in full,
// and gets back the cost of each part of it that a piece makes needless.
type purse struct {
	opts  Options
	level detail
	room  int
	// listed is the cost of the notice's entries, and listedForRepeats of those for files that have no section of their own.
	listed, listedForRepeats int
	// lacking counts the shares of each file that are not yet in the prompt.
	lacking   map[*model.File]int
	hasHeader map[*section]bool
}

func (f *fitter) newPurse(level detail) *purse {
	p := &purse{opts: f.opts, level: level, lacking: map[*model.File]int{}, hasHeader: map[*section]bool{}}
	hasSection := map[*model.File]bool{}
	for _, one := range f.pieces {
		hasSection[one.section.File] = true
		for _, told := range one.shares {
			p.lacking[told.file]++
			p.listed += p.placeCost(told)
		}
	}
	for file := range p.lacking {
		cost := p.entryCost(file)
		if p.listed += cost; !hasSection[file] {
			p.listedForRepeats += cost
		}
	}
	p.room = f.opts.MaxTokens - p.listed - f.opts.Count(f.opts.gap()+headline(len(p.lacking), level))
	return p
}

func (p *purse) entryCost(file *model.File) int {
	if p.level == withCount {
		return 0
	}
	return p.opts.Count(entry(file, nil, false, p.level))
}

func (p *purse) placeCost(told share) int {
	if p.level != withLines {
		return 0
	}
	return p.opts.Count(", " + told.place())
}

// pay changes the form in which the prompt has a piece, if there is room. from is nil for a piece that it lacks.
// The cost that it returns is that of the text alone.
func (p *purse) pay(one, from, to *piece) (cost int, affordable bool) {
	if cost = to.cost; from != nil {
		cost -= from.cost
	}
	if !p.hasHeader[one.section] {
		cost += one.section.cost
	}
	refund, change := 0, map[*model.File]int{}
	for _, told := range missing(one, from) {
		refund += p.placeCost(told)
		change[told.file]--
	}
	for _, told := range missing(one, to) {
		refund -= p.placeCost(told)
		change[told.file]++
	}
	for file, by := range change {
		if by < 0 && p.lacking[file]+by == 0 {
			refund += p.entryCost(file)
		}
	}
	if cost-refund > p.room {
		return 0, false
	}
	p.room, p.hasHeader[one.section] = p.room-cost+refund, true
	for file, by := range change {
		p.lacking[file] += by
	}
	return cost, true
}
