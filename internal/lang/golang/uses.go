package golang

import (
	"path"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() { lang.DeclareUses(files.Language, useRules) }

func useRules() *usage.Rules {
	return &usage.Rules{
		Reach:        usage.InPackage,
		ExplicitSelf: true, ChecksArity: true, Structural: true, OnlyEmbeds: true, KeepsTypes: true,
		Builtins: []string{"append", "cap", "close", "copy", "delete", "len", "make", "max", "min", "new", "panic", "string", "int", "int64", "byte", "float64"},
		Scopes: []string{
			"block", "function_declaration", "method_declaration", "func_literal", "function_type", "method_elem",
			"if_statement", "for_statement", "expression_switch_statement", "type_switch_statement",
			"expression_case", "type_case", "default_case", "communication_case",
		},
		Patterns: []string{"expression_list"},
		Bindings: map[string]func(syntax.Raw) []usage.Binding{
			"parameter_declaration":          usage.Binds("name", "type", ""),
			"variadic_parameter_declaration": usage.Binds("name", "", ""),
			"var_spec":                       bindSpec,
			"const_spec":                     bindSpec,
			"short_var_declaration":          bindShort,
			"range_clause":                   bindIfDeclared,
			"receive_statement":              bindIfDeclared,
			"type_switch_statement":          usage.Binds("alias", "", ""),
			"type_case":                      bindCase,
			"field_declaration":              bindEmbedded,
		},
		Imports:     map[string]func(syntax.Raw) []usage.Import{"import_spec": readImport},
		Homes:       homes,
		PackageName: packageName,
		Locate:      locate,
		Describe:    describe,
	}
}

func bindSpec(n syntax.Raw) []usage.Binding {
	bindings := usage.Binds("name", "type", "")(n)
	if len(bindings) == 1 {
		bindings[0].Value = n.Child("value").Only()
	}
	return bindings
}

// bindShort gives the first name its value, which is the first result in "a, err := f()".
func bindShort(n syntax.Raw) (bindings []usage.Binding) {
	value := n.Child("right").First()
	for name := n.Child("left").First(); name.Exists(); name = name.Next().Next() {
		bindings = append(bindings, usage.Binding{Names: name, Value: value})
		value = value.Next().Next()
	}
	return bindings
}

func bindIfDeclared(n syntax.Raw) []usage.Binding {
	if !n.ChildOfKind(":=").Exists() {
		return nil
	}
	first := n.Child("left").First()
	second := usage.Binding{Names: first.Next().Next(), Value: n.Child("right"), IsElement: true}
	return []usage.Binding{{Names: first}, second}
}

// bindCase gives the a of "switch a := b.(type)" its type in a case that names just one.
func bindCase(n syntax.Raw) []usage.Binding {
	only := n.Child("type")
	if only.Next().Is(",") || only.Text() == "nil" {
		return nil
	}
	return []usage.Binding{{Names: n.Parent().Child("alias").First(), Type: only}}
}

// bindEmbedded finds the field B of "struct { *a.B }".
func bindEmbedded(n syntax.Raw) []usage.Binding {
	if n.Child("name").Exists() {
		return nil
	}
	return []usage.Binding{{Names: n.Child("type"), Type: n.Child("type"), IsField: true}}
}

func readImport(n syntax.Raw) []usage.Import {
	imported := usage.Import{From: strings.Trim(n.Child("path").Text(), "\"`"), As: n.Child("name").Text(), At: n}
	switch imported.As {
	case ".":
		imported.Name = usage.All
	case "":
		imported.As = likelyPackageName(imported.From)
	}
	return []usage.Import{imported}
}

// likelyPackageName gives "yaml" for "a.org/go-yaml/v3" and "a.org/yaml.v3".
func likelyPackageName(importPath string) string {
	name := path.Base(importPath)
	if isVersion := len(name) > 1 && strings.Trim(name, "0123456789") == "v" && path.Dir(importPath) != "."; isVersion {
		name = path.Base(path.Dir(importPath))
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "go-"), ".")
	return name
}

func moduleOf(file *usage.File) (dir, modulePath string) {
	dir, manifest, _ := file.Nearest("go.mod")
	for line := range strings.Lines(strings.TrimPrefix(manifest, "\ufeff")) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] == "module" {
			return dir, strings.Trim(fields[1], `"`)
		}
	}
	return ".", ""
}

func packageName(file *usage.File) string {
	return file.Root.ChildOfKind("package_clause").Last().Text()
}

func homes(file *usage.File) []string {
	root, modulePath := moduleOf(file)
	dir, name := path.Dir(file.Path), packageName(file)
	// The first tells apart "a" and "a_test", which share a directory.
	own := dir + " " + name
	if modulePath == "" {
		return []string{own, path.Join("/", dir), "/" + name}
	}
	if root != "." {
		dir = strings.TrimPrefix(dir, root)
	}
	return []string{own, path.Join(modulePath, dir)}
}

func locate(file *usage.File, _ syntax.Raw, from string) usage.Module {
	_, modulePath := moduleOf(file)
	host, _, _ := strings.Cut(from, "/")
	switch {
	case modulePath == "": // Without a go.mod, only the last part says anything.
		return usage.Module{Path: path.Base(from), Floating: true}
	case from == modulePath || strings.HasPrefix(from, modulePath+"/"):
		return usage.Module{Path: from}
	}
	return usage.Module{Path: from, Foreign: !sameRepository(from, modulePath), Standard: !strings.Contains(host, ".")}
}

// sameRepository compares host, owner and name.
func sameRepository(a, b string) bool {
	aParts, bParts := strings.Split(a, "/"), strings.Split(b, "/")
	shared := min(len(aParts), len(bParts), 3)
	return slices.Equal(aParts[:shared], bParts[:shared])
}

func describe(d *usage.Declaration) {
	if !usage.IsCapitalised(d.Name) {
		d.Visibility = max(d.Visibility, usage.PackageOnly)
	}
	switch {
	case d.Kind == "type":
		d.Parameters, d.Supertypes = syntax.Raw{}, embeddedIn(d.Body)
		d.Redefines = d.Node.Is("type_spec") && !d.Body.Is("struct_type", "interface_type") // type A B
		if d.Body.Is("interface_type") {
			d.Kind = "interface"
		}
	case d.IsData():
		d.Value = d.Node.Child("value").Only()
	case d.Type.Is("parameter_list"): // (a *A, err error)
		d.Type = d.Type.First().Next().Child("type")
	}
}

// embeddedIn lists the types that a struct or interface embeds, or the B of "type A = B".
func embeddedIn(body syntax.Raw) (names []string) {
	switch {
	case body.Is("struct_type"):
		for member := range body.Last().Children() {
			if !member.Child("name").Exists() {
				names = append(names, usage.NamesIn(member.Child("type"))...)
			}
		}
	case body.Is("interface_type"):
		for member := range body.Children() {
			if member.Is("type_elem") {
				names = append(names, usage.NamesIn(member)...)
			}
		}
	case body.Is("type_identifier", "qualified_type", "generic_type", "pointer_type"):
		names = usage.NamesIn(body)
	}
	return names
}
