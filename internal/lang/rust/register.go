//go:build !siftdiff_no_rust && (!siftdiff_only || siftdiff_rust)

package rust

import (
	"github.com/smacker/go-tree-sitter/rust"

	"github.com/siftdiff/siftdiff/internal/lang"
)

func init() { lang.Register("rust", lang.WithGrammar(rust.GetLanguage, rules)) }
