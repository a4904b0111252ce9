// Package lang is the registry of languages, and finds the language of a file.
//
// Each folder below declares its files in every build, and registers its rules
// from a file with build tags. The tag siftdiff_no_NAME leaves a language out.
// With siftdiff_only, just those with the tag siftdiff_NAME are in.
// The registry is empty unless package all is imported.
package lang

import (
	"slices"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/siftdiff/siftdiff/internal/lang/built"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

var registered = map[string]func() *syntax.Language{}

// Register adds a language's rules to this build, from an init function.
// It keeps start-up free of work: the rules are made when first needed.
func Register(name string, rules func() *syntax.Language) {
	if BaseOf(name) == name {
		built.Add(name)
	}
	registered[name] = sync.OnceValue(func() *syntax.Language {
		language := rules()
		language.Name = BaseOf(name)
		if !FilesOf(name).IsTemplate {
			language.Unsafe = refusingScaffolds(language.Unsafe)
		}
		return language
	})
}

// WithGrammar joins rules to their grammar, so that only the file that registers them needs build tags.
func WithGrammar(grammar func() *sitter.Language, rules func() *syntax.Language) func() *syntax.Language {
	return func() *syntax.Language {
		language := rules()
		language.Grammar = grammar
		return language
	}
}

// Named returns a language's rules, or nil if this build lacks them.
func Named(name string) *syntax.Language {
	if rules := registered[name]; rules != nil {
		return rules()
	}
	return nil
}

// EmbedByKind is the rule for a leaf whose kind is the name of the language that it holds.
func EmbedByKind(code syntax.Raw) syntax.Action {
	return syntax.Embed(syntax.Inner{Language: Named(code.Kind())})
}

// Names lists the languages of this build.
func Names() []string { return slices.Sorted(slices.Values(built.Names())) }
