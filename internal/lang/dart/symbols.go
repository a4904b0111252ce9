package dart

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func symbolRules() map[string]syntax.SymbolRule {
	return map[string]syntax.SymbolRule{
		"class":          kit.DeclaredBy("class", "name", "members"),
		"mixin":          kit.DeclaredBy("mixin", "name", "members"),
		"enum":           kit.DeclaredBy("enum", "name", "members"),
		"extension_type": kit.DeclaredBy("class", "name", "members"),
		"extension":      declaresExtension,
		"typedef":        kit.DeclaredBy("type", "name"),
		"enum_value":     kit.DeclaredBy("constant", "name", "arguments"),
		"function":       kit.DeclaredBy("function", "name", "block", "body"),
		"constructor":    kit.DeclaredBy("constructor", "name", "initializers", "block", "body"),
		"variables":      declaresVariables,
		"call":           declaresTest,
	}
}

// declaresExtension names "extension on A" after the A.
func declaresExtension(n syntax.Raw) syntax.Declaration {
	name := n.ChildOfKind("name")
	if !name.Exists() {
		name = n.ChildOfKind("type")
	}
	return syntax.Declaration{Kind: "extension", Name: name, Body: n.ChildOfKind("members")}
}

func declaresVariables(n syntax.Raw) syntax.Declaration {
	kind := "variable"
	switch {
	case n.Parent().Is("members"):
		kind = "field"
	case !n.Parent().Is("file"):
		return syntax.Declaration{}
	}
	var parts []syntax.Declaration
	for child := range n.Children() {
		switch {
		case child.Is("keyword") && child.Text() == "const":
			kind = "constant"
		case child.Is("name"):
			parts = append(parts, syntax.Declaration{Name: child})
		case child.Text() == "=":
			parts[len(parts)-1].Body = child
		}
	}
	return kit.Several(kind, parts)
}

// declaresTest names a call such as test('title', () {}) by its title.
func declaresTest(call syntax.Raw) syntax.Declaration {
	switch call.First().Text() {
	case "group", "test", "testWidgets":
		title, function := call.Last().First().Next(), call.Last().ChildOfKind("lambda")
		if title.Is("string") && function.Exists() {
			return syntax.Declaration{Kind: "test", Name: title.First(), Body: function.Last()}
		}
	}
	return syntax.Declaration{}
}
