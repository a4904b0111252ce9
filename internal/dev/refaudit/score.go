package refaudit

import (
	"fmt"
	"slices"

	"github.com/siftdiff/siftdiff/model"
)

// An outcome is the score of one mutation.
type outcome struct {
	language string
	method   bool
	tally
	details []string
}

type tally struct {
	mutations int
	// places are true, and found are those of them that were listed.
	places, found int
	// listed lines are right if they have an error.
	listed, right int

	// Counted apart: mutations without a place, mutations with too many,
	// errors without the name, and listed lines that no compiler read.
	harmless, capped, nameless, uncompiled int
}

func (t *tally) add(other tally) {
	t.mutations += other.mutations
	t.places += other.places
	t.found += other.found
	t.listed += other.listed
	t.right += other.right
	t.harmless += other.harmless
	t.capped += other.capped
	t.nameless += other.nameless
	t.uncompiled += other.uncompiled
}

func score(project Project, tree *workTree, compiled []string, m mutation, broken truth, listed []line) outcome {
	o := outcome{language: project.Language, method: m.Method, tally: tally{mutations: 1}}
	subject := fmt.Sprintf("%s %s %s", project.name(), sortName(m.Method), m.describe(tree))
	note := func(what string, f finding) {
		detail := fmt.Sprintf("%s\t%s\t%s:%d\t%.160s", what, subject, f.Path, f.Line, lineText(tree.texts[f.Path], f.Line))
		if f.Hidden {
			f.Message = "behind another error: " + f.Message
		}
		if f.Message != "" {
			detail += fmt.Sprintf("\t%.160s", f.Message)
		}
		o.details = append(o.details, detail)
	}

	if len(broken.Places) > model.MaxUses {
		o.capped = 1
		o.details = []string{fmt.Sprintf("capped\t%s\t%d places, %d listed", subject, len(broken.Places), len(listed))}
		return o
	}
	if o.places = len(broken.Places); o.places == 0 {
		o.harmless = 1
	}
	for _, place := range broken.Places {
		if slices.Contains(listed, place.line) {
			o.found++
		} else {
			note("miss", place)
		}
	}
	for i, where := range listed {
		switch {
		case slices.Contains(listed[:i], where):
		case includes(broken.Places, where) || includes(broken.Nameless, where):
			o.listed++
			o.right++
		case slices.Contains(tree.sources, where.Path) && !slices.Contains(compiled, where.Path):
			o.uncompiled++
			note("uncompiled", finding{line: where})
		default:
			o.listed++
			note("extra", finding{line: where})
		}
	}
	o.nameless = len(broken.Nameless)
	for _, f := range broken.Nameless {
		note("nameless", f)
	}
	return o
}

func sortName(method bool) string {
	if method {
		return "method"
	}
	return "function"
}
