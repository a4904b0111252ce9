// Package csharp holds the rules for C#.
package csharp

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "csharp",
	Extensions: []string{".cs"},
}

func init() { lang.Declare(&files) }
