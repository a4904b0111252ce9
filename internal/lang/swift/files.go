// Package swift holds the rules for Swift.
//
// In Swift a line break can end a statement, and the space around an operator decides whether
// it is prefix, postfix or infix. The grammar often misjudges both. So all layout counts unless
// it is known to be harmless, and a second scanner checks where comments and strings lie.
package swift

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "swift",
	Extensions:   []string{".swift"},
	Interpreters: []string{"swift"},
}

func init() { lang.Declare(&files) }
