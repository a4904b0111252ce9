//go:build !siftdiff_no_csharp && (!siftdiff_only || siftdiff_csharp)

package csharp

import (
	"github.com/smacker/go-tree-sitter/csharp"

	"github.com/siftdiff/siftdiff/internal/lang"
)

func init() { lang.Register("csharp", lang.WithGrammar(csharp.GetLanguage, rules)) }
