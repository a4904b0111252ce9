package python

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// declaresVariable finds the assignments to a name in a module or a class.
func declaresVariable(n syntax.Raw) syntax.Declaration {
	found := syntax.Declaration{Kind: "variable", Name: n.Child("left"), Body: n.Child("right")}
	block, name := n.Parent().Parent(), found.Name.Text()
	switch {
	case !found.Name.Is("identifier"):
		return syntax.Declaration{}
	case block.Parent().Is("class_definition"):
		found.Kind = "field"
	case !block.Is("module"):
		return syntax.Declaration{}
	case name == strings.ToUpper(name):
		found.Kind = "constant"
	}
	return found
}

func declaresTypeAlias(n syntax.Raw) syntax.Declaration {
	name := n.First().Next().First()
	if name.Is("generic_type") {
		name = name.First()
	}
	if !name.Is("identifier") {
		return syntax.Declaration{} // The grammar reads "type(x).y = z" as an alias.
	}
	return syntax.Declaration{Kind: "type", Name: name, Body: n.Last()}
}
