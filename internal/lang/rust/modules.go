package rust

import (
	"path"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

// readUse reads a tree such as "a::{b as c, self, d::*}" below a prefix.
func readUse(prefix string, n syntax.Raw) (imports []usage.Import) {
	below := func(n syntax.Raw) string { return path.Join(prefix, strings.Join(usage.NamesIn(n), "/")) }
	switch n.Kind() {
	case "scoped_use_list":
		return readUse(below(n.Child("path")), n.Child("list"))
	case "use_list":
		for item := range n.Children() {
			if item.Named() {
				imports = append(imports, readUse(prefix, item)...)
			}
		}
		return imports
	case "use_wildcard":
		return []usage.Import{{From: below(n), Name: usage.All, At: n}}
	case "use_as_clause":
		imports = readUse(prefix, n.Child("path"))
		imports[0].As = n.Child("alias").Text()
		return imports
	}
	full := strings.TrimSuffix(below(n), "/self")
	from, name := path.Split(full)
	if from == "" { // use a;
		return []usage.Import{{From: full, As: full, At: n}}
	}
	return []usage.Import{{From: path.Clean(from), Name: name, As: name, At: n.LastToken()}}
}

// modulePathOf gives "a/src/b" for a/src/b.rs and a/src/b/mod.rs, and "a/src" for a/src/lib.rs.
func modulePathOf(file *usage.File) string {
	own := strings.TrimSuffix(file.Path, path.Ext(file.Path))
	if kit.Lists("mod lib main", path.Base(own)) {
		return path.Dir(own)
	}
	return own
}

// crateRootOf is the nearest directory with a lib.rs or main.rs or, as for a test, the file's own.
func crateRootOf(file *usage.File) string {
	library, _, hasLibrary := file.Nearest("lib.rs")
	program, _, hasProgram := file.Nearest("main.rs")
	switch {
	case hasLibrary && (!hasProgram || len(library) >= len(program)):
		return library
	case hasProgram:
		return program
	}
	return path.Dir(file.Path)
}

func homes(file *usage.File) []string {
	own, root := modulePathOf(file), crateRootOf(file)
	found := []string{own}
	_, manifest, _ := file.Nearest("Cargo.toml")
	for line := range strings.Lines(manifest) {
		if key, value, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "name" {
			crate := strings.ReplaceAll(strings.Trim(value, " \t\r\n\"'"), "-", "_")
			found = append(found, path.Join(crate, strings.TrimPrefix(own, root)))
		}
	}
	for _, d := range file.Declarations {
		if d.Kind == "module" && d.Body.Exists() {
			found = append(found, path.Join(own, d.Name))
		}
	}
	return found
}

func locate(file *usage.File, at syntax.Raw, from string) usage.Module {
	here := ""
	for inline := at.Ancestor("mod_item"); inline.Exists(); inline = inline.Ancestor("mod_item") {
		here = path.Join(inline.Child("name").Text(), here)
	}
	here = path.Join(modulePathOf(file), here)
	first, rest, _ := strings.Cut(from, "/")
	switch {
	case first == "crate" || first == "$crate":
		return usage.Module{Path: path.Join(crateRootOf(file), rest)}
	case first == "self":
		return usage.Module{Path: path.Join(here, rest)}
	case first == "super":
		return usage.Module{Path: path.Join(here, strings.ReplaceAll("/"+from, "/super", "/.."))}
	case slices.ContainsFunc(file.Named(first), func(d *usage.Declaration) bool { return d.Kind == "module" }):
		return usage.Module{Path: path.Join(modulePathOf(file), from)}
	case kit.Lists("std core alloc", first):
		return usage.Module{Path: from, Foreign: true}
	}
	return usage.Module{Path: from, Floating: true, Foreign: isFromRegistry(file, first)}
}

// isFromRegistry reports a dependency that Cargo.toml gives no path.
func isFromRegistry(file *usage.File, crate string) bool {
	_, manifest, _ := file.Nearest("Cargo.toml")
	if strings.Contains(manifest, "workspace") {
		workspace, _ := file.Project("Cargo.toml")
		manifest += "\n" + workspace
	}
	isListed := false
	for line := range strings.Lines(strings.ReplaceAll(manifest, "-", "_")) {
		if key, value, _ := strings.Cut(line, "="); strings.TrimSuffix(strings.TrimSpace(key), ".workspace") == crate {
			if isListed = true; strings.Contains(value, "path") {
				return false
			}
		}
	}
	return isListed
}
