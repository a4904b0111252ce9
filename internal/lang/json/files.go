// Package json holds the rules for JSON.
package json

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "json",
	Extensions: []string{".json", ".jsonc", ".webmanifest", ".code-workspace"},
	Names:      []string{"bun.lock", "composer.lock", "pipfile.lock", "flake.lock", "deno.lock"},
}

func init() {
	lang.Declare(&files)
	lang.DeclareData(files.Language)
}
