package rules

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRulesNameOnlyKindsOfTheirGrammar(t *testing.T) {
	for _, name := range Names() {
		assert.Empty(t, Named(name).UnknownKinds(), name)
		assert.NotEmpty(t, FilesOf(name).Extensions, name)
	}
}

func TestDetect(t *testing.T) {
	for _, c := range [][3]string{
		{"src/MAIN.PY", "", "python"}, {`dir.go\Cargo.lock`, "", "toml"}, {"Dockerfile.dev", "", "dockerfile"}, {"Dockerfile.j2", "", ""},
		{"bin/tool", "#!/usr/bin/env -S A=1 python3.12 -u\r\n", "python"}, {"run", "#!/bin/sh -e\n", "bash"}, {"run", "#!/usr/bin/perl\n", ""},
		{"notes.txt", "#!/bin/sh\n", ""}, {"a.py.j2", "", ""}, {"go", "", ""},
	} {
		assert.Equal(t, c[2], Detect(c[0], c[1]), c[0])
	}
}
