// Package yaml holds the rules for YAML.
package yaml

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "yaml",
	Extensions: []string{".yaml", ".yml"},
	Names:      []string{".clang-format", ".clang-tidy"},
}

func init() {
	lang.Declare(&files)
	lang.DeclareData(files.Language)
}
