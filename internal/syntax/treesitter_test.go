package syntax

import (
	"os"
	"strings"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/bash"
	"github.com/smacker/go-tree-sitter/golang"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/linediff"
)

type visited struct {
	kind, field    string
	start, end     uint32
	depth          int
	named, missing bool
}

func walkCursor(cursor *sitter.TreeCursor, depth int, out []visited) []visited {
	n := cursor.CurrentNode()
	out = append(out, visited{n.Type(), cursor.CurrentFieldName(), n.StartByte(), n.EndByte(), depth, n.IsNamed(), n.IsMissing()})
	if cursor.GoToFirstChild() {
		for more := true; more; more = cursor.GoToNextSibling() {
			out = walkCursor(cursor, depth+1, out)
		}
		cursor.GoToParent()
	}
	return out
}

func walkFlat(t *testing.T, n Raw, depth int, out []visited) []visited {
	out = append(out, visited{n.Kind(), n.Field(), n.node().start, n.node().end, depth, n.Named(), n.node().missing})
	var previous Raw
	for child := range n.Children() {
		require.True(t, child.Parent() == n && child.Prev() == previous)
		previous, out = child, walkFlat(t, child, depth+1, out)
	}
	require.True(t, n.Last() == previous)
	return out
}

func TestWalkInCAgreesWithTheCursor(t *testing.T) {
	own, err := os.ReadFile("normalise.go")
	require.NoError(t, err)
	language := &Language{Grammar: golang.GetLanguage}
	for _, source := range []string{string(own), "", "package p\nfunc f( {\n\tx := [1, 2\n}\n", "package p\nvar x = f(1\n"} {
		var raw rawTree
		text := language.Prepare(linediff.Split(source))
		require.NoError(t, language.parseRaw(t.Context(), &raw, text, Options{MaxDepth: 100}))
		root, err := sitter.ParseCtx(t.Context(), []byte(source), golang.GetLanguage())
		require.NoError(t, err)
		require.Equal(t, walkCursor(sitter.NewTreeCursor(root), 0, nil), walkFlat(t, Raw{&raw, 0}, 0, nil))
	}
}

// Bash's scanner checks for three bytes beside a heredoc's label, and writes seven.
func TestScannerStateCannotOverflow(t *testing.T) {
	language, refused := &Language{Grammar: bash.GetLanguage}, 0
	for length := 1005; length < 1025; length++ {
		label := strings.Repeat("E", length)
		if _, err := language.Parse(t.Context(), language.Prepare([]string{"cat <<" + label + "\n", label + "\n"}), Options{MaxDepth: 100}); err != nil {
			require.ErrorContains(t, err, "scanner")
			refused++
		}
	}
	require.Equal(t, 3, refused)
}
