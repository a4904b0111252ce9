// Package rust holds the rules for Rust.
package rust

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "rust",
	Extensions: []string{".rs"},
}

func init() { lang.Declare(&files) }
