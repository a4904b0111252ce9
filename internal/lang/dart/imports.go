package dart

import (
	"path"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

// anyLibrary is what a part imports, since it sees all that its library does.
const anyLibrary = "*"

// readImport also imports the directory of each library. A library often only exports
// the files beside and below it, and then it has none of their names and is never parsed.
func readImport(n syntax.Raw) (imports []usage.Import) {
	var libraries []string
	var prefix syntax.Raw
	var shown []syntax.Raw
	clause := ""
	for child := range n.Children() {
		switch {
		case child.Is("keyword"):
			clause = child.Text()
		case child.Is("string") && child.Prev().Text() != "==":
			uri := child.First().Text()
			if libraries = append(libraries, uri); !strings.HasPrefix(uri, "dart:") {
				libraries = append(libraries, path.Dir(uri))
			}
		case child.Is("name"):
			prefix = child
		case child.Is("identifier") && clause == "show":
			shown = append(shown, child)
		}
	}
	for _, from := range libraries {
		switch {
		case prefix.Exists():
			imports = append(imports, usage.Import{From: from, As: prefix.Text(), At: prefix})
		case len(shown) == 0:
			imports = append(imports, usage.Import{From: from, Name: usage.All, At: n})
		default:
			for _, name := range shown {
				imports = append(imports, usage.Import{From: from, Name: name.Text(), As: name.Text(), At: name})
			}
		}
	}
	return imports
}

// readPart reads "part 'a.dart'" and "part of 'b.dart'".
func readPart(n syntax.Raw) []usage.Import {
	switch keyword := n.ChildOfKind("keyword"); {
	case keyword.Text() != "part":
		return nil
	case keyword.Next().Text() == "of":
		return []usage.Import{{From: anyLibrary, Name: usage.All, At: n}}
	}
	return []usage.Import{{From: n.ChildOfKind("string").First().Text(), Name: usage.All, At: n}}
}

// hasParts reports a file that shares its private names with others. Directives come before any declaration.
func hasParts(file *usage.File) bool {
	return slices.ContainsFunc(file.Imports(usage.All), func(imported usage.Import) bool { return imported.At.Is("directive") })
}

// homes are a file's path and, below "lib", its address in its package.
func homes(file *usage.File) []string {
	own := strings.TrimSuffix(file.Path, path.Ext(file.Path))
	dir, name := packageOf(file)
	if inPackage, isPublic := strings.CutPrefix(own, path.Join(dir, "lib")+"/"); isPublic && name != "" {
		return []string{own, "package:" + name + "/" + inPackage}
	}
	return []string{own}
}

func packageOf(file *usage.File) (dir, name string) {
	dir, pubspec, _ := file.Nearest("pubspec.yaml")
	for line := range strings.Lines(pubspec) {
		if value, isName := strings.CutPrefix(strings.TrimPrefix(line, "\ufeff"), "name:"); isName {
			value, _, _ = strings.Cut(value, "#")
			name, _ = kit.Unquote(strings.TrimSpace(value))
		}
	}
	return dir, name
}

func locate(file *usage.File, _ syntax.Raw, from string) usage.Module {
	from = strings.TrimSuffix(from, ".dart")
	switch {
	case from == anyLibrary:
		return usage.Module{Path: "."}
	case strings.HasPrefix(from, "dart:"):
		return usage.Module{Path: from, Foreign: true, Standard: true}
	case strings.HasPrefix(from, "package:"):
		_, own := packageOf(file)
		return usage.Module{Path: from, Foreign: !strings.HasPrefix(from+"/", "package:"+own+"/")}
	}
	return usage.Module{Path: path.Join(path.Dir(file.Path), from)}
}
