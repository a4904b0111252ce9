package audit

import (
	"fmt"
	"maps"
	"slices"
)

// An engine that flags every line hides nothing, and so would pass every audit. Floors make
// sure that there was something to judge.

// A floor is the least share, in percent, that a language must reach in one figure.
type floor struct {
	what  string
	usual int
	lower map[string]int // by language
	// figure gives a whole of 0 where the floor does not apply.
	figure func(*LanguageFigures) (part, whole int)
}

// A few files in a clone's history say little about a language.
const minHistoryLines = 1000

var floors = []floor{
	{
		what: "Mutants compared by syntax", usual: 30,
		figure: func(f *LanguageFigures) (int, int) { return f.Mutate.BySyntax, f.Mutate.Mutants },
	},
	{
		what: "Mutants called noise, and so judged", usual: 10, lower: map[string]int{"html": 5, "markdown": 6, "yaml": 4, "ansible": 4, "helm": 6, "jinja": 6},
		figure: func(f *LanguageFigures) (int, int) { return f.Mutate.Noise + f.Mutate.Hidden, f.Mutate.Mutants },
	},
	{
		// Few lines of a notebook can trade places and leave it valid, so a small run may have no move.
		what: "Mutants in moved code with a move reported", usual: 20, lower: map[string]int{"markdown": 3, "notebook": 0},
		figure: func(f *LanguageFigures) (int, int) {
			return f.Mutate.SeenToMove, max(f.Mutate.Moved, f.Mutate.Mutants/50)
		},
	},
	{
		what: "Files reformatted, of those asked for", usual: 50,
		figure: func(f *LanguageFigures) (int, int) { return f.Reformat.Files, f.Reformat.Wanted },
	},
	{
		what: "Reformatted files compared by syntax", usual: 70,
		figure: func(f *LanguageFigures) (int, int) { return f.Reformat.BySyntax, f.Reformat.Files },
	},
	{
		what: "Reformatted lines not left aside", usual: 50, lower: map[string]int{"html": 15},
		figure: func(f *LanguageFigures) (int, int) { return f.Reformat.Lines, f.Reformat.Lines + f.Reformat.Aside },
	},
	{
		what: "Reformatted lines that are noise, even beside a planted token", usual: 90, lower: map[string]int{"bash": 60, "html": 70, "yaml": 70},
		figure: func(f *LanguageFigures) (int, int) {
			return f.Reformat.Lines - f.Reformat.Flagged - f.Reformat.Beside, f.Reformat.Lines
		},
	},
	{
		what: "Reformatted files with a planted token", usual: 50,
		figure: func(f *LanguageFigures) (int, int) { return f.Reformat.Planted, f.Reformat.Files },
	},
	{
		what: "Changed lines in history compared by syntax", usual: 50,
		figure: func(f *LanguageFigures) (int, int) {
			if f.History.Lines < minHistoryLines {
				return 0, 0
			}
			return f.History.BySyntax, f.History.Lines
		},
	},
}

// Shortfalls lists the ways in which the audits checked too little for a pass to mean much.
func (r *Result) Shortfalls() (shortfalls []string) {
	judged := 0
	for _, name := range slices.Sorted(maps.Keys(r.Languages)) {
		figures := r.Languages[name]
		judged += figures.Mutate.Noise + figures.Reformat.Files + figures.History.Patches
		for _, floor := range floors {
			least, isLower := floor.lower[name]
			if !isLower {
				least = floor.usual
			}
			if part, whole := floor.figure(figures); 100*part < least*whole {
				shortfalls = append(shortfalls, fmt.Sprintf("%s: %s: %s, under the floor of %d%%", name, floor.what, percent(part, whole), least))
			}
		}
	}
	for _, clone := range r.Clones {
		if clone.Commits == 0 {
			shortfalls = append(shortfalls, clone.Dir+": no everyday commit was read")
		}
	}
	if judged == 0 {
		shortfalls = append(shortfalls, "no judge was asked about any verdict")
	}
	return shortfalls
}
