// Package siftdiff tells a code review which changed lines can affect
// execution.
//
// [Compare] takes two versions of a file and returns their whole line diff,
// with each changed line given a [Kind] and marked significant or not. A line is
// significant unless it is shown to be noise, and whatever could not be compared
// by syntax is reported in [File.Fallback], with a [FallbackReason] for programs.
// [CompareAll] and [Stream] do the same for many files. Package source finds the
// files, and package render prints the result.
//
// The types of a result are aliases for those of package model. A program that
// only reads a stored diff can import that package, which needs no C compiler.
//
// Everything is safe for concurrent use, and zero-value options work. The same
// input gives the same result, unless a parse runs out of time. Verdicts may
// become more precise between releases.
package siftdiff
