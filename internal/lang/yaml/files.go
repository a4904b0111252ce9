// Package yaml holds the rules for YAML, and for Ansible, which reads Jinja inside the scalars.
package yaml

import (
	"path"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

var files = lang.Files{
	Language:   "yaml",
	Extensions: []string{".yaml", ".yml", ".sls", ".reek", ".rviz", ".sublime-syntax", ".yaml-tmlanguage"},
	Names: []string{
		".ansible-lint", ".clang-format", ".clang-tidy", ".clangd", ".condarc", ".gemrc", ".yamllint", "citation.cff",
		"chart.lock", "glide.lock", "pixi.lock", "podfile.lock", "pubspec.lock",
	},
	Claims: func(name string) bool { return strings.HasSuffix(name, ".yml.mysql") },
	Takes:  isYarnLock,
}

func init() {
	lang.Declare(&files)
	lang.DeclareData(files.Language)
	lang.Declare(&lang.Files{Language: "ansible", Takes: isAnsible})
	lang.DeclareData("ansible")
}

// isYarnLock knows the lock file of Yarn 2 and later. The earlier one only looks like YAML.
func isYarnLock(detected, file, content string) bool {
	const headerBytes = 500
	return detected == "" && strings.EqualFold(path.Base(file), "yarn.lock") && strings.Contains(content[:min(len(content), headerBytes)], "\n__metadata:")
}

// isAnsible finds tasks, playbooks and variables that have a tag. A role's templates and files are neither.
func isAnsible(detected, file, content string) bool {
	if detected != "yaml" || !kit.IsYAMLName(file) || kit.IsUnder(file, "templates files") {
		return false
	}
	belongsToRole := kit.IsUnder(file, "roles") || strings.HasPrefix(strings.ToLower(path.Base(file)), "main.")
	holdsVariables := kit.IsUnder(file, "group_vars host_vars") || (belongsToRole && kit.IsUnder(file, "defaults vars"))
	return (holdsVariables || holdsTasks(file, content)) && hasTag(content) && !kit.HasTagOutsideScalars(content)
}

func holdsTasks(file, content string) bool {
	if !startsWithItem(content) {
		return false
	}
	isPlaybook := kit.HoldsAny(content, "- hosts:", "\n  hosts:") && kit.HoldsAny(content, "\n  tasks:", "\n  roles:")
	return isPlaybook || kit.IsUnder(file, "tasks handlers playbooks") || strings.Contains(content, "ansible.builtin.")
}

func startsWithItem(content string) bool {
	for line := range strings.Lines(strings.TrimPrefix(content, "\ufeff")) {
		if line = strings.TrimSpace(line); line != "" && line != "---" && line[0] != '#' {
			return strings.HasPrefix(line, "- ")
		}
	}
	return false
}
