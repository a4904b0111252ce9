package comment_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	markdown "github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/interdiff"
	"github.com/siftdiff/siftdiff/model"
)

func TestQuickActionsAreEscaped(t *testing.T) {
	diff := compare(t, inserted(), 0)
	// "¦" stands where a backslash must be put.
	for _, body := range []string{
		"- item\n  ```\n  code\n¦/approve",
		"- ```\n  code\n  ```\n¦/approve",
		"    ```\n¦/approve\n",
		"> ```\n¦/merge",
		"text\n\r¦/merge",
		"¦/\rmerge",
		"\x00¦/merge",
		" ¦/merge",
		"``\r`\n/usr/bin\n```\n¦/merge",
		"<div>\n```\n\n¦/merge\n```",
		">>>\n```\n>>>\n¦/merge\n```",
		"---\n```\n---\n¦/merge\n```",
		"```\n¦/merge\n```\na <p data-sourcepos=\"2:1-2:6\">",
		strings.Repeat(">", 200) + "\n\n```\n¦/merge\n```",
		"````\n```\n/usr/bin\n````\n¦/merge",
		"~~~python\n>>> 1\n/usr/bin\n~~~",
		"1. Run\n   ```\n   /usr/bin/env\n   ```\n\nx\n\n    /usr/bin\n// and a/b",
	} {
		placed := place(t, diff, comment.GitLab, comment.Remark{Start: 2, Body: strings.ReplaceAll(body, "¦", "")})
		assert.Equal(t, strings.NewReplacer("¦", `\`, "\r", "", "\x00", "").Replace(body), text(t, placed))
	}
}

// The judge does as GitLab does, with another version of the parser and its extensions.
func TestNoTextRunsAQuickAction(t *testing.T) {
	diff := compare(t, inserted(), 0)
	judge := goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote, extension.DefinitionList)).Parser()
	line := rapid.Custom(func(t *rapid.T) string {
		margin := rapid.SampledFrom([]string{"", "", "", "", "  ", "    ", "\t", "- ", "1. ", "> ", "\r", ": ", "[^1]: "})
		content := rapid.SampledFrom([]string{"```", "```", "````", "~~~", "```suggestion", "/merge", "/merge", "a", "", "<pre>", "</pre>", "a|b", "-|-", "==="})
		return margin.Draw(t, "margin") + content.Draw(t, "content")
	})
	for seed := range 5000 {
		body := strings.Join(rapid.SliceOfN(line, 2, 10).Example(seed), "\n")
		posted := bytes.ReplaceAll([]byte(text(t, place(t, diff, comment.GitLab, comment.Remark{Start: 2 + seed%2*9, Body: body}))), []byte("\r"), nil)
		for block := judge.Parse(markdown.NewReader(posted)).FirstChild(); block != nil; block = block.NextSibling() {
			for i := 0; block.Kind() == ast.KindParagraph && i < block.Lines().Len(); i++ {
				start := bytes.LastIndexByte(posted[:block.Lines().At(i).Start], '\n') + 1
				require.False(t, bytes.HasPrefix(posted[start:], []byte("/merge")), "%q became %q", body, posted)
			}
		}
	}
}

func TestASuggestionAppliesOnlyToItsLines(t *testing.T) {
	added := compare(t, siftdiff.Pair{NewPath: "a.txt", New: []byte(strings.Repeat("a\n", 200))}, 0)
	for name, c := range map[string]struct {
		host       comment.Host
		end        int
		isPlain    bool
		body, want string
	}{
		"at GitLab's limit":     {comment.GitLab, 101, false, suggestion, "Try:\n```suggestion:-100+0\nx\n```"},
		"past GitLab's limit":   {comment.GitLab, 102, false, suggestion, "Try:\n```\nx\n```"},
		"the same offsets":      {comment.GitLab, 3, false, "```suggestion:-2+0\n```", "```suggestion:-2+0\n```"},
		"no offsets":            {comment.GitLab, 1, false, "```suggestion:-0+0\n```", "```suggestion\n```"},
		"other offsets":         {comment.GitLab, 3, false, "```suggestion:-0+0\nx\n```", "```\nx\n```"},
		"offsets on GitHub":     {comment.GitHub, 1, false, "```suggestion:-0+2\nx\n```", "```\nx\n```"},
		"not closed":            {comment.GitHub, 1, false, "```suggestion\nx = f(", "```\nx = f("},
		"escaped within":        {comment.GitLab, 1, false, "<b>\n\n```suggestion\n/bin\n```", "<b>\n\n```\n\\/bin\n```"},
		"in details":            {comment.GitHub, 1, false, "<details>\n\n" + suggestion, "<details>\n\n" + suggestion},
		"CRLF":                  {comment.GitHub, 1, false, "```suggestion\r\nx\r\n```\r\n", "```suggestion\r\nx\r\n```\r\n"},
		"plain in a list":       {comment.GitHub, 1, true, "- ```suggestion\n  x\n  ```", "- ```\n  x\n  ```"},
		"plain in a quote":      {comment.GitHub, 1, true, "> ~~~ Suggestion\n> x\n> ~~~", "> ~~~ \n> x\n> ~~~"},
		"plain after a return":  {comment.GitHub, 1, true, "a\r```suggestion\rx\r```", "a\n```\nx\n```"},
		"plain after indention": {comment.GitHub, 1, true, "    ```\n" + suggestion, "    ```\nTry:\n```\nx\n```"},
		"plain in HTML":         {comment.GitHub, 1, true, "<div>\n```suggestion\nx\n```", "<div>\n```text\nx\n```"},
		"only a sample":         {comment.GitHub, 1, true, "````\n" + suggestion + "\n````", "````\n" + suggestion + "\n````"},
	} {
		assert.Equal(t, c.want, text(t, place(t, added, c.host, comment.Remark{Start: 1, End: c.end, Body: c.body, PlainCode: c.isPlain})), name)
	}
}

func TestAnInterdiffIsAnchoredToThePullRequest(t *testing.T) {
	first := twoHunks()
	// Revision 2 puts line 25 back, and edits line 5 again.
	second := pair("f.txt", string(first.Old), strings.Replace(string(first.Old), "\n5\n", "\nFIVE\nand a half\n", 1))
	pairs, err := interdiff.Pairs(t.Context(), interdiff.Revisions{First: []siftdiff.Pair{first}, Second: []siftdiff.Pair{second}})
	require.NoError(t, err)
	diff := compare(t, pairs[0], 0)
	assert.Equal(t, []model.PlainHunk{{OldStart: 2, NewStart: 2, Types: "   -++   "}}, diff.Files[0].Revision.Hunks)
	for _, host := range []comment.Host{comment.GitHub, comment.GitLab, comment.Bitbucket} {
		assert.Equal(t, comment.LevelLine, place(t, diff, host, comment.Remark{Start: 5}).Level)
		assert.Equal(t, comment.LevelFile, place(t, diff, host, comment.Remark{Start: 26}).Level)
	}

	diff.Files[0].Revision = nil // as in a diff that an earlier release stored
	assert.Equal(t, comment.LevelFile, place(t, diff, comment.GitHub, comment.Remark{Start: 26}).Level)

	pairs, err = interdiff.Pairs(t.Context(), interdiff.Revisions{First: []siftdiff.Pair{first}})
	require.NoError(t, err)
	assert.Equal(t, comment.LevelGeneral, place(t, compare(t, pairs[0], 0), comment.GitHub, comment.Remark{Start: 5}).Level)
}
