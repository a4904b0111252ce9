package engine

import (
	"cmp"
	"slices"

	"github.com/siftdiff/siftdiff/internal/project"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

// Options are the caller's options, and two more for our own checks of the engine.
type Options struct {
	model.Options
	// ParseWhole parses even the statements that are far from any change.
	ParseWhole bool
	// Rules, if set, stand in for those of the file's language.
	Rules *syntax.Language

	textMemory, treeMemory *share
}

const defaultContext = 3

func (o Options) contextLines() int { return max(cmp.Or(o.Context, defaultContext), 0) }

// kindsByWeight lists the kinds in the order in which they name a line that has several.
var kindsByWeight = [...]struct {
	bit  project.Kinds
	kind model.Kind
}{
	{project.Code, model.KindCode},
	{project.Directive, model.KindDirective},
	{project.Text, model.KindText},
	{project.Docstring, model.KindDocstring},
	{project.Comment, model.KindComment},
	{project.Style, model.KindStyle},
	{project.Format, model.KindFormat},
}

func weightiest(kinds project.Kinds) model.Kind {
	for _, k := range kindsByWeight {
		if kinds&k.bit != 0 {
			return k.kind
		}
	}
	return ""
}

func (o Options) ignoredKinds() (ignored project.Kinds) {
	kinds := o.Ignored()
	for _, k := range kindsByWeight {
		if slices.Contains(kinds, k.kind) {
			ignored |= k.bit
		}
	}
	return ignored
}

// forPair lets a pair's attributes say what is noise, within a list that the caller has given.
func (o Options) forPair(pair *model.Pair) (Options, error) {
	if err := cmp.Or(pair.IgnoreError, model.Options{Ignore: pair.Ignore}.Validate()); err != nil {
		o.Ignore = []model.Kind{}
		return o, err
	}
	if allowed := o.Ignore; pair.Ignore != nil {
		o.Ignore = slices.DeleteFunc(slices.Clone(pair.Ignore), func(kind model.Kind) bool {
			return allowed != nil && !slices.Contains(allowed, kind)
		})
	}
	return o, nil
}
