//go:build !siftdiff_no_scala && (!siftdiff_only || siftdiff_scala)

package scala

import (
	"github.com/smacker/go-tree-sitter/scala"

	"github.com/siftdiff/siftdiff/internal/lang"
)

func init() { lang.Register("scala", lang.WithGrammar(scala.GetLanguage, rules)) }
