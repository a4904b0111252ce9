// Package kotlin holds the rules for Kotlin.
//
// In Kotlin a line break can end a statement, and the grammar often misjudges where. So all
// layout counts unless it is known to be harmless, and a second scanner checks where the
// grammar puts comments and strings.
package kotlin

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "kotlin",
	Extensions:   []string{".kt", ".kts", ".ktm"},
	Interpreters: []string{"kotlin"},
}

func init() { lang.Declare(&files) }
