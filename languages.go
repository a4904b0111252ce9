package siftdiff

import (
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A Language is one that this build compares by syntax.
type Language struct {
	// Name is the value of [Options.Language] and [File.Language].
	Name string `json:"name"`
	// Files are recognised by extension or name in any case, and by the
	// interpreter in their shebang if they have no extension.
	Extensions   []string `json:"extensions"`
	FileNames    []string `json:"file_names,omitempty"`
	Interpreters []string `json:"interpreters,omitempty"`
	// Noise lists the kinds that it recognises.
	Noise []Kind `json:"noise"`
	// Styles lists the spellings that count as [KindStyle].
	Styles []string `json:"styles,omitempty"`
}

// Languages lists the languages of this build, by name.
func Languages() []Language {
	var languages []Language
	for _, name := range lang.Names() {
		files, rules := lang.FilesOf(name), lang.Named(name)
		languages = append(languages, Language{
			Name: name, Noise: noiseOf(rules), Styles: append([]string(nil), rules.Styles...),
			Extensions:   append([]string{}, files.Extensions...),
			FileNames:    append([]string{}, files.Names...),
			Interpreters: append([]string{}, files.Interpreters...),
		})
	}
	return languages
}

func noiseOf(language *syntax.Language) []Kind {
	noise := []Kind{KindFormat}
	if len(language.Styles) > 0 {
		noise = append(noise, KindStyle)
	}
	if len(language.Comments) > 0 {
		noise = append(noise, KindComment)
	}
	if language.HasDocstrings {
		noise = append(noise, KindDocstring)
	}
	return noise
}
