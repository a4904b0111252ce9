// Package json holds the rules for JSON.
package json

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language: "json",
	Extensions: []string{
		".json", ".jsonc", ".webmanifest", ".code-workspace", ".xcstrings", ".avsc", ".geojson", ".topojson", ".gltf", ".har",
		".sarif", ".tfstate", ".mcmeta", ".webapp", ".slnlaunch", ".4dform", ".4dproject", ".json-tmlanguage", ".code-snippets",
		".hujson", ".sublime-build", ".sublime-color-scheme", ".sublime-commands", ".sublime-completions", ".sublime-keymap",
		".sublime-macro", ".sublime-menu", ".sublime-mousemap", ".sublime-project", ".sublime-settings", ".sublime-theme", ".sublime-workspace",
	},
	Names: []string{
		"bun.lock", "composer.lock", "pipfile.lock", "flake.lock", "deno.lock", "package.resolved", "module.bazel.lock",
		"mcmod.info", ".all-contributorsrc", ".arcconfig", ".auto-changelog", ".c8rc", ".nycrc", ".htmlhintrc", ".imgbotconfig",
		".secrets.baseline", ".tern-config", ".tern-project", ".watchmanconfig", ".babelrc", ".swcrc", ".eslintrc", ".jscsrc",
		".jshintrc", ".jslintrc",
	},
}

func init() {
	lang.Declare(&files)
	lang.DeclareData(files.Language)
}
