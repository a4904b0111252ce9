package references_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/references"
	"github.com/siftdiff/siftdiff/source"
)

const swap = "-- pay.py --\n-|def charge(user, cents):\n+|def charge(cents, user):\n    pass\n"

func git(t testing.TB, dir string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "gc.auto=0"}, args...)...)
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
}

// commit makes a repository whose last commit is the project's change.
func (p project) commit(t testing.TB) (dir string) {
	t.Helper()
	dir = t.TempDir()
	git(t, dir, "init", "-q")
	for _, files := range []map[string]string{p.old, p.new} {
		git(t, writeFiles(t, dir, files), "add", "-A")
		git(t, dir, "commit", "-qm", "change")
	}
	return dir
}

func findInGit(t testing.TB, revisions source.Revisions) *model.Diff {
	t.Helper()
	set, err := source.Git(t.Context(), revisions, source.Options{})
	require.NoError(t, err)
	return findIn(t, set)
}

func TestReadsTheTreeThatWasCompared(t *testing.T) {
	const path, imports = "odd dir/ü:1.py", "from pay import charge\n"
	dir := readProject(swap + "-- .gitattributes --\nodd* -diff\nodd*/* -diff\n-- sub/a.txt --\na\n-- " + path + " --\n" + imports + "charge('commit')\n").commit(t)
	git(t, writeFiles(t, dir, map[string]string{path: imports + "\ncharge('index')\n"}), "add", "-A")
	writeFiles(t, dir, map[string]string{path: imports + "\n\ncharge('disk')\n", "untracked.py": imports + "charge(1)\n"})
	for _, setting := range []string{"grep.column=true", "grep.patternType=perl", "color.ui=always", "grep.fullName=false"} {
		key, value, _ := strings.Cut(setting, "=")
		git(t, dir, "config", key, value)
	}
	bare := filepath.Join(t.TempDir(), "bare")
	git(t, dir, "clone", "-q", "--bare", ".", bare)

	onlyPay := []string{":/pay.py"}
	for want, revisions := range map[string][]source.Revisions{
		":2 charge('commit')": {{Dir: filepath.Join(dir, "sub"), Revs: []string{"HEAD^!"}}, {Dir: bare, Revs: []string{"HEAD~", "HEAD"}}},
		":3 charge('index')":  {{Dir: dir, Revs: []string{"HEAD~"}, Staged: true, Paths: onlyPay}},
		":4 charge('disk')":   {{Dir: filepath.Join(dir, "sub"), Revs: []string{"HEAD~"}, Paths: onlyPay}},
	} {
		for _, compared := range revisions {
			assert.Equal(t, []string{path + want}, placesOfUses(findInGit(t, compared)), "%+v", compared)
		}
	}
}

func TestSaysWhyEachSymbolIsListed(t *testing.T) {
	diff := readProject(`-- a.go --
package a
-|func Gone() {}
-|func Swapped(a int, b string) {}
+|func Swapped(b string, a int) {}
type Store interface {
-|	Get() int
+|	Fetch() int
}
-|func Unused(a int) {}
+|func Unused() {}
-- b.go --
package a
func f(s Store) { Swapped(s.Get(), ""); Gone() }
`).find(t)
	uses := []model.Use{{Path: "b.go", Line: 2, Text: `func f(s Store) { Swapped(s.Get(), ""); Gone() }`}}
	assert.Equal(t, []model.Reference{
		{Symbol: "Gone", Path: "a.go", Why: model.ReferenceRemoved, OldLine: 2, Uses: uses},
		{Symbol: "Store.Get", Path: "a.go", Why: model.ReferenceRenamed, OldLine: 5, To: &model.SymbolLink{Path: "a.go", Name: "Store.Fetch"}, Uses: uses},
		{Symbol: "Swapped", Path: "a.go", Why: model.ReferenceSignature, OldLine: 3, NewLine: 2, Uses: uses},
	}, diff.References)
}

func TestListsTheLikeliestHundredAndCountsTheRest(t *testing.T) {
	diff := readProject("-- store.py --\nclass Store:\n-|    def get(self, key=1):\n+|    def get(self, key):\n        pass\n" +
		"-- a.py --\ndef f(anything):\n" + strings.Repeat("    anything.get(1)\n    # get\n", 150) +
		"-- z.py --\nfrom store import Store\nStore().get(1)\nStore().get()\n").find(t)
	require.Len(t, diff.References, 1)
	uses := diff.References[0].Uses
	require.Len(t, uses, 100)
	assert.Equal(t, []string{"Store().get()", "Store().get(1)", "    anything.get(1)"}, []string{uses[0].Text, uses[1].Text, uses[2].Text})
	assert.Equal(t, 52, diff.References[0].More)
}

func TestCountsWhatItCannotAffordToParse(t *testing.T) {
	var files strings.Builder
	for i := range 400 {
		fmt.Fprintf(&files, "-- m%03d.py --\nfrom pay import *\n# charge\ncharge(1, 2)\n", i)
	}
	diff := readProject(swap + files.String()).find(t)
	require.Len(t, diff.References, 1)
	assert.Equal(t, 300, diff.References[0].More)
	assert.Contains(t, diff.ReferencesIncomplete, "unchecked")
}

