package json

import (
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	return &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames[:], Read: read, MaxTokens: maxTokens},
		Outline:  &dialect,
		Comments: []string{"comment"},
		Atoms:    []string{"string"},
		Nodes:    map[string]syntax.Rule{"string": spellString},
		Tokens:   map[string]syntax.Rule{",": syntax.When(commaIsSpare, syntax.Drop)},
		Styles:   []string{"escapes", "trailing commas, in JSON with comments"},
		Inert:    syntax.Spaces | syntax.Newlines,
		CRLF:     syntax.CRLFIsLF,
		Symbols:  map[string]syntax.SymbolRule{"pair": kit.DeclaresKey},
	}
}

// rulesWithComments are for a file that an attribute calls JSON with comments, whatever its name.
func rulesWithComments() *syntax.Language {
	language := rules()
	language.Reader.Read = readWithComments
	return language
}

// commaIsSpare finds the comma of [1,]. That a file may have comments does not say that it may have this.
func commaIsSpare(comma syntax.Raw) bool {
	if comma.Next().Named() {
		return false
	}
	_, allowsTrailingCommas := extensionsFor(comma.Path())
	return allowsTrailingCommas
}

// An escape that stands for an invisible character, or for half of one, keeps its spelling.
func spellString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if strings.IndexByte(text, '\\') < 0 {
		return syntax.Keep
	}
	var value string
	if json.Unmarshal([]byte(text), &value) != nil || strings.ContainsFunc(value, isUnseen) || isReadAsWritten(value) {
		return syntax.Respell("as written " + text)
	}
	return syntax.Respell(`"` + value + `"`)
}

// isReadAsWritten finds a placeholder, which an escape would hide, and ASP.NET's "\/Date(0)\/", which needs its escapes.
func isReadAsWritten(value string) bool {
	return strings.HasPrefix(value, "/Date(") || kit.HasPlaceholder(value)
}

// isUnseen also holds for half of a surrogate pair, such as \ud800, which is decoded as an error.
func isUnseen(r rune) bool { return r == utf8.RuneError || (r > '~' && !unicode.IsPrint(r)) }

// extensionsFor says what the program that reads a file allows beyond strict JSON.
func extensionsFor(path string) (comments, trailingCommas bool) {
	path = "/" + strings.ToLower(strings.ReplaceAll(path, `\`, "/"))
	slash := strings.LastIndexByte(path, '/')
	folder, name := path[:slash], path[slash+1:]
	stem, _, _ := strings.Cut(strings.ReplaceAll(name, "-", "."), ".")
	extension := name[max(strings.LastIndexByte(name, '.'), 0):]
	isJSONC := kit.Lists(".jsonc .hujson .code-workspace .code-snippets .babelrc .swcrc", extension) || name == "bun.lock"
	isForSublime := strings.HasPrefix(extension, ".sublime-")
	isForTypeScript := kit.Lists("tsconfig jsconfig", stem) // tsconfig.base.json, tsconfig-build.json
	isForVSCode := strings.HasSuffix(folder, "/.vscode") && kit.Lists("settings.json launch.json tasks.json extensions.json", name)
	if isJSONC || isForSublime || isForTypeScript || isForVSCode {
		return true, true
	}
	const withComments = "devcontainer.json .devcontainer.json .eslintrc .eslintrc.json .oxlintrc.json tslint.json .jscsrc .jshintrc " +
		"api-extractor.json language-configuration.json"
	return kit.Lists(withComments, name), false
}
