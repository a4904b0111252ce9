package references

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/label"
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/role"
	"github.com/siftdiff/siftdiff/internal/usage"
	"github.com/siftdiff/siftdiff/internal/words"
	"github.com/siftdiff/siftdiff/model"
)

// A hit is a file that has a word. It keeps no lines, since a common word has millions.
type hit struct {
	*candidate
	// lines counts the unchanged lines on which the word seems to be code.
	lines int
	// What those lines look like says which files to parse first.
	mayDeclare, mayDeclareType, mayInherit bool
}

// A candidate is a file as far as its path tells.
type candidate struct {
	path string
	// family is empty if the path names no language.
	family             string
	isTest, isVendored bool
}

func newCandidate(file string) *candidate {
	found := &candidate{path: file, isTest: role.Of("", file) == model.RoleTest}
	if name := lang.Detect(file, ""); name != "" {
		found.family = lang.UsesOf(name).Family
	}
	kind := model.Label(label.Of(file, file, nil, nil))
	found.isVendored = kind == model.LabelVendored || kind == model.LabelMinified
	return found
}

// mayUse reports whether the file's path allows it to use a declaration.
func (c *candidate) mayUse(d *usage.Declaration) bool {
	isScript := c.family == "" && path.Ext(c.path) == ""
	isKin := c.family == d.File.Rules.Family || isScript || c.isTemplateOf(d.File.Rules)
	return isKin && (!c.isVendored || sharedDirectories(c.path, d.File.Path) > 0) && mayBeVisible(d, c.path)
}

func (c *candidate) isTemplateOf(rules *usage.Rules) bool {
	return slices.Contains(rules.Templates, strings.ToLower(path.Ext(c.path)))
}

func mayBeVisible(d *usage.Declaration, from string) bool {
	dir := path.Dir(d.File.Path)
	switch d.Visibility {
	case usage.FileOnly:
		return from == d.File.Path
	case usage.ModuleOnly:
		return dir == "." || strings.HasPrefix(from, dir+"/")
	case usage.PackageOnly: // src/main/a and src/test/a are one package.
		return path.Base(path.Dir(from)) == path.Base(dir) || d.File.Homes()[0] == ""
	default:
		return true
	}
}

// search looks for those of the words that it has not looked for yet.
func (c *corpus) search(wanted []string) error {
	wanted = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(wanted))), func(word string) bool { return word == "" || c.wasSearched(word) })
	if len(wanted) == 0 {
		return nil
	}
	for _, word := range wanted {
		c.hits[word] = nil
	}
	set, current := words.NewSet(wanted), &candidate{}
	var countedOnLine []string
	return c.tree.Search(c.ctx, wanted, func(file string, number int, text []byte) {
		if file != current.path {
			current = newCandidate(file)
		}
		line := string(text)
		countedOnLine = countedOnLine[:0]
		for offset, word := range set.In(line) {
			hits := c.hits[word]
			if len(hits) == 0 || hits[len(hits)-1].candidate != current {
				hits = append(hits, &hit{candidate: current})
				c.hits[word] = hits
			}
			if slices.Contains(countedOnLine, word) || !seemsCode(line, offset) {
				continue
			}
			countedOnLine = append(countedOnLine, word)
			found, before, after := hits[len(hits)-1], line[:offset], line[offset+len(word):]
			found.mayDeclare = found.mayDeclare || seemsDeclared(before, after)
			if isMemberCall := strings.HasSuffix(before, ".") && strings.HasPrefix(after, "(") && !strings.Contains(before, "class "); !isMemberCall {
				found.mayDeclareType = found.mayDeclareType || slices.Contains(typeWords, lastWord(strings.TrimSpace(before)))
				found.mayInherit = found.mayInherit || seemsInherited(before, after)
			}
			if !c.isChanged(file, number) {
				found.lines++
			}
		}
	})
}

func (c *corpus) hasHits() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(c.hits)), func(hits []*hit) bool { return len(hits) > 0 })
}

func (c *corpus) wasSearched(word string) bool {
	_, searched := c.hits[word]
	return searched
}

// nearestFirst orders the favoured files first, then those that share most directories with one, and tests last among equals.
// There may be thousands, but only a few ranks, so it sorts the ranks.
func nearestFirst(hits []*hit, to string, favoured map[string]bool) (ordered []*hit) {
	const favour = 1 << 16
	byRank := map[int][]*hit{}
	for _, h := range hits {
		rank := -2 * sharedDirectories(h.path, to)
		if h.isTest {
			rank++
		}
		if favoured[h.path] {
			rank -= favour
		}
		byRank[rank] = append(byRank[rank], h)
	}
	for _, rank := range slices.Sorted(maps.Keys(byRank)) {
		ordered = append(ordered, byRank[rank]...)
	}
	return ordered
}

func sharedDirectories(a, b string) (count int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			count++
		}
	}
	return count
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
