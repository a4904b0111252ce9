// Package java holds the rules for Java.
//
// What sets Java apart is that the compiler replaces Unicode escapes before it reads anything
// else, so one can end a comment or a string. The grammar does not know that.
package java

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "java",
	Extensions: []string{".java"},
}

func init() { lang.Declare(&files) }
