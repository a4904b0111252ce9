package main

import (
	"errors"
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/txtar"
)

// A typeID names a declared type in any version of the module.
type typeID struct{ path, name string }

func idOf(object types.Object) typeID { return typeID{object.Pkg().Path(), object.Name()} }

// moves gives the present declaration of each type that the baseline has in another package.
type moves map[typeID]*types.TypeName

// findMoves finds the types that left an alias behind, as in "type Diff = model.Diff".
// Generic types and two types that became one are left for apidiff to refuse.
func findMoves(baseline, present *apidiff.Module) moves {
	found, taken := moves{}, map[typeID]bool{}
	for _, pkg := range baseline.Packages {
		for _, name := range pkg.Scope().Names() {
			taken[typeID{pkg.Path(), name}] = true
		}
	}
	for _, pkg := range baseline.Packages {
		successor := packageAt(present, pkg.Path())
		if successor == nil {
			continue
		}
		for _, name := range pkg.Scope().Names() {
			before, wasType := pkg.Scope().Lookup(name).(*types.TypeName)
			after, isType := successor.Scope().Lookup(name).(*types.TypeName)
			if !wasType || !isType || before.IsAlias() {
				continue
			}
			target, isNamed := types.Unalias(after.Type()).(*types.Named)
			if !isNamed || target.TypeParams().Len() > 0 {
				continue
			}
			home := target.Obj()
			isElsewhereInModule := home.Pkg() != nil && home.Pkg() != successor && packageAt(present, home.Pkg().Path()) != nil
			if isElsewhereInModule && !taken[idOf(home)] {
				found[idOf(before)], taken[idOf(home)] = home, true
			}
		}
	}
	return found
}

// isHome reports whether a type moved into the package.
func (m moves) isHome(pkg *types.Package) bool {
	for _, target := range m {
		if target.Pkg().Path() == pkg.Path() {
			return true
		}
	}
	return false
}

// replay declares each moved type of the baseline where it is now, with its old fields and
// methods. apidiff compares types of different packages by name alone, so without this it would
// call every move a break, and would never look inside the moved type.
func (m moves) replay(baseline *apidiff.Module) (*apidiff.Module, error) {
	text, err := formatBaseline(only(baseline, isPublic), m)
	if err != nil {
		return nil, err
	}
	replayed, err := checkStubs(txtar.Parse(text), baseline.Path)
	if errors.Is(err, errCycle) {
		return nil, fmt.Errorf("the exported API changed incompatibly: a type moved, and one that it used is no alias of a moved type: %w", err)
	}
	return replayed, err
}

func packageAt(module *apidiff.Module, path string) *types.Package {
	index := slices.IndexFunc(module.Packages, func(pkg *types.Package) bool { return pkg.Path() == path })
	if index < 0 {
		return nil
	}
	return module.Packages[index]
}
