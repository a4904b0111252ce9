package siftdiff_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
	"github.com/siftdiff/siftdiff/source"
)

func readPage(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func TestTheReadmeShowsWhatIsPrinted(t *testing.T) {
	set, err := source.Files(t.Context(), "render/testdata/sample/old", "render/testdata/sample/new", source.Options{})
	require.NoError(t, err)
	diff, err := siftdiff.CompareAll(t.Context(), set.Pairs, render.Prompt.Prepare(siftdiff.Options{}))
	require.NoError(t, err)
	assert.Contains(t, readPage(t, "README.md"), "```\n"+printed(t, diff, render.Prompt)+"```\n")
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	link, heading, notInAnchor := regexp.MustCompile(`\]\(([^):#\s]*)(?:#([\w-]+))?\)`), regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\w -]`)
	anchorsOf := func(page string) (anchors []string) {
		for _, found := range heading.FindAllStringSubmatch(readPage(t, page), -1) {
			anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
		}
		return anchors
	}
	pages, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	for _, page := range append(pages, "README.md") {
		for _, found := range link.FindAllStringSubmatch(readPage(t, page), -1) {
			target, anchor := page, found[2]
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			if _, err := os.Stat(target); assert.NoError(t, err, page) && anchor != "" {
				assert.Contains(t, anchorsOf(target), anchor, "%s links to %s", page, target)
			}
		}
	}
}
