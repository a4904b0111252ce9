package prompt

import (
	"path"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// A role is what a file is to the program, from most to least important.
type role int

const (
	roleCode role = iota
	roleSettings
	roleSupport // tests, prose and deleted files
	roles
)

// rank orders pieces, most important first: source before labelled files, then
// functionality before structure, then by role.
func rank(p *piece) int {
	const impacts = 3
	tier := 0
	switch significantLines(p).Impact {
	case model.ImpactFunctionality:
	case model.ImpactStructure:
		tier = 1
	default:
		tier = 2
	}
	if p.section.file.Label != "" {
		tier += impacts
	}
	return tier*int(roles) + int(roleOf(p.section.file))
}

func roleOf(file *model.File) role {
	if file.Status == model.StatusDeleted {
		return roleSupport
	}
	name := strings.ToLower(file.Path())
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return strings.ContainsRune("/._-", r) }) {
		switch word {
		case "test", "tests", "testdata", "spec":
			return roleSupport
		}
	}
	switch path.Ext(name) {
	case ".md", ".mdx", ".rst", ".adoc", ".snap", ".svg":
		return roleSupport
	case ".json", ".yaml", ".yml", ".toml", ".xml", ".ini", ".cfg", ".txt", ".csv", ".mod", path.Base(name):
		return roleSettings
	}
	return roleCode
}
