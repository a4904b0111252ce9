package syntax_test

import (
	"testing"

	"github.com/smacker/go-tree-sitter/golang"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
)

func parseWithSeam(t *testing.T, source string, seam lineno.Parsed) *syntax.Tree {
	language := &syntax.Language{Grammar: golang.GetLanguage, Atoms: []string{"raw_string_literal"}}
	text := language.Prepare(linediff.Split(source))
	text.Seams = []lineno.Parsed{seam}
	tree, err := language.Parse(t.Context(), text, syntax.Options{MaxDepth: 100})
	require.NoError(t, err)
	return tree
}

func TestSeamInsideATokenIsDoubted(t *testing.T) {
	const source = "package p\nvar s = `a\nb`\n"
	assert.Empty(t, parseWithSeam(t, source, 1).Doubts)
	assert.NotEmpty(t, parseWithSeam(t, source, 2).Doubts)
}

func TestStatementCannotCrossASeamUnseen(t *testing.T) {
	const source = "package p\nvar a = f()\nvar b = g()\n"
	assert.True(t, syntax.SameSubtree(parseWithSeam(t, source, 1), 0, parseWithSeam(t, source, 1), 0))
	assert.False(t, syntax.SameSubtree(parseWithSeam(t, source, 1), 0, parseWithSeam(t, source, 2), 0))
}
