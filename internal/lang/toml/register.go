//go:build !siftdiff_no_toml && (!siftdiff_only || siftdiff_toml)

package toml

import (
	"github.com/smacker/go-tree-sitter/toml"

	"github.com/siftdiff/siftdiff/internal/lang"
)

func init() { lang.Register("toml", lang.WithGrammar(toml.GetLanguage, rules)) }
