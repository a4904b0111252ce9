// Package dart holds the reader and the rules for Dart.
package dart

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "dart",
	Extensions:   []string{".dart"},
	Interpreters: []string{"dart"},
}

func init() { lang.Declare(&files) }
