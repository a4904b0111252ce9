package refaudit

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

type mutationKind string

const (
	addParameter mutationKind = "parameter"
	rename       mutationKind = "rename"
	remove       mutationKind = "remove"
)

// The scripts in compilers/ know this suffix too.
const renamedSuffix = "Renamed"

type mutation struct {
	declaration
	kind mutationKind
}

// edits returns the change to the declaration's file, which has the text.
func (m mutation) edits(text string) edits {
	switch m.kind {
	case addParameter:
		return m.Parameters
	case rename:
		var list edits
		for _, offset := range m.Names {
			list = append(list, m.renameAt(offset))
		}
		return list
	}
	before := strings.TrimRight(text[:m.Start], " \t")
	after := strings.TrimLeft(text[m.End:], " \t\r")
	startsLine := before == "" || strings.HasSuffix(before, "\n")
	if !startsLine || !strings.HasPrefix(after, "\n") {
		return edits{{Start: m.Start, End: m.End}}
	}
	removal := edit{Start: len(before), End: len(text) - len(after) + 1}
	isOnlyMember := strings.HasSuffix(m.Path, ".py") && strings.HasSuffix(strings.TrimSpace(before), ":")
	if isOnlyMember { // or the first, which this does not harm
		removal.Text = text[len(before):m.Start] + "pass\n"
	}
	return edits{removal}
}

func (d declaration) renameAt(offset int) edit {
	return edit{Start: offset, End: offset + len(d.Name), Text: d.Name + renamedSuffix}
}

// changes reports whether the mutation changes a line of the original, or has its own name there.
func (m mutation) changes(tree *workTree, where line) bool {
	if where.Path != m.Path {
		return false
	}
	text := tree.texts[m.Path]
	hasName := slices.ContainsFunc(m.Names, func(offset int) bool { return lineAt(text, offset) == where.Line })
	return hasName || slices.ContainsFunc(m.edits(text), func(e edit) bool {
		return lineAt(text, e.Start) <= where.Line && where.Line <= lineAt(text, max(e.Start, e.End-1))
	})
}

func (m mutation) describe(tree *workTree) string {
	return fmt.Sprintf("%s %s (%s:%d)", m.kind, m.Name, m.Path, lineAt(tree.texts[m.Path], m.Names[0]))
}

var testFile = regexp.MustCompile(`(^|/)(tests?|__tests__|benches)/|_test\.go$|\.(test|spec)\.[cm]?tsx?$`)

// sample draws count mutations, half of them of functions. A larger sample contains each smaller one of its seed.
func sample(declarations []declaration, seed uint64, count int) []mutation {
	declarations = slices.SortedFunc(slices.Values(declarations), func(a, b declaration) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Start, b.Start))
	})
	random := rand.New(rand.NewPCG(seed, 0))
	random.Shuffle(len(declarations), func(i, j int) { declarations[i], declarations[j] = declarations[j], declarations[i] })

	kinds := []mutationKind{addParameter, rename, remove}
	drawn := map[bool]int{}
	var mutations []mutation
	for _, d := range declarations {
		if !testFile.MatchString(d.Path) && drawn[d.Method] < (count+1)/2 {
			mutations = append(mutations, mutation{d, kinds[drawn[d.Method]%len(kinds)]})
			drawn[d.Method]++
		}
	}
	return mutations
}
