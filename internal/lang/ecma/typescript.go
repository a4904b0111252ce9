//go:build !siftdiff_no_typescript && (!siftdiff_only || siftdiff_typescript)

package ecma

import (
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() {
	lang.Register("typescript", func() *syntax.Language { return typescriptRules(typescript.GetLanguage) })
}
