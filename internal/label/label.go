// Package label recognises files that people do not write by hand.
package label

import (
	"path"
	"slices"
	"strings"
)

// Of returns "lock", "vendored", "minified", "generated" or "". An empty
// oldPath means an added file and an empty newPath a deleted one.
//
// The author of a change picks its paths and contents, so a label must hold
// both before and after it. An added file has none, unless it is a lock file,
// whose name the package manager dictates, or each of its lines is seen to be a tool's.
func Of(oldPath, newPath string, before, after []byte) string {
	if oldPath == "" {
		return ofAdded(newPath, after)
	}
	if newPath != "" && changesBuildScript(newPath, before, after) && !isVendored(oldPath, nil) {
		return ""
	}
	for _, rule := range rules {
		if rule.holds(oldPath, before) && (newPath == "" || rule.holds(newPath, after)) {
			return rule.label
		}
	}
	return ""
}

func ofAdded(file string, content []byte) string {
	switch {
	case isLock(file, content):
		return "lock"
	case isEFModel(file, content):
		return "generated"
	default:
		return ""
	}
}

var rules = [...]struct {
	label string
	holds func(file string, content []byte) bool
}{
	{"lock", isLock},
	{"vendored", isVendored},
	{"minified", isMinified},
	{"generated", isGenerated},
}

func isLock(file string, _ []byte) bool {
	switch strings.ToLower(path.Base(file)) {
	case "package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "bun.lockb", "deno.lock",
		"go.sum", "go.work.sum", "gopkg.lock", "glide.lock", "cargo.lock", "composer.lock", "gemfile.lock",
		"poetry.lock", "pipfile.lock", "pdm.lock", "uv.lock", "pixi.lock", "pylock.toml", "conda-lock.yml",
		"mix.lock", "rebar.lock", "pubspec.lock", "podfile.lock", "package.resolved", "cartfile.resolved",
		"packages.lock.json", "paket.lock", "gradle.lockfile", "conan.lock", "renv.lock", "stack.yaml.lock",
		"flake.lock", ".terraform.lock.hcl", "module.bazel.lock", "chart.lock":
		return true
	}
	return false
}

func isVendored(file string, _ []byte) bool {
	inOwnCode := false
	for dir := range strings.SplitSeq(path.Dir(file), "/") {
		switch dir {
		case "node_modules", "bower_components", "_vendor", "vendored":
			return true
		case "vendor", "third_party", "third-party", "thirdparty", "3rdparty":
			// src/shop/vendor is the project's own code about its suppliers.
			if !inOwnCode {
				return true
			}
		case "src", "app", "apps", "lib", "internal", "pkg", "resources":
			inOwnCode = true
		}
	}
	return false
}

func hasSuffixFold(file string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool {
		return len(file) >= len(suffix) && strings.EqualFold(file[len(file)-len(suffix):], suffix)
	})
}
