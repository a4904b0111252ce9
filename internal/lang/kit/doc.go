// Package kit holds the scanners and rules that two or more languages share.
//
// Readers build on [Reading]. The rest are parts for the fields of a
// [syntax.Language], in one file for each job: numbers, strings, separators, gaps and so on.
package kit
