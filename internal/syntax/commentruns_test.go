package syntax

import (
	"math/rand/v2"
	"strings"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/php"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/linediff"
)

// Each RUN stands for many lines that look like comments, and now and then one of the oddities.
var commentRunSamples = []struct {
	grammar           func() *sitter.Language
	markers, oddities []string
	sources           []string
}{
	{python.GetLanguage, []string{"#"}, []string{"", "#", "# a \\", "# \"\"\" + \"\"\""}, []string{
		"RUNdef f():\nRUN  if a:\n    b\nRUN  else:\n    c\nRUNd\nRUN",
		"a = [\nRUN  1,\nRUN]\nb = \"\"\"\nRUN\"\"\"\nRUNc\n",
	}},
	{javascript.GetLanguage, []string{"//"}, []string{"", "// */ /*", "// ` + `", "// a\u2028;"}, []string{
		"RUNa\nRUN.b\nRUNc\nfunction f() { return\nRUN1 }\n",
		"/*\nRUN*/\na = `\nRUN`\nRUNb = <p>\nRUN</p>\n",
	}},
	{php.GetLanguage, []string{"//", "#"}, []string{"", "#[Pure]", "// ?> a <?php"}, []string{
		"<?php\nRUNfunction f() {}\n$a = <<<E\nRUNE;\nRUNfunction g() {}\n",
	}},
}

func TestJoiningCommentsKeepsTheTree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for _, sample := range commentRunSamples {
		plain := &Language{Grammar: sample.grammar, Comments: []string{"comment"}}
		joining := &Language{Grammar: sample.grammar, Comments: []string{"comment"}, Atoms: []string{"heredoc"}, RescannedComments: sample.markers}
		compared := 0
		for range 60 {
			source := pick(sample.sources...)
			for strings.Contains(source, "RUN") {
				var run strings.Builder
				for range 2 * minJoinedComments {
					text := pick(sample.markers...) + " words"
					if random.IntN(100) == 0 {
						text = pick(sample.oddities...)
					}
					run.WriteString(pick("    ", "    ", "    ", "      ", "  ", "") + text + "\n")
				}
				source = strings.Replace(source, "RUN", run.String(), 1)
			}
			text := plain.Prepare(linediff.Split(strings.ReplaceAll(source, "\n", pick("\n", "\n", "\r\n"))))
			var want, got rawTree
			require.NoError(t, plain.parseRaw(t.Context(), &want, text, Options{MaxDepth: 100}))
			require.NoError(t, joining.parseRaw(t.Context(), &got, text, Options{MaxDepth: 100}))
			require.Equal(t, want.nodes[0].hasError, got.nodes[0].hasError, source)
			if !want.nodes[0].hasError { // Recovery counts lines, so it may take another way.
				require.Equal(t, withoutFinalCR(&want), withoutFinalCR(&got), source)
				compared++
			}
		}
		assert.Greater(t, compared, 20)
	}
}

// withoutFinalCR trims the comments, as the normal form does.
func withoutFinalCR(r *rawTree) []rawNode {
	for i := range r.nodes {
		if n := (Raw{r, int32(i)}); n.symbol().comment && strings.HasSuffix(n.Text(), "\r") {
			r.nodes[i].end--
		}
	}
	return r.nodes
}

func TestStepsGrowWithTheNumberOfComments(t *testing.T) {
	language := &Language{Grammar: python.GetLanguage, Comments: []string{"comment"}, RescannedComments: []string{"#"}}
	function := func(comments int) string {
		return "def f():\n    a\n" + strings.Repeat("    # some\n\n        # words\n", comments) + "    b\n"
	}
	assert.Less(t, stepsToParse(t, language, function(1000)), 11*stepsToParse(t, language, function(100)))
}
