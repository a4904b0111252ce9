package role

import (
	"path"
	"slices"
	"strings"
)

func (p filePath) isScript() bool {
	return oneOf(p.ext, "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts")
}

// isPipeline comes first, since ".github/workflows/test.yml" is no test.
func (p filePath) isPipeline() bool {
	return p.isUnder(".github", ".gitlab", ".circleci", ".buildkite", ".gitea", ".forgejo") && oneOf(p.ext, "yml", "yaml")
}

func (p filePath) isSnapshot() bool {
	if oneOf(p.ext, "snap", "ambr", "golden", "storyshot") || hasSuffix(p.name, ".snap.new") {
		return true
	}
	isOutput := oneOf(p.ext, "txt", "json", "xml", "yaml", "yml", "html", "md", "svg", "png", "jpg", "webp")
	inSnapshotDir := p.isUnder("__snapshots__", "__image_snapshots__", "__screenshots__", "__file_snapshots__") ||
		hasSuffix(p.parent(), ".ts-snapshots", ".js-snapshots") || // Playwright
		(p.isUnder("snapshots", "golden", "goldens") && p.isInTestDir())
	return isOutput && (inSnapshotDir || hasSuffix(p.stem, ".approved", ".verified", ".snap", ".golden"))
}

func (p filePath) isTest() bool { return p.isInTestDir() || p.hasTestName() }

func (p filePath) isInTestDir() bool {
	if p.isUnder("test", "tests", "__tests__", "__mocks__", "__fixtures__", "testdata", "test-data", "test_data", "e2e", "cypress",
		"integration_test", "integration-tests", "integration_tests", "unittests", "testsuite") {
		return true
	}
	if p.isUnder("spec") && (oneOf(p.ext, "rb", "cr", "lua") || p.isScript()) { // Elsewhere it holds a specification.
		return true
	}
	dirs := strings.Split(path.Dir(p.original), "/")
	for i, dir := range dirs {
		isSourceSet := i > 0 && dirs[i-1] == "src" && (hasSuffix(dir, "Test") || dir == "testFixtures") // Gradle: src/androidTest
		if isSourceSet || hasSuffix(dir, "Tests", ".Test") {                                            // Shop.Tests, ShopUITests
			return true
		}
	}
	return false
}

func (p filePath) hasTestName() bool {
	switch p.ext {
	case "java", "kt", "scala", "groovy", "cs", "fs", "swift", "php", "m":
		// Capitals tell "CartTest" from "Contest". A "SpeedTest" among the main sources is a feature.
		stem := strings.TrimSuffix(path.Base(p.original), path.Ext(p.original))
		isMain := slices.ContainsFunc(p.dirs, func(dir string) bool { return hasSuffix(dir, "main") || oneOf(dir, "app", "sources") })
		return hasSuffix(stem, "Test", "Tests") && !isMain
	case "py":
		return hasPrefix(p.stem, "test_") || hasSuffix(p.stem, "_test") || oneOf(p.stem, "conftest", "tests")
	case "rs":
		return oneOf(p.stem, "test", "tests") || hasSuffix(p.stem, "_test", "_tests")
	case "go", "rb", "exs", "dart", "c", "cc", "cpp", "lua", "sh":
		return hasSuffix(p.stem, "_test", "_unittest") || (hasSuffix(p.stem, "_spec") && oneOf(p.ext, "rb", "lua"))
	case "feature", "bats":
		return true
	default:
		return p.isScript() && hasSuffix(p.stem, ".test", ".spec", "_test", ".cy", ".e2e", ".e2e-spec", ".test-d")
	}
}

func (p filePath) isConfig() bool {
	switch {
	case p.isBuildFile():
		return true
	case oneOf(p.ext, "yml", "yaml", "json") && p.isUnder("templates"): // A Helm chart's code
		return false
	case p.ext == "xml":
		return !p.isUnder("res") // Android's layouts are code.
	case p.isScript():
		return hasSuffix(p.stem, ".config", ".conf") || hasPrefix(p.name, ".")
	}
	isDotfile := p.stem == "" || hasPrefix(p.name, ".env.")
	return isDotfile || oneOf(p.ext, "json", "jsonc", "json5", "yml", "yaml", "toml", "ini", "cfg", "conf", "config", "properties", "env",
		"plist", "entitlements", "xcconfig", "tfvars", "lock", "lockfile", "neon")
}

func (p filePath) isBuildFile() bool {
	isRequirements := oneOf(p.ext, "txt", "in") && (hasPrefix(p.stem, "requirements", "constraints") || p.parent() == "requirements")
	return isRequirements || hasPrefix(p.name, "dockerfile.", "containerfile.") || hasSuffix(p.name, ".gradle.kts") ||
		oneOf(p.name, "makefile", "gnumakefile", "justfile", "dockerfile", "containerfile", "jenkinsfile", "procfile", "gemfile", "podfile", "pipfile",
			"brewfile", "codeowners", "cmakelists.txt", "meson.build", "go.mod", "go.sum", "go.work", "setup.py", "mix.exs", "package.swift") ||
		oneOf(p.ext, "gradle", "sbt", "cmake", "mk", "bazel", "dockerfile", "gemspec", "podspec", "cabal", "csproj", "fsproj", "vbproj", "vcxproj",
			"sln", "slnx", "props", "targets", "pbxproj")
}

// isDocs leaves out code under "docs", which runs like any other.
func (p filePath) isDocs() bool {
	if oneOf(p.ext, "md", "mdx", "markdown", "rst", "adoc", "asciidoc", "rdoc", "pod") {
		return true
	}
	if oneOf(p.ext, "", "txt") && hasPrefix(p.stem, "readme", "license", "licence", "copying", "notice", "changelog", "changes", "authors", "contributors", "news") {
		return true
	}
	return p.isUnder("doc", "docs", "documentation", "man") && oneOf(p.ext, "txt", "tex", "pdf", "png", "jpg", "jpeg", "gif", "svg", "webp", "1", "5", "8")
}
