//go:build !siftdiff_no_kotlin && (!siftdiff_only || siftdiff_kotlin)

package kotlin

import (
	"github.com/smacker/go-tree-sitter/kotlin"

	"github.com/siftdiff/siftdiff/internal/lang"
)

func init() { lang.Register("kotlin", lang.WithGrammar(kotlin.GetLanguage, rules)) }
