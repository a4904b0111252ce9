// Package golang holds the rules for Go.
//
// Go is the one language whose own parser is at hand. It gives a second opinion
// on every file, so a style rule may drop a token that turns out to be required:
// the parser then reports the error. It also shows where to mend the newer
// syntax that the grammar lacks.
package golang
