// Package rust holds the rules for Rust.
//
// Two things set Rust apart. A macro sees its arguments as tokens, or even as text, so what is
// style elsewhere may be code there. And doc comments are attributes: rustdoc compiles the
// samples in them, and a derive macro may read them.
package rust

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "rust",
	Extensions: []string{".rs"},
}

func init() { lang.Declare(&files) }
