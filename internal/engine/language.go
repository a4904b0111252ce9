package engine

import (
	"cmp"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/lang"
	_ "github.com/siftdiff/siftdiff/internal/lang/all" // fills the registry
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

// chooseLanguage sets the file's language, and returns its rules or why there are none to use.
func chooseLanguage(file *model.File, t texts, opts Options) (*syntax.Language, error) {
	detect := func(path string, lines []string) string {
		firstLine := ""
		if len(lines) > 0 {
			firstLine = lines[0]
		}
		if opts.Language != "" {
			return opts.Language
		}
		return lang.Refine(lang.Detect(path, firstLine), path, t.contents[:]...)
	}
	if isLinkOrSubmodule(file) {
		return nil, fallback.New(model.FallbackLink, "symbolic link or submodule")
	}
	file.Language = detect(file.NewPath, t.after)
	if file.Status == model.StatusDeleted {
		file.Language = detect(file.OldPath, t.before)
	}
	language := cmp.Or(opts.Rules, lang.Named(file.Language))
	switch {
	case file.Language == "":
		return nil, fallback.New(model.FallbackNoGrammar, "no grammar for this file type")
	case opts.ignoredKinds() == 0:
		return nil, fallback.New(model.FallbackNothingIgnored, "nothing is ignored, so nothing was parsed")
	case language == nil:
		return nil, fallback.New(model.FallbackNotBuilt, "this build has no grammar for "+file.Language)
	case file.Status == model.StatusRenamed || file.Status == model.StatusCopied:
		if was := detect(file.OldPath, t.before); was != file.Language && !lang.Reads(file.Language, was) {
			return nil, fallback.New(model.FallbackLanguageChanged, "the file changed its language")
		}
	}
	return language, nil
}
