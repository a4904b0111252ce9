package kit

import "github.com/siftdiff/siftdiff/internal/syntax"

// DeclaredBy is the symbol rule for a grammar without fields. The name is the
// first child of the kind, and the body the first of the other kinds.
func DeclaredBy(kind, name string, bodies ...string) syntax.SymbolRule {
	return func(n syntax.Raw) syntax.Declaration {
		return syntax.Declaration{Kind: kind, Name: n.ChildOfKind(name), Body: n.ChildOfKind(bodies...)}
	}
}

// DeclaresField is the symbol rule for "name = value".
func DeclaresField(pair syntax.Raw) syntax.Declaration {
	return syntax.Declaration{Kind: "field", Name: pair.First(), Body: pair.Last()}
}

// DeclaresKey is the symbol rule for a pair whose key may come from [Reading.TakeKey].
func DeclaresKey(pair syntax.Raw) syntax.Declaration {
	key := pair.First()
	if !key.First().Exists() {
		return syntax.Declaration{}
	}
	colon := key.Next()
	value := colon.Next()
	found := syntax.Declaration{Kind: "field", Name: key.First(), Body: colon}
	// A value of two nodes starts with an anchor or a tag, as in "a: &b {c: d}".
	if value.Is("object", "array", "mapping", "sequence") || value.Next().Exists() {
		found.Kind = "section"
	}
	return found
}

// Several joins the declarations of one node, such as the two of "int a = 1, b = 2".
func Several(kind string, parts []syntax.Declaration) syntax.Declaration {
	if len(parts) == 0 {
		return syntax.Declaration{}
	}
	return syntax.Declaration{Kind: kind, Name: parts[0].Name, Body: parts[0].Body, Others: parts[1:]}
}

// Declarators lists the children that have a field name, each with the "=" that follows it as its body.
func Declarators(n syntax.Raw, nameField string) (parts []syntax.Declaration) {
	for child := range n.Children() {
		if child.Field() == nameField {
			parts = append(parts, syntax.Declaration{Name: child})
		} else if last := len(parts) - 1; last >= 0 && child.Is("=") {
			parts[last].Body = child
		}
	}
	return parts
}
