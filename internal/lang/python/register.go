//go:build !siftdiff_no_python && (!siftdiff_only || siftdiff_python)

package python

import (
	"github.com/smacker/go-tree-sitter/python"

	"github.com/siftdiff/siftdiff/internal/lang"
)

func init() { lang.Register("python", lang.WithGrammar(python.GetLanguage, rules)) }
