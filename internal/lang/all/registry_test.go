package all

import (
	"go/build"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/internal/lang"
)

func TestRulesNameOnlyKindsOfTheirGrammar(t *testing.T) {
	for _, name := range lang.Names() {
		assert.Empty(t, lang.Named(name).UnknownKinds(), name)
		files := lang.FilesOf(name)
		assert.True(t, len(files.Extensions) > 0 || files.Takes != nil, "no file is in %s", name)
	}
}

func TestDetect(t *testing.T) {
	for _, c := range [][3]string{
		{"src/MAIN.PY", "", "python"}, {`dir.go\Cargo.lock`, "", "toml"}, {"Dockerfile.dev", "", "dockerfile"}, {"Dockerfile.j2", "", "jinja"},
		{"bin/tool", "#!/usr/bin/env -S A=1 python3.12 -u\r\n", "python"}, {"run", "#!/bin/sh -e\n", "bash"}, {"run", "#!/usr/bin/perl\n", ""},
		{"notes.txt", "#!/bin/sh\n", ""}, {"a.py.j2", "", "jinja"}, {"go", "", ""},
		{"Dockerfile.py", "", "python"}, {"Gemfile", "#!/bin/sh\n", "bash"},
	} {
		assert.Equal(t, c[2], lang.Detect(c[0], c[1]), c[0])
	}
}

// languageFolders names the folders beside this one that hold a language.
func languageFolders(t *testing.T) (folders []string) {
	entries, err := os.ReadDir("..")
	require.NoError(t, err)
	for _, entry := range entries {
		if entry.IsDir() && !slices.Contains([]string{"all", "built", "kit", "testdata"}, entry.Name()) {
			folders = append(folders, entry.Name())
		}
	}
	return folders
}

func TestEveryLanguageFolderIsImported(t *testing.T) {
	var wanted []string
	for _, folder := range languageFolders(t) {
		wanted = append(wanted, "github.com/siftdiff/siftdiff/internal/lang/"+folder)
	}
	all, err := build.ImportDir(".", 0)
	require.NoError(t, err)
	assert.ElementsMatch(t, wanted, all.Imports)
}
