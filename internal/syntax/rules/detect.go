package rules

import (
	"path"
	"slices"
	"strings"
)

// A Files says how the files of a language are recognised. Each field is a list
// separated by spaces, in lower case.
type Files struct {
	Language                        string
	Extensions, Names, Interpreters string
}

var files = [...]Files{
	{"bash", ".sh .bash", ".bashrc .bash_profile .bash_aliases .bash_logout .profile", "bash sh dash"},
	{"c", ".c .h", "", ""},
	{"cpp", ".cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ipp .tpp .tcc", "", ""},
	{"csharp", ".cs", "", ""},
	{"css", ".css", "", ""},
	{"dockerfile", ".dockerfile", "dockerfile containerfile", ""},
	{"elixir", ".ex .exs", "", "elixir"},
	{"go", ".go", "", ""},
	{"hcl", ".hcl .tf .tfvars", "", ""},
	{"html", ".html .htm", "", ""},
	{"java", ".java", "", ""},
	{"javascript", ".js .mjs .cjs .jsx", "", "node nodejs"},
	{"json", ".json .jsonc .webmanifest .code-workspace", "bun.lock composer.lock pipfile.lock flake.lock deno.lock", ""},
	{"kotlin", ".kt .kts", "", "kotlin"},
	{"lua", ".lua .rockspec", "", "lua luajit"},
	{"php", ".php .phtml", "", "php"},
	{"protobuf", ".proto", "", ""},
	{"python", ".py .pyi .pyw", "", "python pypy"},
	{"ruby", ".rb .rake .gemspec .ru", "gemfile rakefile vagrantfile podfile guardfile brewfile", "ruby"},
	{"rust", ".rs", "", ""},
	{"scala", ".scala .sbt .sc", "", "scala"},
	{"sql", ".sql", "", ""},
	{"swift", ".swift", "", "swift"},
	{"toml", ".toml", "cargo.lock poetry.lock uv.lock pipfile", ""},
	{"tsx", ".tsx", "", ""},
	{"typescript", ".ts .mts .cts", "", "ts-node"},
	{"yaml", ".yaml .yml", ".clang-format .clang-tidy", ""},
}

// FilesOf says how a language's files are recognised.
func FilesOf(language string) Files {
	return find(func(f Files) bool { return f.Language == language })
}

func find(matches func(Files) bool) Files {
	if i := slices.IndexFunc(files[:], matches); i >= 0 {
		return files[i]
	}
	return Files{}
}

// Detect names the language of a file by its name, its extension or, if it has
// none, its shebang. The language may be one that this build lacks.
func Detect(filePath, firstLine string) string {
	name := strings.ToLower(filePath[strings.LastIndexAny(filePath, `/\`)+1:])
	extension, interpreter := path.Ext(name), ""
	if extension == "" {
		interpreter = interpreterOf(firstLine)
	}
	found := find(func(f Files) bool {
		return lists(f.Names, name) || lists(f.Extensions, extension) || lists(f.Interpreters, interpreter)
	})
	if found.Language == "" && strings.HasPrefix(name, "dockerfile.") && !lists(".md .txt .j2 .jinja .tmpl .tpl .template .in .erb .dockerignore", extension) {
		return "dockerfile"
	}
	return found.Language
}

func lists(list, word string) bool {
	if !strings.Contains(list, word) || word == "" {
		return false
	}
	for listed := range strings.FieldsSeq(list) {
		if listed == word {
			return true
		}
	}
	return false
}

// interpreterOf reads "python" from "#!/usr/bin/env -S python3.12 -u".
func interpreterOf(firstLine string) string {
	command, isShebang := strings.CutPrefix(strings.TrimPrefix(firstLine, "\ufeff"), "#!")
	if !isShebang {
		return ""
	}
	for word := range strings.FieldsSeq(command) {
		if program := path.Base(word); program != "env" && word[0] != '-' && !strings.Contains(word, "=") {
			return strings.TrimRight(program, "0123456789.")
		}
	}
	return ""
}

// Reads reports whether a language's rules also suit a file that was in another before it was renamed.
func Reads(language, earlier string) bool {
	return lists("typescript<javascript tsx<javascript tsx<typescript cpp<c", language+"<"+earlier)
}
