package lang

import "strings"

// JSONWithComments names a dialect: rules that only an attribute chooses, for files that count as JSON.
const JSONWithComments = "jsonc"

// BaseOf names the language that a dialect belongs to. Any other name stays as it is.
func BaseOf(name string) string {
	if name == JSONWithComments {
		return "json"
	}
	return name
}

// FromLinguist finds the language for one of linguist's names or aliases, or for one of our own names.
// Case does not count, and a hyphen stands for a space. It is empty for a language that we do not know.
func FromLinguist(name string) string {
	switch name = strings.ReplaceAll(strings.ToLower(name), " ", "-"); name {
	case "shell", "sh", "shell-script", "zsh", "envrc":
		return "bash"
	case "c++":
		return "cpp"
	case "c#", "cake", "cakescript":
		return "csharp"
	case "containerfile":
		return "dockerfile"
	case "golang":
		return "go"
	case "gradle":
		return "groovy"
	case "hashicorp-configuration-language", "opentofu", "terraform":
		return "hcl"
	case "go-template", "gotmpl":
		return FilesOf("helm").Language
	case "js", "node":
		return "javascript"
	case "geojson", "sarif", "topojson":
		return "json"
	case "json-with-comments", "jsonc":
		return JSONWithComments
	case "gradle-kotlin-dsl":
		return "kotlin"
	case "less-css":
		return "less"
	case "md":
		return "markdown"
	case "jupyter-notebook", "ipython-notebook":
		return "notebook"
	case "html+php", "inc":
		return "php"
	case "protocol-buffer", "protocol-buffers", "proto":
		return "protobuf"
	case "py", "py3", "python3":
		return "python"
	case "jruby", "macruby", "rake", "rb", "rbx":
		return "ruby"
	case "rs":
		return "rust"
	case "plpgsql", "plsql", "tsql":
		return "sql"
	case "typescriptreact":
		return "tsx"
	case "ts":
		return "typescript"
	case "ant-build-system", "maven-pom", "rss", "svg", "wsdl", "xml-property-list", "xsd":
		return "xml"
	case "yml":
		return "yaml"
	}
	return FilesOf(name).Language
}
