package css

import "github.com/siftdiff/siftdiff/internal/syntax"

func declareRule(n syntax.Raw) syntax.Declaration {
	prelude, body := n.First(), n.Last()
	if !body.Is("block") || prelude.Is("assignment", "declaration") {
		return syntax.Declaration{}
	}
	if prelude.Is("script") {
		switch first := prelude.First(); {
		case first.Text() == "@mixin", first.Text() == "@function":
			return syntax.Declaration{Kind: "function", Name: first.Next(), Body: body}
		case first.Is("callee"): // Less's .mixin() {}
			return syntax.Declaration{Kind: "function", Name: first, Body: body}
		case first.Text() != "@include": // @if, @each. But "@include on-phones {}" is much like @media.
			return syntax.Declaration{}
		}
	}
	return syntax.Declaration{Kind: "section", Name: prelude, Body: body}
}

func declareVariable(n syntax.Raw) syntax.Declaration {
	name := n.First()
	if !name.Next().Is(":") { // --#{$prefix}gap, theme.$gap
		return syntax.Declaration{}
	}
	return syntax.Declaration{Kind: "variable", Name: name, Body: name.Next()}
}
