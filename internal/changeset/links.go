package changeset

import (
	"github.com/siftdiff/siftdiff/internal/changeset/links"
	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/model"
)

// linkSymbols sets From and To on the declarations that were renamed or moved.
func linkSymbols(window []engine.Result) {
	var removed, added declarations
	for i := range window {
		file := &window[i]
		if file.Label == model.LabelLock || file.Label == model.LabelMinified {
			continue // Their entries all look alike.
		}
		for j := range file.Symbols {
			symbol, detail := &file.Symbols[j], &file.SymbolDetails[j]
			d := links.Declaration{Name: symbol.Name, Kind: symbol.Kind, Body: detail.Body, Place: links.Place{File: i}}
			switch symbol.Change {
			case model.SymbolRemoved:
				if line := indexOfLine(file.Removed, symbol.OldLine); line >= 0 {
					d.Place.Line = int(file.Removed[line].Counterpart)
				}
				removed.add(d, symbol, file.OldPath)
			case model.SymbolAdded:
				d.Place.Line = symbol.NewLine
				added.add(d, symbol, file.NewPath)
			}
		}
	}
	for j, i := range links.Find(removed.all, added.all) {
		if i != links.None {
			removed.symbols[i].To, added.symbols[j].From = added.linkTo(j), removed.linkTo(i)
		}
	}
}

// declarations are the removed symbols of a window, or the added ones.
type declarations struct {
	all     []links.Declaration
	symbols []*model.SymbolChange
	paths   []string
}

func (d *declarations) add(declaration links.Declaration, symbol *model.SymbolChange, path string) {
	d.all, d.symbols, d.paths = append(d.all, declaration), append(d.symbols, symbol), append(d.paths, path)
}

func (d *declarations) linkTo(i int) *model.SymbolLink {
	return &model.SymbolLink{Path: d.paths[i], Name: d.symbols[i].Name}
}
