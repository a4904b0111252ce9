package ruby

import "github.com/siftdiff/siftdiff/internal/syntax"

func declares(kind string) syntax.SymbolRule {
	return func(n syntax.Raw) syntax.Declaration {
		found := syntax.Declares(kind)(n)
		if !found.Body.Exists() {
			found.Body = n.Last()
		}
		if kind == "function" && n.Parent().Is("body_statement") {
			found.Kind = "method"
		}
		return found
	}
}

func declaresConstant(n syntax.Raw) syntax.Declaration {
	if !n.First().Is("constant") {
		return syntax.Declaration{}
	}
	return syntax.Declaration{Kind: "constant", Name: n.First(), Body: n.Child("right")}
}
