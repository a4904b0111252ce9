package modeltext

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

const (
	// usesLead starts the remark above a symbol's uses. Right under a header, it says that the header is not that of a change.
	usesLead = "unchanged uses of "
	// fewUses is the most uses of one symbol that a prompt gives.
	fewUses = 8

	// An appendix may take one byte for so many of the changes. Paths and
	// numbers cost more tokens than code, so this is less than a tenth.
	changeBytesPerByte = 12
	// The floors let a tiny change show its few callers, and a signature or two.
	leastUseBytes, leastDefinitionBytes = 1000, 300
)

// An Appendix follows the changes in a [Prompt], with the references and the definitions.
type Appendix struct {
	references  []*model.Reference // those that have uses
	definitions []model.Definition
	incomplete  string
	// isAbove has the line of each use and definition, and says whether the changes show it.
	isAbove     map[fileLine]bool
	changeBytes int
}

type fileLine struct {
	path string
	line int
}

// NewAppendix reads only the references and definitions of a diff.
func NewAppendix(diff *model.Diff) *Appendix {
	a := &Appendix{definitions: diff.Definitions, incomplete: diff.ReferencesIncomplete, isAbove: map[fileLine]bool{}}
	for i := range diff.References {
		reference := &diff.References[i]
		if describe.Uses(reference) > 0 {
			a.references = append(a.references, reference)
		}
		for _, use := range reference.Uses {
			a.isAbove[fileLine{use.Path, use.Line}] = false
		}
	}
	for _, definition := range diff.Definitions {
		a.isAbove[fileLine{definition.Path, definition.Line}] = false
	}
	return a
}

// Follows tells the appendix of a text that stands above it, and of the file's rows in that text.
func (a *Appendix) Follows(text string, file *model.File, rows []Row) {
	if a.changeBytes += len(text); len(a.isAbove) == 0 {
		return
	}
	for _, row := range rows {
		// A long row may have lost the name when it was clipped.
		if row.Line == nil || len(row.Line.Text) > longContext {
			continue
		}
		at := fileLine{file.Path(), row.Line.NewNo}
		if _, isWanted := a.isAbove[at]; isWanted {
			a.isAbove[at] = true
		}
	}
}

// Text prints as much as is in proportion to the changes, and fits. Uses come before definitions.
// It is complete if it at least counts every use, and passes on that the search fell short.
func (a *Appendix) Text(fits func(text string) bool) (text string, isComplete bool) {
	if a.changeBytes == 0 && len(a.references) == 0 {
		return "", true // An empty prompt says that no model is needed.
	}
	turns, warning := a.turns(), a.warning(fits)
	withUses := func(n int) string { return a.uses(turns[:n]) + warning }
	share := a.changeBytes / changeBytesPerByte
	taken := mostThatFit(len(turns), func(n int) bool {
		text := withUses(n)
		return (n == 1 || len(text) <= max(share, leastUseBytes)) && fits(text)
	})
	if taken == 0 && !fits(withUses(0)) {
		return warning, false
	}
	uses, definitions := a.uses(turns[:taken]), a.definitionRemarks()
	if taken < len(turns) {
		definitions = nil
	}
	defined := mostThatFit(len(definitions), func(n int) bool {
		text := strings.Join(definitions[:n], "")
		return len(text) <= max(share-len(uses), leastDefinitionBytes) && fits(uses+text+warning)
	})
	return uses + strings.Join(definitions[:defined], "") + warning, a.incomplete == "" || warning != ""
}

// Whole prints every use that the diff lists and every definition, for a reader who asked for them.
func (a *Appendix) Whole() string {
	anything := func(string) bool { return true }
	var turns []*model.Reference
	for _, reference := range a.references {
		turns = append(turns, slices.Repeat([]*model.Reference{reference}, len(reference.Uses))...)
	}
	return a.uses(turns) + strings.Join(a.definitionRemarks(), "") + a.warning(anything)
}

// mostThatFit returns an n up to limit for which fits holds, or 0.
func mostThatFit(limit int, fits func(n int) bool) int {
	// The last use takes the count of the rest away, so all may fit where fewer do not.
	if limit == 0 || fits(limit) {
		return limit
	}
	return sort.Search(limit-1, func(i int) bool { return !fits(i + 1) })
}

// warning says that the search fell short, and why if that fits.
func (a *Appendix) warning(fits func(text string) bool) string {
	for _, reason := range []string{": " + escape.Text(clipEnd(a.incomplete, remarkWidth)), ""} {
		if remark := "(" + describe.ReferencesIncomplete + reason + ")\n"; a.incomplete != "" && fits(remark) {
			return remark
		}
	}
	return ""
}

// turns lists whose use comes next: every symbol gets its first before any gets a second.
func (a *Appendix) turns() (turns []*model.Reference) {
	for round := range fewUses {
		for _, reference := range a.references {
			if round < len(reference.Uses) {
				turns = append(turns, reference)
			}
		}
	}
	return turns
}

