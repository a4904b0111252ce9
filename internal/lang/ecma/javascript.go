//go:build !siftdiff_no_javascript && (!siftdiff_only || siftdiff_javascript)

package ecma

import (
	"github.com/smacker/go-tree-sitter/javascript"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() { lang.Register("javascript", javascriptRules) }

func javascriptRules() *syntax.Language {
	language := withJSX(sharedRules(javascript.GetLanguage))
	language.Directives.Code = jsdoc{language: language, typed: true}.code
	language.Mend = jsxMend
	language.Unsafe = findFlow
	language.Symbols["field_definition"] = declaresBinding("field", "property")
	return language
}

var flowPragma = lazy.Pattern(`(?m)(?:^|[/*\s])@(?:no)?flow(?:[\s*]|$)`)

// findFlow distrusts a file with Flow's types, since the grammar reads "f<T>(a)" as comparisons.
func findFlow(_, source string) (int, string) {
	if kit.HoldsAny(source, "@flow", "@noflow") && flowPragma().MatchString(source) {
		return 0, "Flow types"
	}
	return 0, ""
}
