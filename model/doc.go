// Package model holds what a comparison takes and gives: [Pair] and [Options],
// [Diff] and [File], and their JSON form.
//
// It needs no C compiler and no grammar, so a program that only reads, filters
// or prints a stored diff can import it in place of package siftdiff, whose
// types of the same names are aliases of these.
package model
