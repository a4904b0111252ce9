// Package csharp holds the rules for C#.
//
// Two things set C# apart. Its directives, such as #if, take a whole line and may stand even
// inside an expression, which the grammar only half knows. And CallerArgumentExpression hands
// a method the text of its arguments, so their layout can be code.
package csharp

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "csharp",
	Extensions: []string{".cs"},
}

func init() { lang.Declare(&files) }
