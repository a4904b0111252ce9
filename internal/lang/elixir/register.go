//go:build !siftdiff_no_elixir && (!siftdiff_only || siftdiff_elixir)

package elixir

import (
	"github.com/smacker/go-tree-sitter/elixir"

	"github.com/siftdiff/siftdiff/internal/lang"
)

func init() { lang.Register("elixir", lang.WithGrammar(elixir.GetLanguage, rules)) }
