package lang

import (
	"cmp"
	"sync"

	"github.com/siftdiff/siftdiff/internal/usage"
)

var usageRules = map[string]func() *usage.Rules{}

// DeclareUses says what counts as a use in a language, from an init function.
// A language that does not call it gets the cautious default.
func DeclareUses(name string, rules func() *usage.Rules) {
	usageRules[name] = sync.OnceValue(func() *usage.Rules {
		made := rules()
		made.Family = cmp.Or(made.Family, name)
		return made
	})
}

// DeclareData is [DeclareUses] for a format whose symbols are keys.
func DeclareData(name string) {
	DeclareUses(name, func() *usage.Rules { return &usage.Rules{IsData: true} })
}

// UsesOf returns a language's rules for uses.
func UsesOf(name string) *usage.Rules {
	if rules := usageRules[name]; rules != nil {
		return rules()
	}
	return &usage.Rules{Family: name}
}
