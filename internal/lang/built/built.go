// Package built lists the languages that this program can parse. It stands
// apart from the registry so that package model can check a name without cgo.
package built

import "slices"

var names []string

// Add records a language. Only a package's init may call it.
func Add(name string) { names = append(names, name) }

// Names lists the languages in alphabetical order.
func Names() []string { return slices.Sorted(slices.Values(names)) }
