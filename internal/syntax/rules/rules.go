// Package rules holds one file of rules for each language, and finds the
// language of a file.
//
// The build tag siftdiff_no_NAME leaves a language out. With siftdiff_only,
// just those with the tag siftdiff_NAME are in.
package rules

import (
	"maps"
	"slices"
	"sync"

	names "github.com/siftdiff/siftdiff/internal/lang/built"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

var built = map[string]func() *syntax.Language{}

// register keeps start-up free of work: the rules are made when first needed.
func register(name string, rules func() *syntax.Language) {
	names.Add(name)
	built[name] = sync.OnceValue(func() *syntax.Language {
		language := rules()
		language.Name, language.Outline = name, outlineOf(name)
		return language
	})
}

// Named returns a language's rules, or nil if this build lacks them.
func Named(name string) *syntax.Language {
	if rules := built[name]; rules != nil {
		return rules()
	}
	return nil
}

// Names lists the languages of this build.
func Names() []string { return slices.Sorted(maps.Keys(built)) }
