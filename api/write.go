package main

import (
	"fmt"
	"go/constant"
	"go/format"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/txtar"
)

// formatBaseline writes each package as Go declarations without bodies. Unlike
// apidiff's own export data, they can be reviewed and outlive a Go release.
func formatBaseline(module *apidiff.Module, moved moves) ([]byte, error) {
	archive := txtar.Archive{Comment: []byte("The exported API that later versions must keep. Written by make api-baseline.\n\n")}
	sources, internal := map[string]string{}, map[string]*types.Package{}
	for path, s := range stubsOf(module, moved) {
		source := "package " + s.pkg.Name() + "\n"
		for _, imported := range slices.Sorted(maps.Keys(s.imports)) {
			source += fmt.Sprintf("import %q\n", imported)
			if pkg := s.imports[imported]; !isPublic(pkg) && !moved.isHome(pkg) {
				internal[imported] = pkg
			}
		}
		sources[path] = source + s.body.String()
	}
	public := strings.Join(slices.Collect(maps.Values(sources)), "")
	for path, pkg := range internal {
		sources[path] = opaqueTypes(pkg, public)
	}
	for _, path := range slices.Sorted(maps.Keys(sources)) {
		source, err := format.Source([]byte(sources[path]))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		archive.Files = append(archive.Files, txtar.File{Name: path, Data: source})
	}
	return txtar.Format(&archive), nil
}

// opaqueTypes declares the types of an internal package that public mentions. apidiff compares them by name only.
func opaqueTypes(pkg *types.Package, public string) string {
	source := "package " + pkg.Name() + "\n"
	for _, name := range pkg.Scope().Names() {
		if regexp.MustCompile(`\b` + pkg.Name() + `\.` + name + `\b`).MatchString(public) {
			source += "type " + name + " struct{ _ func() }\n"
		}
	}
	return source
}

// A stub is the declarations of one package.
type stub struct {
	pkg     *types.Package
	moved   moves
	imports map[string]*types.Package
	body    strings.Builder
}

// stubsOf gives the stubs by path. A moved type is declared in its new package, and aliased in its old one.
func stubsOf(module *apidiff.Module, moved moves) map[string]*stub {
	stubs := map[string]*stub{}
	stubOf := func(pkg *types.Package) *stub {
		if stubs[pkg.Path()] == nil {
			stubs[pkg.Path()] = &stub{pkg: pkg, moved: moved, imports: map[string]*types.Package{}}
		}
		return stubs[pkg.Path()]
	}
	for _, pkg := range module.Packages {
		s := stubOf(pkg)
		for _, name := range pkg.Scope().Names() {
			object := pkg.Scope().Lookup(name)
			if target := moved[idOf(object)]; target != nil {
				fmt.Fprintf(&s.body, "type %s = %s\n", name, s.spell(object.Type()))
				stubOf(target.Pkg()).declare(object)
			} else if object.Exported() {
				s.declare(object)
			}
		}
	}
	return stubs
}

var markedName = regexp.MustCompile(`«(.*?)»\.([\pL\pN_]+)`)

// qualified spells each name of a text as this stub must. go/types asks a qualifier about the package
// alone, and a move depends on the name too, so names are first printed as «path».Name.
func (s *stub) qualified(text func(types.Qualifier) string) string {
	seen := map[string]*types.Package{}
	marked := text(func(pkg *types.Package) string {
		seen[pkg.Path()] = pkg
		return "«" + pkg.Path() + "»"
	})
	return markedName.ReplaceAllStringFunc(marked, func(match string) string {
		parts := markedName.FindStringSubmatch(match)
		pkg, name := seen[parts[1]], parts[2]
		if target := s.moved[typeID{pkg.Path(), name}]; target != nil {
			pkg, name = target.Pkg(), target.Name()
		}
		if pkg.Path() == s.pkg.Path() {
			return name
		}
		s.imports[pkg.Path()] = pkg
		return pkg.Name() + "." + name
	})
}

func (s *stub) spell(t types.Type) string {
	return s.qualified(func(q types.Qualifier) string { return types.TypeString(t, q) })
}

func (s *stub) spellObject(object types.Object) string {
	return s.qualified(func(q types.Qualifier) string { return types.ObjectString(object, q) })
}

func (s *stub) declare(object types.Object) {
	named, isNamed := object.Type().(*types.Named)
	switch object := object.(type) {
	case *types.Const:
		kind, value := s.spell(object.Type()), object.Val().ExactString()
		if strings.HasPrefix(kind, "untyped ") {
			kind = ""
		}
		if object.Val().Kind() == constant.Float {
			value = "1.0 * " + value // The exact form is a fraction of integers.
		}
		fmt.Fprintf(&s.body, "const %s %s = %s\n", object.Name(), kind, value)
		return
	case *types.Func:
		if object.Signature().TypeParams().Len() > 0 {
			fmt.Fprintln(&s.body, s.spellObject(object), "{}") // Go demands a body.
			return
		}
	case *types.TypeName:
		if isNamed && !object.IsAlias() {
			s.declareType(named)
			return
		}
	}
	fmt.Fprintln(&s.body, s.spellObject(object))
}

func (s *stub) declareType(named *types.Named) {
	var definition string
	if structure, ok := named.Underlying().(*types.Struct); ok {
		definition = s.exportedFields(structure)
	} else {
		definition = s.spell(named.Underlying())
	}
	fmt.Fprintf(&s.body, "type %s %s\n", s.spell(named), definition)
	for _, method := range slices.SortedFunc(named.Methods(), func(a, b *types.Func) int { return strings.Compare(a.Name(), b.Name()) }) {
		if signature := method.Signature(); method.Exported() {
			fmt.Fprintf(&s.body, "func (%s) %s%s\n", s.spell(signature.Recv().Type()), method.Name(), strings.TrimPrefix(s.spell(signature), "func"))
		}
	}
}

// exportedFields keeps of the other fields only what callers can observe: that they forbid ==.
func (s *stub) exportedFields(structure *types.Struct) string {
	var fields, incomparable string
	for field := range structure.Fields() {
		switch {
		case field.Exported() && field.Embedded():
			fields += s.spell(field.Type()) + "\n"
		case field.Exported():
			fields += field.Name() + " " + s.spell(field.Type()) + "\n"
		case !types.Comparable(field.Type()):
			incomparable = "_ func() // not comparable\n"
		}
	}
	return "struct {\n" + fields + incomparable + "}"
}
