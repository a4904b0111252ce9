package audit

import (
	"cmp"
	"context"
	"slices"

	"github.com/siftdiff/siftdiff"
)

const (
	mutantsPerFile = 40
	moveAttempts   = 3
	// maxRounds keeps a few large or cloned files from taking their whole share.
	maxRounds = 5
	// A large file has up to largeFactor times [Config.MaxBytes], and gets one mutant in largeShare.
	largeFactor, largeShare = 4, 12
)

// An outcome is what became of a mutant.
type outcome uint8

const (
	flagged  outcome = iota
	needless         // flagged, though the judge sees the same program
	harmless         // not flagged, and the judge agrees
	hidden
)

// mutate gives the clones half of the mutants, in large files and in small ones, and the corpus whatever is left.
func (a *auditor) mutate(ctx context.Context) error {
	figures, total, small := &a.figures.Mutate, a.share(a.Mutants), cmp.Or(a.MaxBytes, DefaultMaxBytes)
	large := func(files []corpusFile) []corpusFile { return ofSize(files, small+1, largeFactor*small) }
	for _, batch := range []struct {
		files             []corpusFile
		until             int // the count of mutants
		isLarge, isCloned bool
	}{
		{large(a.cloned), total / largeShare / 2, true, true},
		{large(a.corpus), total / largeShare, true, false},
		{ofSize(a.cloned, minSampleBytes, small), total/2 + total/largeShare/2, false, true},
		{ofSize(a.corpus, minSampleBytes, small), total, false, false},
	} {
		before := figures.Mutants
		wanted := func() bool { return figures.Mutants < batch.until }
		visit := func(s sample) error { return a.mutateFile(ctx, s, min(mutantsPerFile, batch.until-figures.Mutants)) }
		var err error
		if batch.isLarge || batch.isCloned {
			for files, round := batch.files, 0; err == nil && round < maxRounds; round++ {
				files, err = a.eachSampleOnce(ctx, files, wanted, visit)
			}
		} else {
			err = a.eachSample(ctx, batch.files, wanted, visit)
		}
		if err != nil {
			return err
		}
		if batch.isLarge {
			figures.Large += figures.Mutants - before
		}
		if batch.isCloned {
			figures.Cloned += figures.Mutants - before
		}
	}
	return nil
}

func (a *auditor) mutateFile(ctx context.Context, s sample, count int) error {
	figures := &a.figures.Mutate
	figures.Files++
	editor := newEditor(a.language, a.random, s.text)
	moved, err := a.validMove(ctx, s, editor)
	if err != nil {
		return err
	}
	var noise []edit
	for range count {
		m := editor.mutant(s, noise, moved)
		result, file, err := a.try(ctx, m)
		if err != nil {
			return err
		}
		figures.count(&m, &file)
		switch result {
		case hidden:
			figures.Hidden++
			err = a.report(ctx, "hidden mutant", m, result)
		case needless:
			err = a.report(ctx, "needless flag", m, result)
		case harmless:
			figures.Noise++
			if len(m.noise) == 0 {
				noise = append(noise, m.change)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *MutantFigures) count(m *mutant, file *siftdiff.File) {
	f.Mutants++
	if isBySyntax(file) {
		f.BySyntax++
	}
	if len(m.neighbours) > 0 {
		f.Beside++
	}
	if m.move != nil {
		f.Moved++
		if isBySyntax(file) && slices.ContainsFunc(file.Hunks, func(h siftdiff.Hunk) bool { return slices.ContainsFunc(h.Lines, isMoved) }) {
			f.SeenToMove++
		}
	}
}

// validMove is nil if it finds no move that the judge accepts and sees. Lines of a long comment trade places unseen.
func (a *auditor) validMove(ctx context.Context, s sample, editor *editor) (*move, error) {
	for range moveAttempts {
		moved := editor.move()
		if moved == nil {
			break
		}
		if program, err := a.judge.read(ctx, s.path, moved.apply(s.text)); err != nil || (program.valid && program != s.program) {
			return moved, err
		}
	}
	return nil, nil
}

func (a *auditor) try(ctx context.Context, m mutant) (outcome, siftdiff.File, error) {
	before, after := m.sides()
	file, err := a.compare(ctx, m.path, before, after)
	if err != nil {
		return flagged, file, err
	}
	result, err := a.outcomeOf(ctx, &m, m.isFlagged(&file))
	return result, file, err
}

// outcomeOf spares the judge a flagged mutant, which cannot be hidden.
func (a *auditor) outcomeOf(ctx context.Context, m *mutant, isFlagged bool) (outcome, error) {
	if isFlagged && (!a.Needless || m.hasSetting()) {
		return flagged, nil
	}
	mutated, err := a.judge.read(ctx, m.path, m.mutated())
	switch same := mutated == m.program; {
	case isFlagged && same:
		return needless, err
	case isFlagged || err != nil:
		return flagged, err
	case same:
		return harmless, nil
	case !m.hasSetting():
		return hidden, nil
	}
	// The setting may break the file by itself. Or the change does no more than the setting or
	// a part of it, as when it comments out a line that the other side does not have.
	texts := []string{m.other()}
	for _, neighbour := range m.neighbours {
		texts = append(texts, apply(m.text, neighbour))
		// Of two equal lines, commenting out the one is the same as removing the other.
		own, edited := wholeLines(m.text, m.change), wholeLines(m.text, neighbour)
		if own != edited && m.text[own.start:own.end] == m.text[edited.start:edited.end] {
			texts = append(texts, apply(m.text, edited))
		}
	}
	settings, err := a.readAll(ctx, m.path, texts...)
	if err != nil || !settings[0].valid || (mutated.valid && slices.Contains(settings, mutated)) {
		return flagged, err
	}
	var together string
	switch {
	case m.move != nil && mutated.valid: // The code may have moved into a comment, where the change means nothing.
		there := m.change
		there.start = m.move.follow(m.change.start)
		there.end = min(there.start+m.change.end-m.change.start, len(m.other()))
		together = apply(m.other(), there)
	case m.removesBlankLine():
		// The line is only on the other side, where it may mean nothing, as when the setting removes the start of its here-document.
		together = apply(m.text, append([]edit{m.change}, m.neighbours...)...)
	default:
		return hidden, nil
	}
	changedToo, err := a.judge.read(ctx, m.path, together)
	if err != nil || changedToo == settings[0] {
		return flagged, err
	}
	return hidden, nil
}
