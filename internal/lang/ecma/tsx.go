//go:build !siftdiff_no_tsx && (!siftdiff_only || siftdiff_tsx)

package ecma

import (
	"github.com/smacker/go-tree-sitter/typescript/tsx"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() { lang.Register("tsx", tsxRules) }

func tsxRules() *syntax.Language {
	language := withJSX(typescriptRules(tsx.GetLanguage))
	language.Mend = func(source string) string { return jsxMend(typescriptMend(source)) }
	return language
}
