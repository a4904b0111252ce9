// Package java holds the rules for Java.
package java

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "java",
	Extensions: []string{".java"},
}

func init() { lang.Declare(&files) }
