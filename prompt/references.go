package prompt

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/modeltext"
	"github.com/siftdiff/siftdiff/internal/words"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render"
)

// referencesRoom is the most tokens of a prompt that references and definitions take.
func (o Options) referencesRoom() int { return o.MaxTokens / 10 }

// hasReferences reports whether the prompt has anything to say of them. The other formats keep their shape.
func hasReferences(diff *model.Diff, opts Options) bool {
	return opts.Format == render.Prompt && (len(diff.References)+len(diff.Definitions) > 0 || diff.ReferencesIncomplete != "")
}

// leavingRoom returns the options for the changes alone: the budget less what the references will take.
func leavingRoom(diff *model.Diff, pieces []*piece, opts Options) Options {
	if !hasReferences(diff, opts) {
		return opts
	}
	appendix := modeltext.NewAppendix(diff)
	for _, p := range pieces {
		appendix.Follows(p.section.Header+p.text, p.section.File, nil) // Any of its rows may yet be left out.
	}
	text, _ := appendix.Text(func(text string) bool { return opts.Count(text) <= opts.referencesRoom() })
	if text != "" {
		const slack = 2 // Tokens do not quite add up.
		opts.MaxTokens -= min(opts.Count(text)+slack, opts.referencesRoom())
	}
	return opts
}

// withReferences puts as much of the diff's references between a draft's changes and its notice as the budget allows.
// They are complete if each use is at least counted.
func (d draft) withReferences(diff *model.Diff, opts Options) (prompt Prompt, isComplete bool) {
	if !hasReferences(diff, opts) {
		return d.Prompt, true
	}
	appendix := modeltext.NewAppendix(diff)
	for i, p := range d.pieces {
		if i == 0 || d.pieces[i-1].section != p.section {
			appendix.Follows(p.section.Header, p.section.File, nil)
		}
		appendix.Follows(p.text, p.section.File, p.rows)
	}
	appendix.Follows(d.notice, nil, nil)
	changes := strings.TrimSuffix(d.Text, d.notice)
	text, isComplete := appendix.Text(func(text string) bool {
		return opts.Count(text) <= opts.referencesRoom() && opts.Count(changes+text+d.notice) <= opts.MaxTokens
	})
	d.Text = changes + text + d.notice
	d.Tokens = opts.Count(d.Text)
	return d.Prompt, isComplete
}

// calledIn returns the definitions that a draft with only some of the changes names.
func (d draft) calledIn(definitions []model.Definition) []model.Definition {
	return slices.DeleteFunc(slices.Clone(definitions), func(definition model.Definition) bool {
		// A constructor is called by its owner's name.
		name, owner := describe.BareName(definition.Symbol), describe.BareName(describe.Owner(definition.Symbol))
		return !words.Has(d.Text, name) && !words.Has(d.Text, owner)
	})
}

// shareOut gives each reference to the draft that has its declaration, or else to the
// first that has its file, or else to the first. The diffs that it returns have no files.
func shareOut(diff *model.Diff, drafts []draft) []model.Diff {
	type declaration struct {
		path             string
		oldLine, newLine int
	}
	parts := make([]model.Diff, len(drafts))
	for i, d := range drafts {
		parts[i].Definitions, parts[i].ReferencesIncomplete = d.calledIn(diff.Definitions), diff.ReferencesIncomplete
	}
	if len(diff.References) == 0 {
		return parts
	}
	first := map[declaration]int{}
	for i, d := range slices.Backward(drafts) {
		for _, p := range d.pieces {
			for _, told := range p.shares {
				first[declaration{path: told.file.Path()}] = i
				for _, line := range told.significant {
					first[declaration{told.file.Path(), line.OldNo, line.NewNo}] = i
				}
			}
			for _, row := range p.rows {
				if row.Line != nil && row.Line.NewNo > 0 {
					first[declaration{path: p.section.File.Path(), newLine: row.Line.NewNo}] = i
				}
			}
		}
	}
	for _, reference := range diff.References {
		own := declaration{path: reference.Path, newLine: reference.NewLine}
		if reference.Why != model.ReferenceSignature {
			own = declaration{path: reference.Path, oldLine: reference.OldLine}
		}
		at, found := first[own]
		if !found {
			at = first[declaration{path: reference.Path}]
		}
		parts[at].References = append(parts[at].References, reference)
	}
	return parts
}
