package protobuf

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	return &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames[:], Read: read},
		Cuttable: []string{"file", "body"},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"number": kit.FoldCase,
			"string": kit.EitherQuote,
		},
		Tokens: map[string]syntax.Rule{
			";": syntax.When(func(n syntax.Raw) bool { return isEmptyStatement(n) || separatesOptionFields(n) }, syntax.Drop),
			",": syntax.When(separatesOptionFields, syntax.Drop),
		},
		Styles:     []string{"quotes", "empty statements", "separators in option values", "number case"},
		Inert:      syntax.Spaces | syntax.Newlines,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: directives(),
		Symbols:    map[string]syntax.SymbolRule{"statement": declareStatement},
	}
}

// A oneof or an extend block allows none, and no file may have one before its syntax line.
func isEmptyStatement(semicolon syntax.Raw) bool {
	list := semicolon.Parent()
	if list.Is("body") {
		return kit.Lists("message enum service rpc", list.Parent().First().Text())
	}
	return list.Is("file") && semicolon.Prev().Is("statement")
}

// separatesOptionFields finds the comma in "option a = {b: 1, c: 2}".
func separatesOptionFields(separator syntax.Raw) bool {
	if !separator.Parent().Is("option_value") {
		return false
	}
	value, next := separator.Prev(), separator.Next()
	followsMessage := value.Is("option_value")                                                  // b {}
	followsScalar := value.Is("list", "name", "number", "string") && value.Prev().Text() == ":" // b: 1
	precedesField := next.Is("name", "list")                                                    // c: 2, [extension]: 2
	return (followsMessage || followsScalar) && (precedesField || next.Text() == "}")
}

func declareStatement(statement syntax.Raw) syntax.Declaration {
	first := statement.First()
	if kind := first.Text(); kit.Lists("message enum service oneof rpc", kind) && first.Next().Next().Is("body", "parameters") {
		return syntax.Declaration{Kind: strings.Replace(kind, "rpc", "method", 1), Name: first.Next(), Body: statement.ChildOfKind("body")}
	}
	if equals := statement.ChildOfKind("="); equals.Next().Is("number") && first.Text() != "option" {
		return syntax.Declaration{Kind: "field", Name: equals.Prev()}
	}
	return syntax.Declaration{}
}
