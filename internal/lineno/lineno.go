// Package lineno gives each way of numbering lines a type, so that the compiler
// finds a line of one numbering that is used in another.
//
//	Number  File  Parsed
//	1       0     0       import os
//	2       1             a = 1        (left out of the excerpt)
//	3       2     1       b = 2
package lineno

// A Number is a line as we print it: the first is 1, and 0 is no line.
type Number int32

// A File is a line of a whole file, counted from 0 as the line diff does.
type File int32

// A Parsed is a line of the text that was parsed, which may be an excerpt of a
// file. It counts from 0.
type Parsed int32

// None is no line, as a [File] or a [Parsed].
const None = -1

// Number is the line as we print it. [None] gives 0.
func (line File) Number() Number { return Number(line + 1) }

// File is the reverse of [File.Number].
func (number Number) File() File { return File(number - 1) }

// A Run is the lines from Start up to End, which is excluded.
type Run[L File | Parsed] struct{ Start, End L }

// A Block is a run of old lines that the line diff replaces by a run of new ones. One may be empty.
type Block[L File | Parsed] struct{ Old, New Run[L] }
