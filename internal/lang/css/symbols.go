package css

import "github.com/siftdiff/siftdiff/internal/syntax"

func declareRule(n syntax.Raw) syntax.Declaration {
	prelude, body := n.First(), n.Last()
	if !body.Is("block") || prelude.Is("assignment", "declaration") {
		return syntax.Declaration{}
	}
	if prelude.Is("script") {
		switch keyword := prelude.First(); keyword.Text() {
		case "@mixin", "@function", ".":
			return syntax.Declaration{Kind: "function", Name: keyword.Next(), Body: body}
		case "@include": // @include on-phones { … } is much like @media.
		default:
			if keyword.Is("hash") {
				return syntax.Declaration{Kind: "function", Name: keyword, Body: body}
			}
			return syntax.Declaration{} // @if, @each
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
