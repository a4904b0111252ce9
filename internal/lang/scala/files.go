// Package scala holds the rules for Scala.
package scala

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "scala",
	Extensions:   []string{".scala", ".sbt", ".sc"},
	Interpreters: []string{"scala"},
}

func init() { lang.Declare(&files) }
