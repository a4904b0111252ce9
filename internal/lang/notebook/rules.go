package notebook

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	whiteSpace := syntax.Always(syntax.Action{Op: syntax.OpReflow})
	return &syntax.Language{
		Reader: &syntax.Reader{
			Kinds: kindNames[:],
			Read:  func(_, source string, tree *syntax.Sketch) error { return read(source, tree) },
		},
		CellParts: cellParts,
		Cuttable:  []string{"cells"},
		Nodes:     map[string]syntax.Rule{"output": whiteSpace, "value": embedValue, "source": embedSource},
		Tokens:    map[string]syntax.Rule{"[]": whiteSpace},
		Styles:    []string{"outputs, counts and ids", "those of each cell's language"},
		Inert:     syntax.Spaces | syntax.Newlines,
		CRLF:      syntax.CRLFIsLF,
		Check:     checkJSON,
	}
}

// checkJSON finds an error even among the outputs, since it keeps the whole notebook from opening.
func checkJSON(root syntax.Raw) []int {
	if root.Source() == "" {
		return nil
	}
	err := json.Unmarshal([]byte(root.Source()), &struct{}{})
	if syntaxErr, found := errors.AsType[*json.SyntaxError](err); found {
		return []int{int(syntaxErr.Offset) - 1}
	}
	return nil
}

func embedValue(value syntax.Raw) syntax.Action {
	if !strings.ContainsAny(value.Text(), `[{\`) {
		return syntax.Keep
	}
	return syntax.Embed(syntax.Inner{Language: lang.Named("json"), Path: "value.json", After: "\n"}) // A fragment has no symbols.
}

// settingOf gives the value of a key of a cell or of some metadata.
func settingOf(object syntax.Raw, key string) syntax.Raw {
	for setting := range object.Children() {
		if setting.Is("setting") && setting.First().Text() == `"`+key+`"` {
			return setting.Last()
		}
	}
	return syntax.Raw{}
}

// kernelLanguage is the language that the notebook's metadata gives its code cells, in lower case.
func kernelLanguage(source syntax.Raw) string {
	return source.Fact("kernel", func(string) []string {
		metadata := source.Ancestor("notebook").ChildOfKind("metadata")
		var kernel struct{ Name, Language string }
		var recorded string
		// Either may be missing, or be anything at all.
		_ = json.Unmarshal([]byte(settingOf(metadata, "kernelspec").Text()), &kernel)
		_ = json.Unmarshal([]byte(settingOf(settingOf(metadata, "language_info"), "name").Text()), &recorded)
		switch {
		case kernel.Language != "":
			return []string{strings.ToLower(kernel.Language)}
		case recorded != "":
			return []string{strings.ToLower(recorded)}
		case kernel.Name == "" || strings.HasPrefix(kernel.Name, "python"):
			return []string{"python"} // Jupyter's default
		}
		return []string{kernel.Name}
	})[0]
}
