//go:build !siftdiff_no_hcl && (!siftdiff_only || siftdiff_hcl)

package hcl

import (
	"github.com/smacker/go-tree-sitter/hcl"

	"github.com/siftdiff/siftdiff/internal/lang"
)

func init() { lang.Register("hcl", lang.WithGrammar(hcl.GetLanguage, rules)) }