// uses prints a use for each turn, symbol by symbol, and counts the others.
func (a *Appendix) uses(turns []*model.Reference) string {
	counts := map[*model.Reference]int{}
	for _, reference := range turns {
		counts[reference]++
	}
	w := useWriter{isAbove: a.isAbove, isPrinted: map[fileLine]bool{}}
	unnamedSymbols, unnamedUses := 0, 0
	for _, reference := range a.references {
		if n := counts[reference]; n > 0 {
			w.symbol(reference, reference.Uses[:n])
		} else {
			unnamedSymbols, unnamedUses = unnamedSymbols+1, unnamedUses+describe.Uses(reference)
		}
	}
	if unnamedSymbols > 0 {
		writeRemark(&w.out, fmt.Sprintf("%s of %s not shown", describe.Plural(unnamedUses, "use"), describe.Plural(unnamedSymbols, "changed symbol")))
	}
	return w.out.String()
}

// definitionRemarks are no rows, since a signature of several lines is joined into one.
func (a *Appendix) definitionRemarks() (remarks []string) {
	for _, d := range a.definitions {
		if !a.isAbove[fileLine{d.Path, d.Line}] {
			place := fmt.Sprintf("%s:%d", remarkPath(d.Path), d.Line)
			if owner := describe.Owner(d.Symbol); owner != "" {
				place += " in " + symbolName(owner) // "constructor()" alone says nothing.
			}
			signature := quoteCode(describe.AroundName(strings.TrimSpace(d.Text), d.Symbol))
			remarks = append(remarks, "(defined at "+place+": "+signature+")\n")
		}
	}
	return remarks
}

// A useWriter prints uses as context rows, each under the header of its own file.
type useWriter struct {
	out                strings.Builder
	isAbove, isPrinted map[fileLine]bool
	// path is that of the last header that it wrote.
	path string
}

func (w *useWriter) symbol(reference *model.Reference, uses []model.Use) {
	name, cause := symbolName(reference.Symbol), clipEnd(describe.Cause(reference), remarkWidth)
	inFull := usesLead + name + ", declared in " + remarkPath(reference.Path) + ": " + cause
	hasRows := false
	var above []string
	for _, ofFile := range byFile(uses) {
		var rows []model.Use
		var numbersAbove []string
		for _, use := range ofFile {
			if at := (fileLine{use.Path, use.Line}); w.isAbove[at] || w.isPrinted[at] {
				numbersAbove = append(numbersAbove, strconv.Itoa(use.Line))
			} else {
				rows, w.isPrinted[at] = append(rows, use), true
			}
		}
		if len(numbersAbove) > 0 {
			above = append(above, remarkPath(ofFile[0].Path)+":"+strings.Join(numbersAbove, ","))
		}
		if len(rows) > 0 {
			remark := inFull
			if hasRows || rows[0].Path == reference.Path {
				remark = usesLead + name + ": " + cause
			}
			w.rows(remark, reference.Symbol, rows)
			hasRows = true
		}
	}
	var rest []string
	if len(above) > 0 {
		rest = append(rest, "shown above at "+strings.Join(above, " "))
	}
	if more := describe.Uses(reference) - len(uses); more > 0 {
		rest = append(rest, fmt.Sprintf("%d more not shown", more))
	}
	if !hasRows {
		writeRemark(&w.out, inFull+"; "+strings.Join(rest, "; "))
	} else if len(rest) > 0 {
		writeRemark(&w.out, "other uses of "+name+": "+strings.Join(rest, "; "))
	}
}

// rows prints some uses in one file.
func (w *useWriter) rows(remark, symbol string, uses []model.Use) {
	if path := uses[0].Path; path != w.path {
		w.out.WriteString(promptFileMark + headerPath(path) + "\n")
		w.path = path
	}
	writeRemark(&w.out, remark)
	for i, use := range uses {
		if i == 0 || use.Line != uses[i-1].Line+1 {
			w.out.WriteString(runMark + "\n")
		}
		fmt.Fprintf(&w.out, "%d %s\n", use.Line, escape.Text(describe.AroundName(use.Text, symbol)))
	}
}

// byFile groups a few uses. The file of the likeliest comes first, and each has its lines in order.
func byFile(uses []model.Use) (files [][]model.Use) {
	for _, use := range uses {
		at := slices.IndexFunc(files, func(known []model.Use) bool { return known[0].Path == use.Path })
		if at < 0 {
			at, files = len(files), append(files, nil)
		}
		files[at] = append(files[at], use)
	}
	for _, ofFile := range files {
		slices.SortFunc(ofFile, func(a, b model.Use) int { return cmp.Compare(a.Line, b.Line) })
	}
	return files
}
