package usage

import (
	"path"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// All is the [Import.Name] of "from a import *", and Default that of a module's default export.
const (
	All     = "*"
	Default = "default"
)

// An Import gives a local name to a module, or to something in one.
type Import struct {
	// From is the module, as [Rules.Locate] takes it.
	From string
	// Name is what the module calls it, or [All]. It is empty for the module itself.
	Name string
	// As is what this file calls it.
	As string
	// At is where Name is written or, failing that, any node of the import.
	At syntax.Raw
}

// A Module is where an import leads.
type Module struct {
	// Path has slashes between its parts.
	Path string
	// Floating says that only the end of the path is known, as for "@/lib/a".
	Floating bool
	// Foreign says that it is outside the repository, unless a file is at home there.
	Foreign bool
	// Standard says that it comes with the language, and that its functions return its own types.
	Standard bool
}

// Below is the module of that name in m.
func (m Module) Below(name string) Module {
	if name == "super" {
		name = ".."
	}
	m.Path = path.Join(m.Path, name)
	return m
}

// Is reports whether a file is the module, or a part of it.
func (m Module) Is(file *File) bool {
	return slices.ContainsFunc(file.Homes(), func(home string) bool {
		return home == m.Path || (m.Floating && strings.HasSuffix(home, "/"+m.Path))
	})
}

// Covers reports whether a file lies below the module, which may then pass its names on.
func (m Module) Covers(file *File) bool {
	return slices.ContainsFunc(file.Homes(), func(home string) bool {
		isRoot := m.Path == "."
		return isRoot || strings.HasPrefix(home, m.Path+"/") || (m.Floating && strings.Contains(home, "/"+m.Path+"/"))
	})
}

// Homes are the file's [Rules.Homes]. Without that rule, its directory is its home.
func (f *File) Homes() []string {
	if f.homes == nil {
		f.homes = []string{path.Dir(f.Path)}
		if f.Rules.Homes != nil {
			f.homes = f.Rules.Homes(f)
		}
	}
	return f.homes
}

// SharesHome reports whether two files see each other's top-level names without an import.
func (f *File) SharesHome(other *File) bool {
	if f.Rules.Reach == Everywhere || other.Rules.Reach == Everywhere {
		return true
	}
	return f.Homes()[0] == other.Homes()[0]
}

// Locate finds the module that an import names.
func (f *File) Locate(imported Import) Module {
	if f.Rules.Locate == nil {
		return Module{Path: imported.From}
	}
	module, known := f.located[imported]
	if !known {
		module = f.Rules.Locate(f, imported.At, imported.From)
		f.located[imported] = module
	}
	return module
}

// Imports lists those that give a local name, or that import [All].
func (f *File) Imports(as string) []Import { return f.imports[as] }

// Nearest reads the closest file of a name in the file's directory or above it, such as "go.mod".
func (f *File) Nearest(name string) (dir, content string, found bool) {
	for dir = path.Dir(f.Path); ; dir = path.Dir(dir) {
		if content, found = f.Project(path.Join(dir, name)); found || dir == path.Dir(dir) {
			return dir, content, found
		}
	}
}
