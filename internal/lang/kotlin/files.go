// Package kotlin holds the rules for Kotlin.
package kotlin

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "kotlin",
	Extensions:   []string{".kt", ".kts"},
	Interpreters: []string{"kotlin"},
}

func init() { lang.Declare(&files) }
