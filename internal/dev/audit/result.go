package audit

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Result is what the audits found.
type Result struct {
	Languages map[string]*LanguageFigures
	Clones    []CloneFigures
}

// LanguageFigures are the counts for one language.
type LanguageFigures struct {
	Mutate MutantFigures
	// Lines leaves Aside those in which the judge sees a change. Beside counts
	// the lines that planted tokens flagged besides their own.
	Reformat struct{ Wanted, Files, BySyntax, Lines, Aside, Flagged, Planted, Beside, Hidden int }
	// Patches counts those that left something out and that the judge could read.
	History struct{ Lines, BySyntax, Patches, Wrong int }
}

// MutantFigures count one language's mutants.
type MutantFigures struct {
	// BySyntax counts, here and elsewhere, what did not fall back to the line diff.
	// Noise counts the mutants that we called noise and the judge found unchanged.
	Files, Mutants, BySyntax, Noise, Hidden int
	// These count the mutants beside a real edit, inside moved code, in large files and in the clones' files.
	Beside, Moved, Large, Cloned int
	// SeenToMove counts those of Moved that were compared by syntax, and in which we reported a move.
	SeenToMove int
}

// CloneFigures count the changed lines of a clone's everyday commits, and those
// that we and git diff -w --ignore-blank-lines remove.
type CloneFigures struct {
	Dir                                           string
	Commits, Lines, Removed, GitLines, GitRemoved int
}

// Failures counts the real changes that were hidden.
func (r *Result) Failures() (n int) {
	for _, f := range r.Languages {
		n += f.Mutate.Hidden + f.Reformat.Hidden + f.History.Wrong
	}
	return n
}

func (r *Result) mutants() (n int) {
	for _, f := range r.Languages {
		n += f.Mutate.Mutants
	}
	return n
}

// String gives a Markdown table for each audit that ran.
func (r *Result) String() string {
	var mutate, reformat, history, clones []string
	for _, name := range slices.Sorted(maps.Keys(r.Languages)) {
		if f := r.Languages[name].Mutate; f.Mutants > 0 {
			mutate = append(mutate, fmt.Sprintf("%s | %d | %d | %d | %d | %s | %d | %d | %s | %d | %d",
				name, f.Files, f.Mutants, f.Beside, f.Moved, percent(f.SeenToMove, f.Moved), f.Large, f.Cloned, percent(f.BySyntax, f.Mutants), f.Noise, f.Hidden))
		}
		if f := r.Languages[name].Reformat; f.Files > 0 {
			reformat = append(reformat, fmt.Sprintf("%s | %d | %s | %d | %d | %s | %d | %d | %d",
				name, f.Files, percent(f.BySyntax, f.Files), f.Aside, f.Lines, percent(f.Lines-f.Flagged, f.Lines), f.Planted, f.Beside, f.Hidden))
		}
		if f := r.Languages[name].History; f.Lines > 0 {
			history = append(history, fmt.Sprintf("%s | %d | %s | %d | %d", name, f.Lines, percent(f.BySyntax, f.Lines), f.Patches, f.Wrong))
		}
	}
	for _, f := range r.Clones {
		clones = append(clones, fmt.Sprintf("%s | %d | %d | %s | %s", f.Dir, f.Commits, f.Lines, percent(f.Removed, f.Lines), percent(f.GitRemoved, f.GitLines)))
	}
	if total := r.mutants(); len(mutate) > 1 {
		mutate = append(mutate, fmt.Sprintf("all | | %d | | | | | | | |", total))
	}
	return table("Language | Files | Mutants | Beside an edit | In moved code | With a move reported | In large files | In clones | Compared by syntax | Noise, and the judge agrees | Hidden", mutate) +
		table("Language | Reformatted files | Compared by syntax | Lines left aside | Other changed lines | Noise | Planted tokens | Further lines flagged | Hidden", reformat) +
		table("Language | Changed lines in history | Compared by syntax | Patches judged | Wrong", history) +
		table("Clone | Everyday commits | Changed lines | siftdiff removes | git removes", clones)
}

func table(header string, rows []string) string {
	if len(rows) == 0 {
		return ""
	}
	return fmt.Sprintf("| %s |\n|---%s|\n| %s |\n\n", header, strings.Repeat("|--:", strings.Count(header, "|")), strings.Join(rows, " |\n| "))
}

func percent(part, whole int) string {
	return fmt.Sprintf("%.2f%%", 100*float64(part)/float64(max(whole, 1)))
}
