package protobuf

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func protoRules() *syntax.Language {
	return &syntax.Language{
		Reader:   &syntax.Reader{Kinds: protoKinds[:], Read: readProto},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"number": kit.FoldCase,
			"string": func(n syntax.Raw) syntax.Action {
				return syntax.Respell(`"` + kit.UnescapeQuotes(n.Source()[n.Start()+1:n.End()-1]))
			},
		},
		Tokens: map[string]syntax.Rule{
			";": syntax.When(func(n syntax.Raw) bool { return protoIsEmptyStatement(n) || protoSeparatesOptionFields(n) }, syntax.Drop),
			",": syntax.When(protoSeparatesOptionFields, syntax.Drop),
		},
		Styles:     []string{"quotes", "empty statements", "separators in option values", "number case"},
		Inert:      syntax.Spaces | syntax.Newlines,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: syntax.Directives{Words: []string{"api-linter:", "protolint:"}},
		Symbols:    map[string]syntax.SymbolRule{"statement": protoDeclaration},
	}
}

// A oneof or an extend block allows none, and no file may have one before its syntax line.
func protoIsEmptyStatement(semicolon syntax.Raw) bool {
	list := semicolon.Parent()
	if list.Is("body") {
		return kit.Lists("message enum service rpc", list.Parent().First().Text())
	}
	return list.Is("file") && semicolon.Prev().Is("statement")
}

func protoSeparatesOptionFields(separator syntax.Raw) bool {
	value, next := separator.Prev(), separator.Next()
	followsValue := value.Is("option_value") || value.Is("list", "name", "number", "string") && value.Prev().Text() == ":"
	return separator.Parent().Is("option_value") && followsValue && (next.Is("name", "list") || next.Text() == "}")
}

func protoDeclaration(statement syntax.Raw) syntax.Declaration {
	first := statement.First()
	if kind := first.Text(); kit.Lists("message enum service oneof rpc", kind) && first.Next().Next().Is("body", "parameters") {
		return syntax.Declaration{Kind: strings.Replace(kind, "rpc", "method", 1), Name: first.Next(), Body: statement.ChildOfKind("body")}
	}
	if equals := statement.ChildOfKind("="); equals.Next().Is("number") && first.Text() != "option" {
		return syntax.Declaration{Kind: "field", Name: equals.Prev()}
	}
	return syntax.Declaration{}
}
