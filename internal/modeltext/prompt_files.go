package modeltext

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// This file has the remarks that stand for a whole file.

// maxCollapsedRanges is the most ranges of one side that a collapsed file lists. Nobody needs each one of a lock file's.
const maxCollapsedRanges = 12

// collapsedFact gives "lock file, not shown: +4 -3 at lines 7-10; old lines 7-9".
func collapsedFact(file *model.File) string {
	what := escape.Text(string(file.Label)) + " file"
	switch {
	case file.Label != "":
	case file.Role == model.RoleTranslation:
		what = "translated strings"
	default:
		what = "snapshot"
	}
	added, removed, preposition := file.Ranges, file.OldRanges, " at "
	if len(added)+len(removed) == 0 {
		return notShown(file, what)
	}
	if max(len(added), len(removed)) > maxCollapsedRanges {
		added, removed, preposition = spanIfAny(added), spanIfAny(removed), " within "
	}
	return notShown(file, what) + preposition + linesOnBothSides(added, removed)
}

func spanIfAny(ranges []model.Range) []model.Range {
	if len(ranges) == 0 {
		return nil
	}
	return []model.Range{span(ranges)}
}

// maxDeletedNames is the most declarations of a deleted file that are named.
const maxDeletedNames = 40

// deletedPassages names a deleted file's lines, what they declared, and the files to which they moved.
func deletedPassages(file *model.File) []*Passage {
	var lines []*model.Line
	var destinations []string
	movedTo := map[string]int{}
	for _, hunk := range file.Hunks {
		for i := range hunk.Lines {
			line := &hunk.Lines[i]
			if lines = append(lines, line); line.Move != nil {
				if movedTo[line.Move.Path]++; movedTo[line.Move.Path] == 1 {
					destinations = append(destinations, line.Move.Path)
				}
			}
		}
	}
	rows := []Row{{Text: linesOn(model.LineRemoved, Ranges(lines, model.LineRemoved)) + deletedSuffix, Folded: lines}}
	for _, path := range destinations {
		rows = append(rows, Row{Text: describe.Plural(movedTo[path], "line") + " moved to " + remarkPath(path)})
	}
	return []*Passage{listPassage("", "", "; ", rows), listPassage("", "declared ", ", ", declaredNames(file))}
}

const deletedSuffix = " not shown"

// declaredNames lists a deleted file's declarations. A member follows its owner as ".name".
func declaredNames(file *model.File) (names []Row) {
	symbols := file.Symbols
	if len(symbols) > maxDeletedNames {
		// The outer ones matter most.
		symbols = slices.Clone(symbols)
		slices.SortStableFunc(symbols, func(a, b model.SymbolChange) int { return strings.Count(a.Name, ".") - strings.Count(b.Name, ".") })
		symbols = symbols[:maxDeletedNames]
		slices.SortStableFunc(symbols, func(a, b model.SymbolChange) int { return a.OldLine - b.OldLine })
	}
	owner := ""
	for _, symbol := range symbols {
		name, isMember := strings.CutPrefix(symbol.Name, owner)
		if isMember = isMember && owner != "" && strings.HasPrefix(name, "."); !isMember {
			name, owner = symbol.Name, symbol.Name
		}
		names = append(names, Row{Text: symbolName(name)})
	}
	if more := len(file.Symbols) - len(symbols); more > 0 {
		names = append(names, Row{Text: describe.Plural(more, "other name")})
	}
	return names
}

// renamedSymbols states each declaration that the file got from another name or another file.
func renamedSymbols(file *model.File) *Passage {
	var rows []Row
	var said model.Range
	inPlace := renamedInPlace(file)
	for _, symbol := range file.Symbols {
		// The members of a class go where it goes.
		isMemberOfSaid := said.Start <= symbol.NewLine && symbol.NewLine <= said.End
		if symbol.From == nil || (isMemberOfSaid && lastPart(symbol.Name) == lastPart(symbol.From.Name)) {
			continue
		}
		said = model.Range{Start: symbol.NewLine, End: max(symbol.NewEnd, said.End)}
		if symbol.From.Name == symbol.Name || inPlace[symbol.NewLine] == *symbol.From {
			continue // The remark on its moved lines, or the pair of rows with its two names, says as much.
		}
		fact := symbolName(symbol.Name) + " was " + symbolName(symbol.From.Name)
		if symbol.From.Path != file.OldPath && symbol.From.Path != file.NewPath {
			fact += " in " + remarkPath(symbol.From.Path)
		}
		// A type in Rust is declared and then implemented.
		if isSaid := len(rows) > 0 && rows[len(rows)-1].Text == fact; !isSaid {
			rows = append(rows, Row{Text: fact})
		}
	}
	return listPassage("", "renamed: ", "; ", rows)
}

// renamedInPlace gives each removed declaration that has a successor, by the new line that its first line was edited into.
func renamedInPlace(file *model.File) map[int]model.SymbolLink {
	byOldLine, byNewLine := map[int]string{}, map[int]model.SymbolLink{}
	for _, symbol := range file.Symbols {
		if symbol.To != nil {
			byOldLine[symbol.OldLine] = symbol.Name
		}
	}
	for _, hunk := range file.Hunks {
		for _, line := range hunk.Lines {
			if name, isDeclaration := byOldLine[line.OldNo]; isDeclaration && line.Counterpart > 0 {
				byNewLine[line.Counterpart] = model.SymbolLink{Path: file.OldPath, Name: name}
			}
		}
	}
	return byNewLine
}

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// listPassage prints the rows' words as a list in remarks. Each part of it starts with the headline, if there is one.
func listPassage(headline, lead, separator string, rows []Row) *Passage {
	return &Passage{Rows: rows, print: func(out *strings.Builder, rows []Row, _ string) {
		writeRemark(out, headline)
		items := make([]string, len(rows))
		for i, row := range rows {
			items[i] = row.Text
		}
		writeList(out, lead, separator, items)
	}}
}