func TestStopsJudgingAmongThousandsOfNamesakes(t *testing.T) {
	diff := readProject(swap + "-- a.py --\nfrom pay import *\n" + strings.Repeat("class A:\n    def charge(self): charge(1, 2)\n", 5000)).find(t)
	require.Len(t, diff.References, 1)
	assert.True(t, diff.References[0].Uses[0].Unchecked)
	assert.Contains(t, diff.ReferencesIncomplete, "unchecked")
}

func TestAFileThatCannotBeParsedIsListedUnchecked(t *testing.T) {
	tooLarge := "from pay import *\ncharge(1, 2)\n" + strings.Repeat("# a comment that names charge\n", 40_000)
	diff := readProject(swap + "-- big.py --\n" + tooLarge).find(t)
	require.Len(t, diff.References, 1)
	assert.Equal(t, []model.Use{{Path: "big.py", Line: 2, Text: "charge(1, 2)", Unchecked: true}}, diff.References[0].Uses)
}

func TestClipsALongLineAroundTheName(t *testing.T) {
	filler := strings.Repeat("'é', ", 20_000)
	diff := findInGit(t, source.Revisions{Dir: readProject(swap + "-- a.py --\nfrom pay import charge\nf(" + filler + "charge(1, 2), " + filler + ")\n").commit(t), Revs: []string{"HEAD^!"}})
	require.Len(t, diff.References, 1)
	assert.Regexp(t, `^….{50,200}charge\(1, 2\).{50,300}…$`, diff.References[0].Uses[0].Text)
}

func TestJoinsASignatureOfSeveralLines(t *testing.T) {
	diff := readProject("-- a.py --\ndef refund(\n    user,  # who\n    cents: int = 0,\n) -> bool:\n    pass\n+|refund(1)\n").find(t)
	assert.Equal(t, []model.Definition{{Symbol: "refund", Path: "a.py", Line: 1, Text: "def refund(user, cents: int = 0) -> bool:"}}, diff.Definitions)
}

func TestImportsInACircleEnd(t *testing.T) {
	diff := readProject(swap + "-- a.py --\nfrom b import charge\nfrom b import *\nclass A(B): pass\n-- b.py --\nfrom a import charge\nclass B(A): pass\nx = x.charge(y)\ny = y.charge(x)\n").find(t)
	assert.Empty(t, diff.References)
}

type brokenTree struct{ source.Tree }

func (brokenTree) Search(context.Context, []string, func(string, int, []byte)) error {
	return errors.New("disk on fire")
}

func TestNotLookingIsNotFindingNothing(t *testing.T) {
	p := readProject(swap)
	set, err := source.Files(t.Context(), writeFiles(t, t.TempDir(), p.old), writeFiles(t, t.TempDir(), p.new), source.Options{})
	require.NoError(t, err)
	diff, err := siftdiff.CompareAll(t.Context(), set.Pairs, siftdiff.Options{})
	require.NoError(t, err)

	require.NoError(t, references.Find(t.Context(), diff, set.Tree))
	assert.Equal(t, []model.Reference{}, diff.References)
	assert.Empty(t, diff.ReferencesIncomplete)

	for reason, tree := range map[string]source.Tree{"not the rest of the repository": nil, "disk on fire": brokenTree{set.Tree}} {
		require.NoError(t, references.Find(t.Context(), diff, tree))
		assert.Nil(t, diff.References)
		assert.Contains(t, diff.ReferencesIncomplete, reason)
	}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, references.Find(cancelled, diff, set.Tree), context.Canceled)
}

func TestOwnsUpToAFileWhoseSymbolsAreUnknown(t *testing.T) {
	p := readProject(swap)
	set, err := source.Files(t.Context(), writeFiles(t, t.TempDir(), p.old), writeFiles(t, t.TempDir(), p.new), source.Options{})
	require.NoError(t, err)
	diff, err := siftdiff.CompareAll(t.Context(), set.Pairs, siftdiff.Options{Limits: siftdiff.Limits{MaxParseBytes: 10}})
	require.NoError(t, err)
	require.NoError(t, references.Find(t.Context(), diff, set.Tree))
	assert.Contains(t, diff.ReferencesIncomplete, "the symbols of pay.py are not known")
}

func TestFollowsNoLinkOutOfTheTree(t *testing.T) {
	outside := writeFiles(t, t.TempDir(), map[string]string{"secret.py": "from pay import charge\ncharge('secret')\n"})
	p := readProject(swap)
	dir := p.commit(t)
	require.NoError(t, os.Symlink(filepath.Join(outside, "secret.py"), filepath.Join(dir, "link.py")))
	git(t, dir, "add", "-A")
	assert.Empty(t, findInGit(t, source.Revisions{Dir: dir, Revs: []string{"HEAD~"}}).References)

	set, err := source.Files(t.Context(), writeFiles(t, t.TempDir(), p.old), dir, source.Options{})
	require.NoError(t, err)
	_, err = set.Tree.Read(t.Context(), "link.py")
	require.ErrorIs(t, err, os.ErrNotExist)
	assert.Empty(t, findIn(t, set).References)
}
