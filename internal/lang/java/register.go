//go:build !siftdiff_no_java && (!siftdiff_only || siftdiff_java)

package java

import (
	"github.com/smacker/go-tree-sitter/java"

	"github.com/siftdiff/siftdiff/internal/lang"
)

func init() { lang.Register("java", lang.WithGrammar(java.GetLanguage, rules)) }
