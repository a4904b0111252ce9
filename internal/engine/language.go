package engine

import (
	"cmp"
	"context"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/label"
	"github.com/siftdiff/siftdiff/internal/lang"
	_ "github.com/siftdiff/siftdiff/internal/lang/all" // fills the registry
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

// chooseLanguage sets the file's language, and returns its rules or why there are none to use.
func chooseLanguage(ctx context.Context, file *model.File, pair *model.Pair, t texts, opts Options) (*syntax.Language, error) {
	if isLinkOrSubmodule(file) {
		return nil, fallback.New(model.FallbackLink, "symbolic link or submodule")
	}
	name := t.languageOf(file.NewPath, pair.Language, t.after, opts)
	if file.Status == model.StatusDeleted {
		name = t.languageOf(file.OldPath, pair.Language, t.before, opts)
	}
	file.Language = lang.BaseOf(name)
	language := cmp.Or(opts.Rules, lang.Named(name))
	switch {
	case name == "" && pair.Language != "":
		return nil, fallback.New(model.FallbackNoGrammar, "no grammar for the language that .gitattributes gives")
	case name == "":
		return nil, fallback.New(model.FallbackNoGrammar, "no grammar for this file type")
	case opts.ignoredKinds() == 0:
		return nil, fallback.New(model.FallbackNothingIgnored, "nothing is ignored, so nothing was parsed")
	case language == nil:
		return nil, fallback.New(model.FallbackNotBuilt, "this build has no grammar for "+file.Language)
	case label.IsMinifiedThroughout(file.OldPath, file.NewPath, pair.Old, pair.New):
		// Its few lines hold the whole program, so a parse would cost the most and clear none of them.
		return nil, fallback.New(model.FallbackMinified, "minified code is not parsed")
	case file.Status == model.StatusRenamed || file.Status == model.StatusCopied:
		was := t.languageOf(file.OldPath, pair.OldLanguage, t.before, opts)
		switch {
		case was == name:
		case lang.Reads(name, was) && readAlike(ctx, file, t.contents[0], lang.Named(was), language, opts.Limits):
		case lang.FilesOf(was).Twin == name && readAlike(ctx, file, t.contents[1], lang.Named(was), language, opts.Limits):
			return lang.Named(was), nil // The change removed what only the old grammar reads, such as JSX.
		default:
			return nil, fallback.New(model.FallbackLanguageChanged, "the file changed its language")
		}
	}
	return language, nil
}

// languageOf takes the caller's word for a side's language, or else that of its attribute, or else detects it.
func (t texts) languageOf(path, attribute string, lines []string, opts Options) string {
	if opts.Language != "" {
		return opts.Language
	}
	if attribute != "" {
		return lang.FromLinguist(attribute)
	}
	firstLine := ""
	if len(lines) > 0 {
		firstLine = lines[0]
	}
	return lang.Refine(lang.Detect(path, firstLine), path, t.contents[:]...)
}
