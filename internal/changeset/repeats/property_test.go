package repeats_test

import (
	"fmt"
	"go/format"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/model"
)

// statements use the name "Account" in the ways that a project does. Each "#" is a number of its own.
var statements = []string{
	"v# := Account{ID: #}", "use(NewAccount(#), Account{})", "// Step # reads the Account again.",
	`log("no Account for #")`, "if limit(AccountID) < # {\nreturn\n}", "v# := findAccount#(x)",
	"call(Options{\nAccount: #,\nPosition: 1,\n})", "other(#)", "more(#)\n",
}

// A project is a rename from "Account", with other edits planted on some of the renamed lines.
type project struct {
	pairs   []model.Pair
	planted map[string]bool
}

func newProject(t *testing.T, rng *rand.Rand, newName string) project {
	p, serial := project{planted: map[string]bool{}}, 1000
	formatted := func(source string) []byte {
		text, err := format.Source([]byte(source))
		require.NoError(t, err)
		return text
	}
	for i := range 20 {
		before, after := "package p\nfunc f() {\n", "package p\nfunc f() {\n"
		for range 25 {
			serial++
			number := fmt.Sprint(serial)
			statement := strings.ReplaceAll(statements[rng.IntN(len(statements))], "#", number)
			renamed := strings.ReplaceAll(statement, "Account", newName)
			if renamed != statement && rng.IntN(25) == 0 {
				other := fmt.Sprint(serial + 5000)
				renamed, p.planted[other] = strings.ReplaceAll(renamed, number, other), true
			}
			before, after = before+statement+"\n", after+renamed+"\n"
		}
		path := fmt.Sprint("f", i, []string{".go", ".txt"}[i%2])
		p.pairs = append(p.pairs, model.Pair{NewPath: path, Old: formatted(before + "}"), New: formatted(after + "}")})
	}
	return p
}

func (p project) isPlanted(text string) bool {
	for number := range p.planted {
		if strings.Contains(text, number) {
			return true
		}
	}
	return false
}

func TestRenameAcrossAProject(t *testing.T) {
	for seed, newName := range []string{"Customer", "UserAccount", "AccountInfo", "Acct", "BillingRelationship"} {
		p := newProject(t, rand.New(rand.NewPCG(uint64(seed), 1)), newName)
		diff := compare(t, p.pairs, model.Options{})
		require.NotEmpty(t, p.planted)
		for _, file := range diff.Files {
			for _, line := range changedLines(&file) {
				if line.Type == model.LineAdded && strings.Contains(line.Text, newName) {
					require.Equal(t, p.isPlanted(line.Text), line.Repeats == nil, "%s: %s", file.Path(), line.Text)
				}
			}
		}
		require.LessOrEqual(t, len(diff.Repeats), 2, described(diff))
		requireSameWhateverTheOptions(t, p.pairs, diff)
	}
}

func requireSameWhateverTheOptions(t *testing.T, pairs []model.Pair, want *model.Diff) {
	for _, opts := range []model.Options{{Jobs: 1, Context: model.NoContext}, {Jobs: 7, Context: 20, FunctionContext: true}} {
		got := compare(t, pairs, opts)
		require.Equal(t, want.Repeats, got.Repeats)
		for i := range want.Files {
			require.Equal(t, changedLines(&want.Files[i]), changedLines(&got.Files[i]))
		}
	}
}

// Few tokens make edits overlap, feed each other and hide in one another.
func TestFoldsOfRandomLinesAreExact(t *testing.T) {
	words := []string{"ab", "abc", "cab", "abab", "1", ".", "1.2.3", " ", "  ", "(", ")", ", ", "<", "=", ">", "é", "\xff", "\r"}
	rng, folds := rand.New(rand.NewPCG(3, 4)), 0
	phrase := func(least, most int) (text string) {
		for range least + rng.IntN(most-least+1) {
			text += words[rng.IntN(len(words))]
		}
		return text
	}
	for range 150 {
		edits := [][2]string{{phrase(1, 2), phrase(0, 3)}, {phrase(1, 1), phrase(1, 2)}, {phrase(1, 1), phrase(1, 1)}}
		block := strings.Split(strings.Repeat("+some longer line that recurs "+phrase(0, 1)+"\n", 1+rng.IntN(9))+"+", "\n")
		var files []string
		for range 6 {
			var rows []string
			for range 25 {
				before := phrase(1, 8)
				after := before
				for _, edit := range edits {
					after = strings.Replace(after, edit[0], edit[1], rng.IntN(4)-1)
				}
				if rows = append(rows, "-"+before, "+"+after); rng.IntN(12) == 0 {
					rows = append(rows, block[rng.IntN(len(block)):]...)
				}
			}
			files = append(files, strings.Join(rows, "\n"))
		}
		pairs := pairsOf(".txt", files)
		diff := compare(t, pairs, model.Options{})
		require.Equal(t, diff, compare(t, pairs, model.Options{}))
		folds += len(diff.Repeats)
	}
	require.Greater(t, folds, 100, "the samples must fold for the test to mean anything")
}
