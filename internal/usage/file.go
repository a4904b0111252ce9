package usage

import (
	"maps"
	"slices"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A File is a parsed file, with its names indexed.
type File struct {
	Path  string
	Rules *Rules
	Text  syntax.Text
	Root  syntax.Raw
	// Project reads another file of the repository, such as a manifest.
	Project func(path string) (content string, found bool)
	// Declarations are in source order.
	Declarations []*Declaration

	declaredAt  map[syntax.Raw]*Declaration // by node
	declaredAs  map[syntax.Raw]*Declaration // by the token of its name
	named       map[string][]*Declaration
	locals      map[scopedName][]*local
	localNames  map[syntax.Raw]bool
	imports     map[string][]Import // by local name
	importNodes map[syntax.Raw][]Import
	located     map[Import]Module
	homes       []string
}

// Index reads what the file declares and imports. Path, Rules, Text and Project must be set.
func (f *File) Index(root syntax.Raw) {
	f.Root = root
	f.declaredAt, f.declaredAs = map[syntax.Raw]*Declaration{}, map[syntax.Raw]*Declaration{}
	f.locals, f.localNames = map[scopedName][]*local{}, map[syntax.Raw]bool{}
	f.imports, f.importNodes = map[string][]Import{}, map[syntax.Raw][]Import{}
	f.located = map[Import]Module{}
	var open []*Declaration
	for n := range f.Root.Descendants() {
		if !n.Named() {
			continue
		}
		for len(open) > 0 && !open[len(open)-1].Node.Holds(n) {
			open = open[:len(open)-1]
		}
		var parent *Declaration
		if len(open) > 0 {
			parent = open[len(open)-1]
		}
		if f.addImports(n) {
			continue
		}
		if declared := f.addDeclarations(n, parent); declared != nil {
			open = append(open, declared)
		}
		if rule := f.Rules.Bindings[n.Kind()]; rule != nil {
			for _, binding := range rule(n) {
				f.addBinding(n, binding, parent)
			}
		}
	}
	f.named = map[string][]*Declaration{}
	for _, d := range f.Declarations {
		f.named[d.Name] = append(f.named[d.Name], d)
	}
}

// Named lists the declarations of a name, in order. Callers must not change the list.
func (f *File) Named(name string) []*Declaration { return f.named[name] }

// ImportedNames lists the names for which [File.Imports] has any.
func (f *File) ImportedNames() []string { return slices.Collect(maps.Keys(f.imports)) }

func (f *File) addImports(n syntax.Raw) (isImport bool) {
	rule := f.Rules.Imports[n.Kind()]
	if rule == nil {
		return false
	}
	found := rule(n)
	for _, imported := range found {
		key := imported.As
		if imported.Name == All {
			key = All
		}
		f.imports[key] = append(f.imports[key], imported)
	}
	if len(found) > 0 {
		f.importNodes[n] = found
	}
	return len(found) > 0
}

// Aliases lists the imports that give one of the names another in this file, in source order.
func (f *File) Aliases(names ...string) (aliases []Import) {
	for _, imports := range f.imports {
		for _, imported := range imports {
			if imported.As != imported.Name && slices.Contains(names, imported.Name) {
				aliases = append(aliases, imported)
			}
		}
	}
	slices.SortFunc(aliases, func(a, b Import) int { return a.At.Start() - b.At.Start() })
	return aliases
}

// Around is the innermost declaration that holds a node, or nil.
func (f *File) Around(n syntax.Raw) *Declaration {
	for ; n.Exists(); n = n.Parent() {
		if found := f.declaredAt[n]; found != nil {
			return found
		}
	}
	return nil
}

// LineOf is the line that holds an offset, counted from 1.
func (f *File) LineOf(offset int) int { return int(f.Text.LineOf(offset)) + 1 }
