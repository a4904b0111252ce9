// Package sql holds the rules for SQL.
package sql

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "sql",
	Extensions: []string{".sql", ".mysql"},
}

func init() { lang.Declare(&files) }
