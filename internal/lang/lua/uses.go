package lua

import (
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() { lang.DeclareUses(files.Language, useRules) }

func useRules() *usage.Rules {
	return &usage.Rules{
		Scopes:   []string{"function", "block"},
		Patterns: []string{"parameters"},
		Bindings: map[string]func(syntax.Raw) []usage.Binding{
			"parameters": usage.BindsAll,
			"statement": func(n syntax.Raw) (bindings []usage.Binding) {
				for name := n.First().Next(); n.First().Text() == "local" && name.Is("name"); name = name.Next().Next() {
					if bindings = append(bindings, usage.Binding{Names: name}); name.Next().Text() != "," {
						break
					}
				}
				return bindings
			},
		},
	}
}
