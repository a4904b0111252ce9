//go:build !siftdiff_no_typescript && (!siftdiff_only || siftdiff_typescript)

package rules

import (
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() {
	register("typescript", func() *syntax.Language { return typescriptRules(typescript.GetLanguage) })
}
