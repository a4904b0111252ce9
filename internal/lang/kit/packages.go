package kit

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

// PackageHomes is [usage.Rules.Homes] for a language in which a node of the kind says "package a.b".
func PackageHomes(file *usage.File, kind string) []string {
	return []string{strings.Join(usage.NamesIn(file.Root.ChildOfKind(kind).ChildOfKind("identifier", "scoped_identifier")), "/")}
}

// LocatePackage is [usage.Rules.Locate] for the packages of the JVM.
func LocatePackage(file *usage.File, _ syntax.Raw, from string) usage.Module {
	parts, own := strings.Split(from, "/"), strings.Split(file.Homes()[0], "/")
	return usage.Module{Path: from, Foreign: slices.Contains([]string{"java", "javax", "kotlin"}, parts[0]) && parts[0] != own[0]}
}

// ImportOfPath reads the "a.b.C" of an import. The alias may be absent.
func ImportOfPath(path syntax.Raw, isWildcard bool, alias syntax.Raw) []usage.Import {
	parts := usage.NamesIn(path)
	switch {
	case len(parts) == 0:
		return nil
	case isWildcard:
		return []usage.Import{{From: strings.Join(parts, "/"), Name: usage.All, At: path}}
	}
	last := len(parts) - 1
	imported := usage.Import{From: strings.Join(parts[:last], "/"), Name: parts[last], As: parts[last], At: path.LastToken()}
	if alias.Exists() {
		imported.As = alias.Text()
	}
	return []usage.Import{imported}
}
