package ecma

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func textOfString(literal syntax.Raw) string { return strings.Trim(literal.Text(), "'\"`") }

func readImport(n syntax.Raw) (imports []usage.Import) {
	from := textOfString(cmp.Or(n.Child("source"), n.ChildOfKind("import_require_clause").Child("source")))
	for part := range n.Descendants() {
		switch {
		case part.Is("import_specifier", "export_specifier"):
			name := part.Child("name")
			imports = append(imports, usage.Import{From: from, Name: name.Text(), As: part.Last().Text(), At: name})
		case part.Is("identifier") && part.Parent().Is("import_clause"):
			imports = append(imports, usage.Import{From: from, Name: usage.Default, As: part.Text(), At: part})
		case part.Is("identifier") && part.Parent().Is("namespace_import", "namespace_export", "import_require_clause"):
			imports = append(imports, usage.Import{From: from, As: part.Text(), At: part})
		case part.Is("*") && part.Parent() == n:
			imports = append(imports, usage.Import{From: from, Name: usage.All, At: part})
		}
	}
	return imports
}

func readReexport(n syntax.Raw) []usage.Import {
	if !n.Child("source").Exists() {
		return nil
	}
	return readImport(n)
}

// readRequire reads "a = require('b')", "{c, d: e} = await import('b')" and "f = require('b').g".
func readRequire(n syntax.Raw) (imports []usage.Import) {
	target, call, member := n.Child("name"), n.Child("value"), syntax.Raw{}
	if call.Is("member_expression") {
		call, member = call.First(), call.Last()
	}
	if call.Is("await_expression") {
		call = call.Last()
	}
	if !call.Is("call_expression") || !kit.Lists("require import", call.First().Text()) || !firstArgument(call).Is("string") {
		return nil
	}
	from := textOfString(firstArgument(call))
	if member.Exists() {
		return []usage.Import{{From: from, Name: member.Text(), As: target.Text(), At: member}}
	}
	if target.Is("identifier") { // It may be the module, or the one function that this exports.
		return []usage.Import{{From: from, Name: usage.Default, As: target.Text(), At: target}}
	}
	for item := range target.Children() {
		if item.Is("pair_pattern") {
			imports = append(imports, usage.Import{From: from, Name: item.First().Text(), As: item.Last().Text(), At: item.First()})
		} else if item.Is("shorthand_property_identifier_pattern") {
			imports = append(imports, usage.Import{From: from, Name: item.Text(), As: item.Text(), At: item})
		}
	}
	return imports
}

// isModule is false for a script, whose top-level names are global.
func isModule(file *usage.File) bool {
	return len(file.Root.Fact("is module", func(source string) []string {
		if file.Root.ChildOfKind("import_statement", "export_statement").Exists() || kit.HoldsAny(source, "require(", "exports") {
			return []string{"yes"}
		}
		return nil
	})) > 0
}

// exportsOf says whether a top-level declaration is exported under a name, as the default, or not at all.
func exportsOf(d *usage.Declaration) (names []string) {
	if statement := d.Node.Ancestor("export_statement", "ambient_declaration"); statement.ChildOfKind("default").Exists() {
		return []string{usage.Default}
	} else if statement.Exists() {
		names = append(names, d.Name)
	}
	if slices.Contains(d.File.Root.Fact("named exports", func(string) []string { return listedExports(d.File.Root, false) }), d.Name) {
		names = append(names, d.Name)
	}
	if slices.Contains(d.File.Root.Fact("default export", func(string) []string { return listedExports(d.File.Root, true) }), d.Name) {
		names = append(names, usage.Default)
	}
	return names
}

// listedExports finds the names in "export { a }" and "exports.a = a", or in "export default a" and "module.exports = a".
func listedExports(root syntax.Raw, wantsDefault bool) (names []string) {
	for statement := range root.Children() {
		target, value := statement.First().Child("left").Text(), statement.First().Child("right")
		if statement.Is("export_statement") && !statement.Child("declaration").Exists() {
			target, value = "module.exports", statement.First().Next()
			if value.Is("default", "=", "type") {
				value = value.Next()
			}
		}
		if !strings.Contains(target, "exports") {
			continue
		}
		if value.Is("call_expression") { // export default memo(A)
			value = firstArgument(value)
		}
		isDefault := (target == "module.exports" && value.Is("identifier")) || strings.Contains(value.Text(), " as default")
		if isDefault || !wantsDefault {
			names = append(names, usage.NamesIn(value)...)
		}
	}
	return names
}

// withoutEnding gives "a" for a.ts, a.d.ts and a/index.js.
func withoutEnding(file string) string {
	if extension := strings.ToLower(path.Ext(file)); kit.Lists(".js .jsx .mjs .cjs .ts .tsx .mts .cts", extension) {
		file = strings.TrimSuffix(file[:len(file)-len(extension)], ".d")
	}
	if path.Base(file) == "index" {
		return path.Dir(file)
	}
	return file
}

// homes adds "name/a" for src/a.ts in the package called name.
func homes(file *usage.File) []string {
	own := withoutEnding(file.Path)
	dir, content, _ := file.Nearest("package.json")
	var found struct {
		Name string `json:"name"`
	}
	if json.Unmarshal([]byte(strings.TrimPrefix(content, "\ufeff")), &found) != nil || found.Name == "" {
		return []string{own}
	}
	inPackage := strings.TrimPrefix(own+"/", dir+"/")
	return []string{own, path.Join(found.Name, inPackage), path.Join(found.Name, strings.TrimPrefix(inPackage, "src/"))}
}

func locate(file *usage.File, _ syntax.Raw, from string) usage.Module {
	if strings.HasPrefix(from, ".") {
		return usage.Module{Path: withoutEnding(path.Join(path.Dir(file.Path), from))}
	}
	first, rest, _ := strings.Cut(from, "/")
	if kit.Lists("@ ~ ~~ @@", first) || strings.IndexAny(first, "#$") == 0 { // An alias such as "@/a", "#a/b" or "$lib/a".
		return usage.Module{Path: withoutEnding(cmp.Or(rest, first[1:], ".")), Floating: true}
	}
	name := first
	if strings.HasPrefix(first, "@") {
		scoped, _, _ := strings.Cut(rest, "/")
		name += "/" + scoped
	}
	_, settings, _ := file.Nearest("tsconfig.json")
	_, content, _ := file.Nearest("package.json")
	switch {
	case strings.Contains(settings, `"`+first+`/`) || strings.Contains(settings, `"`+name+`":`): // "paths": {"@app/*": ["src/*"]}
		return usage.Module{Path: withoutEnding(cmp.Or(rest, first)), Floating: true}
	case strings.Contains(content, `"`+name+`": "workspace:`) || strings.Contains(content, `"`+name+`": "*"`):
		return usage.Module{Path: withoutEnding(from)}
	case strings.HasPrefix(from, "node:"), strings.Contains(content, `"`+name+`":`), !strings.Contains(from, "/"):
		return usage.Module{Path: withoutEnding(from), Foreign: true}
	}
	// With a baseUrl, "lib/a" is a path in the repository.
	return usage.Module{Path: withoutEnding(from), Floating: true}
}
