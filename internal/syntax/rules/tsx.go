//go:build !siftdiff_no_tsx && (!siftdiff_only || siftdiff_tsx)

package rules

import (
	"github.com/smacker/go-tree-sitter/typescript/tsx"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() {
	register("tsx", func() *syntax.Language { return withJSX(typescriptRules(tsx.GetLanguage)) })
}
