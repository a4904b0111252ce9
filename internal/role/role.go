// Package role tells what a file is to its project, and whether a reader may be spared its lines.
package role

import (
	"path"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// byCaution lists the roles from the one that gets the most attention.
var byCaution = []model.Role{model.RoleSource, model.RoleConfig, model.RoleTest, model.RoleDocs, model.RoleTranslation, model.RoleSnapshot}

// Of returns a file's role by the conventions for its paths, either of which may be empty.
// Where they disagree the more cautious role wins, so that moving a file cannot demote it.
func Of(oldPath, newPath string) model.Role {
	switch {
	case oldPath == "" || oldPath == newPath:
		return ofPath(newPath)
	case newPath == "":
		return ofPath(oldPath)
	default:
		return byCaution[min(slices.Index(byCaution, ofPath(oldPath)), slices.Index(byCaution, ofPath(newPath)))]
	}
}

func ofPath(file string) model.Role {
	p := split(file)
	switch {
	case p.isPipeline():
		return model.RoleConfig
	case p.isSnapshot():
		return model.RoleSnapshot
	case p.isTest():
		return model.RoleTest
	case p.locale() != noLocale:
		return model.RoleTranslation
	case p.isConfig():
		return model.RoleConfig
	case p.isDocs():
		return model.RoleDocs
	default:
		return model.RoleSource
	}
}

// A filePath is a path in parts. All but the original are in lower case.
type filePath struct {
	original string
	dirs     []string
	// name is stem, a dot and ext. ext is empty for "Makefile".
	name, stem, ext string
}

func split(file string) filePath {
	dir, name := path.Split(strings.ToLower(file))
	ext := path.Ext(name)
	return filePath{
		original: file, dirs: strings.FieldsFunc(dir, func(r rune) bool { return r == '/' }),
		name: name, stem: strings.TrimSuffix(name, ext), ext: strings.TrimPrefix(ext, "."),
	}
}

// parent is the name of the file's directory.
func (p filePath) parent() string {
	if len(p.dirs) == 0 {
		return ""
	}
	return p.dirs[len(p.dirs)-1]
}

func (p filePath) isUnder(dirs ...string) bool {
	return slices.ContainsFunc(p.dirs, func(dir string) bool { return slices.Contains(dirs, dir) })
}

func oneOf(s string, choices ...string) bool { return slices.Contains(choices, s) }

func hasSuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

func hasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}
