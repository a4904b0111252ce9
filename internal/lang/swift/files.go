// Package swift holds the rules for Swift.
package swift

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "swift",
	Extensions:   []string{".swift"},
	Interpreters: []string{"swift"},
}

func init() { lang.Declare(&files) }
