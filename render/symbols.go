package render

import (
	"iter"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// listedSymbols yields a file's changed symbols, each with words for its change that are safe to print.
// One that was renamed or moved is one fact, which is listed where the symbol is now.
func listedSymbols(file *model.File) iter.Seq2[*model.SymbolChange, string] {
	return func(yield func(*model.SymbolChange, string) bool) {
		for i := range file.Symbols {
			if symbol := &file.Symbols[i]; symbol.To == nil && !yield(symbol, changeText(file, symbol)) {
				return
			}
		}
	}
}

func changeText(file *model.File, symbol *model.SymbolChange) string {
	from := symbol.From
	switch {
	case from == nil:
		return escape.Text(string(symbol.Change))
	case from.Path == file.OldPath || from.Path == file.NewPath:
		return "renamed from " + escape.Text(from.Name)
	case from.Name == symbol.Name:
		return "moved from " + escape.Path(from.Path)
	default:
		return "was " + escape.Text(from.Name) + " in " + escape.Path(from.Path)
	}
}
