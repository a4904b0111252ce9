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
func formatBaseline(module *apidiff.Module) ([]byte, error) {
	archive := txtar.Archive{Comment: []byte("The exported API that later versions must keep. Written by make api-baseline.\n\n")}
	sources, internal := map[string]string{}, map[string]*types.Package{}
	for _, pkg := range module.Packages {
		s := stub{pkg: pkg, imports: map[string]*types.Package{}}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				s.declare(object)
			}
		}
		source := "package " + pkg.Name() + "\n"
		for _, path := range slices.Sorted(maps.Keys(s.imports)) {
			source += fmt.Sprintf("import %q\n", path)
			if !isPublic(s.imports[path]) {
				internal[path] = s.imports[path]
			}
		}
		sources[pkg.Path()] = source + s.body.String()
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

type stub struct {
	pkg     *types.Package
	imports map[string]*types.Package
	body    strings.Builder
}

func (s *stub) qualify(other *types.Package) string {
	if other == s.pkg {
		return ""
	}
	s.imports[other.Path()] = other
	return other.Name()
}

func (s *stub) spell(t types.Type) string { return types.TypeString(t, s.qualify) }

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
			fmt.Fprintln(&s.body, types.ObjectString(object, s.qualify), "{}") // Go demands a body.
			return
		}
	case *types.TypeName:
		if isNamed && !object.IsAlias() {
			s.declareType(named)
			return
		}
	}
	fmt.Fprintln(&s.body, types.ObjectString(object, s.qualify))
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
