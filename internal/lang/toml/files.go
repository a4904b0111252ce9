// Package toml holds the rules for TOML.
package toml

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "toml",
	Extensions: []string{".toml"},
	Names: []string{
		"cargo.lock", "poetry.lock", "uv.lock", "pipfile", "cargo.toml.orig", "gopkg.lock", "mise.lock", "mise.local.lock",
		"pdm.lock",
	},
}

func init() {
	lang.Declare(&files)
	lang.DeclareData(files.Language)
}
