package siftdiff_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
)

func TestRenameKeepsSyntaxWhereBothLanguagesReadAlike(t *testing.T) {
	const plain = "import a from 'a'\nclass A extends B { n = 1; m(x = 2, ...y) { return x?.y < 3 /* c */ } }\n"
	for _, c := range []struct {
		from, to, text string
		isAlike        bool
	}{
		{"a.js", "a.ts", plain, true},
		{"a.ts", "a.js", plain, true},
		{"a.tsx", "a.ts", "const a: B<C> = f<T>(x as Y)\n", true},
		{"a.ts", "a.tsx", "const a: B<C> = f<T>(x as Y)\n", true},
		{"a.jsx", "a.tsx", "const a = <b c='d'>e {f}</b>\n", true},
		{"a.c", "a.cpp", "int a(void) { return 1; }\n", true},
		{"a.js", "a.ts", "x = a < b > (c)\n", false},
		{"a.ts", "a.js", "x = a < b > (c)\n", false},
		{"a.js", "a.tsx", "f(a < b, c > (d))\n", false},
		{"a.ts", "a.tsx", "y = <T>x\n", false},
		{"a.tsx", "a.ts", "y = <T>x</T>/ 2\n", false},
		{"a.tsx", "a.ts", "y = <b>c</b>\n", false},
		{"a.ts", "a.js", "let a: B\n", false},
		{"a.py", "a.rb", "a = 1\n", false},
	} {
		pair := siftdiff.Pair{OldPath: c.from, NewPath: c.to, Status: siftdiff.StatusRenamed, Old: []byte(c.text), New: []byte(c.text + "\n")}
		file, err := siftdiff.Compare(t.Context(), pair, siftdiff.Options{})
		require.NoError(t, err)
		assert.Equal(t, !c.isAlike, file.FallbackReason == siftdiff.FallbackLanguageChanged, c)
		assert.Equal(t, !c.isAlike, len(file.Ranges) > 0, c)
	}
}

func TestRenameThatDropsWhatOnlyTheOldGrammarReads(t *testing.T) {
	const rest = "f( 1 )\n"
	for _, c := range []struct {
		from, to, old, new string
		keepsSyntax        bool
	}{
		{"a.tsx", "a.ts", "y = <b>c</b>\n", "y = b(c)\n", true},
		{"a.ts", "a.tsx", "y = <T>x\n", "y = x as T\n", true},
		{"a.tsx", "a.ts", "y = <b>c</b>\n", "y = <T>x\n", false},
		{"a.ts", "a.js", "let y: B\n", "let y\n", false}, // JavaScript's rules read more of the comments.
	} {
		pair := siftdiff.Pair{OldPath: c.from, NewPath: c.to, Status: siftdiff.StatusRenamed, Old: []byte(c.old + rest), New: []byte(c.new + "f(1)\n")}
		file, err := siftdiff.Compare(t.Context(), pair, siftdiff.Options{})
		require.NoError(t, err)
		for _, line := range file.Hunks[0].Lines {
			isRest := line.OldNo == 2 || line.NewNo == 2
			assert.Equal(t, !isRest || !c.keepsSyntax, line.Significant, "%v: %s", c, line.Text)
		}
	}
}

func TestMinifiedCodeIsComparedByLine(t *testing.T) {
	dense, spread := strings.Repeat("a(1);", 200)+"\n", strings.Repeat("a(1);\n", 200)
	image := "a('" + strings.Repeat("A", 2000) + "');\n"
	for name, c := range map[string]struct {
		pair       siftdiff.Pair
		isMinified bool
	}{
		"by name":         {siftdiff.Pair{NewPath: "a.MIN.js", Old: []byte("a(1)"), New: []byte("a( 1 )")}, true},
		"by content":      {siftdiff.Pair{NewPath: "a.js", Old: []byte(dense), New: []byte(" " + dense)}, true},
		"vendored":        {siftdiff.Pair{NewPath: "vendor/a.js", Old: []byte(dense), New: []byte(" " + dense)}, true},
		"added":           {siftdiff.Pair{NewPath: "a.js", Status: siftdiff.StatusAdded, New: []byte(dense)}, true},
		"deleted":         {siftdiff.Pair{OldPath: "a.js", Status: siftdiff.StatusDeleted, Old: []byte(dense)}, true},
		"formatted":       {siftdiff.Pair{NewPath: "a.js", Old: []byte(dense), New: []byte(spread)}, false},
		"one long string": {siftdiff.Pair{NewPath: "a.js", Old: []byte(image), New: []byte(" " + image)}, false},
	} {
		file, err := siftdiff.Compare(t.Context(), c.pair, siftdiff.Options{})
		require.NoError(t, err)
		assert.Equal(t, c.isMinified, file.FallbackReason == siftdiff.FallbackMinified, name)
		assert.Equal(t, c.isMinified, file.Significant, name)
	}
}

func TestWordsInJSONStringsAreNoTokens(t *testing.T) {
	opts := siftdiff.Options{Limits: siftdiff.Limits{MaxParseTokens: 12}}
	const catalog = `{"a": "one two three four five six seven eight nine ten"}`
	assert.False(t, compare(t, "a.xcstrings", catalog, catalog+"\n", opts).Significant)
	const numbers = "[1, 2, 3, 4, 5, 6]"
	assert.Equal(t, siftdiff.FallbackTooLarge, compare(t, "a.json", numbers, numbers+"\n", opts).FallbackReason)
}

func TestFurtherFileNames(t *testing.T) {
	for path, c := range map[string]struct {
		old, new string
		isNoise  bool
	}{
		"ios/Fastfile":     {"lane 'a'\n", "lane \"a\"\n", true},
		"Puppetfile":       {"mod 'a'\n", "mod \"a\"\n", true},
		"build.mill":       {"val a=1\n", "val a = 1\n", true},
		"SConstruct":       {"a('b')\n", "a( 'b' )\n", true},
		".babelrc":         {"[1]\n", "[1,] // why\n", true},
		".jshintrc":        {"[1]\n", "[1,]\n", false},
		"a.geojson":        {"[1]\n", "[1] // why\n", false},
		"a.jsonl":          {"[1]\n", "[\n1]\n", false},
		"BUILD.bazel":      {"a(('b'))\n", "a('b')\n", false},
		"job.slurm":        {"#SBATCH -n 1\n", "#SBATCH -n 2\n", false},
		"Package.resolved": {"[1]\n", "[ 1 ]\n", true},
	} {
		assert.Equal(t, c.isNoise, !compare(t, path, c.old, c.new, siftdiff.Options{}).Significant, path)
	}
}
