package engine

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

// nesting is a language of parts alone: «a program», ‹an expression›, and ⟦text without a grammar⟧.
func nesting(t *testing.T) *syntax.Language {
	script := lang.Named("javascript")
	if script == nil {
		t.Skip("this build has no JavaScript")
	}
	closers := map[rune]string{'«': "»", '‹': "›", '⟦': "⟧"}
	kinds := map[rune]int{'«': 2, '‹': 3, '⟦': 4}
	read := func(_, source string, tree *syntax.Sketch) error {
		for at, opener := range source {
			if closer, opens := closers[opener]; opens {
				start, end := at+len(string(opener)), at+strings.Index(source[at:], closer)
				tree.Open(1, at)
				tree.Leaf(5, at, start)
				tree.Leaf(kinds[opener], start, end)
				tree.Leaf(5, end, end+len(closer))
				tree.Close(end + len(closer))
			}
		}
		return nil
	}
	return &syntax.Language{
		Name:     "nesting",
		Reader:   &syntax.Reader{Kinds: []string{"file", "part", "program", "expression", "text", "<>"}, Read: read},
		Cuttable: []string{"file"},
		Nodes: map[string]syntax.Rule{
			"program":    syntax.Always(syntax.Embed(syntax.Inner{Language: script})),
			"expression": syntax.Always(syntax.Embed(syntax.Inner{Language: script, Before: "x = (", After: ")"})),
			"text":       syntax.Always(syntax.Embed(syntax.Inner{})),
		},
	}
}

// flagged lists each significant row as its sign, its number and the text of its spans.
func flagged(file model.File) (rows []string) {
	for _, hunk := range file.Hunks {
		for _, row := range hunk.Lines {
			if !row.Significant {
				continue
			}
			text := fmt.Sprintf("%s%d", row.Type, max(row.OldNo, row.NewNo))
			for _, span := range row.Spans {
				text += " " + row.Text[span.Start:span.End]
			}
			rows = append(rows, text)
		}
	}
	return rows
}

func TestEmbeddedLanguages(t *testing.T) {
	for name, c := range map[string]struct {
		before, after string
		flagged       []string
		reason        model.FallbackReason
	}{
		"noise":               {before: "«\nf('a') // b\n»\n‹a+b›\n", after: "«\n  f(\"a\"); // c\n»\n‹ (a + b) ›\n"},
		"true lines and span": {"‹a›\n‹b›  «\ng()\nf(1)\n»\n", "‹a›\n‹b›  «\ng()\nf( 22 )\n»\n", []string{"-4 1", "+4 22"}, ""},
		"directive":           {"«\nf()\n»\n", "«\n// eslint-disable\nf()\n»\n", []string{"+2 // eslint-disable"}, ""},
		"an error costs its part": {
			"«f('a')»\n\n‹a + b›\n\n«g('a')»\n", "«f(\"a\")»\n\n‹a +›\n\n«g(\"a\")»\n", []string{"-3 a + b", "+3 a +"}, model.FallbackParseError,
		},
		"fragment that closes its wrapper":   {"‹a + b›\n", "‹a) + (b›\n", []string{"-1 a + b", "+1 a) + (b"}, model.FallbackParseError},
		"comment that takes in the wrapper":  {"‹a›\n", "‹a) // c›\n", []string{"-1 a", "+1 a) // c"}, model.FallbackParseError},
		"no grammar":                         {"⟦a b⟧\n«f('a')»\n", "⟦a  b⟧\n«f('a')»\n", []string{"-1 a b", "+1 a  b"}, model.FallbackNoGrammar},
		"unchanged part without its grammar": {before: "⟦a b⟧\n«f('a')»\n", after: "⟦a b⟧\n«f(\"a\")»\n"},
	} {
		t.Run(name, func(t *testing.T) {
			result := Compare(t.Context(), model.Pair{NewPath: "a.js", Old: []byte(c.before), New: []byte(c.after)}, Options{Rules: nesting(t)})
			assert.Equal(t, c.flagged, flagged(result.File))
			assert.Equal(t, c.reason, result.FallbackReason, result.Fallback)
		})
	}
}

func TestPartsAndTheirStatementsAreCut(t *testing.T) {
	var file strings.Builder
	for i := range 100 {
		fmt.Fprintf(&file, "‹a%d›\n", i)
	}
	file.WriteString("«\n")
	for i := range 100 {
		fmt.Fprintf(&file, "function f%d() {\n  return %d;\n}\n", i, i)
	}
	file.WriteString("»\n")
	changed := strings.NewReplacer("‹a50›", "‹ a50 ›", "return 70", "return -70").Replace(file.String())

	opts := Options{Rules: nesting(t)}
	opts.Limits.MaxParseBytes = file.Len() / 8
	result := Compare(t.Context(), model.Pair{NewPath: "a.js", Old: []byte(file.String()), New: []byte(changed)}, opts)
	require.Empty(t, result.Fallback)
	assert.Equal(t, []string{"-313", "+313 -"}, flagged(result.File))
	assert.Equal(t, []model.SymbolChange{{Name: "f70", Kind: "function", Change: model.SymbolBody, OldLine: 312, NewLine: 312, OldEnd: 314, NewEnd: 314}}, result.Symbols)
}
