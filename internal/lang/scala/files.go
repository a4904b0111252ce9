// Package scala holds the rules for Scala.
//
// The rules hold for Scala 2 and Scala 3 at once, since a file does not say which it is. A line
// break can end a statement, a blank line can end more, and in Scala 3 indentation makes blocks.
// The grammar only approximates all three. So all layout counts unless it is known to be
// harmless, and second opinions check the grammar's blocks, comments and strings.
package scala

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "scala",
	Extensions:   []string{".scala", ".sbt", ".sc", ".mill"},
	Interpreters: []string{"scala"},
}

func init() { lang.Declare(&files) }
