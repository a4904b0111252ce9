package syntax

import (
	"sort"
	"strings"
)

// A SymbolRule describes the declaration at a node. A zero result means that it is none.
type SymbolRule func(Raw) Declaration

// A Declaration is what a [SymbolRule] found.
type Declaration struct {
	// Kind is a plain word. "function", "method", "constructor" and "test" are
	// callable; a function inside a type is called a method.
	Kind string
	Name Raw
	// Owner qualifies the name where nesting does not, as for a Go method.
	Owner string
	// Body is where the signature ends. Without one, all of it is signature.
	Body Raw
}

// Declares is the rule for a node that has the fields "name" and "body", or "value" for the latter.
func Declares(kind string) SymbolRule {
	return func(n Raw) Declaration {
		body := n.Child("body")
		if !body.Exists() {
			body = n.Child("value")
		}
		return Declaration{Kind: kind, Name: n.Child("name"), Body: body}
	}
}

// A Symbol is a declaration in a [Tree]. Symbols are in source order.
type Symbol struct {
	// Name includes the enclosing declarations.
	Name, Kind string
	// Start includes attributes and the like.
	Start, End, NameStart, BodyStart int
	// Parent is the enclosing symbol, or -1.
	Parent int32
}

// Callable reports whether the symbol is a function of some sort.
func (s *Symbol) Callable() bool {
	return s.Kind == "function" || s.Kind == "method" || s.Kind == "constructor" || s.Kind == "test"
}

// IsData reports whether the symbol names a value, which is no place to be "inside".
func (s *Symbol) IsData() bool {
	return s.Kind == "variable" || s.Kind == "constant" || s.Kind == "field"
}

// SymbolAt is the innermost symbol that holds an offset, or -1.
func (t *Tree) SymbolAt(offset int) int32 {
	at := int32(sort.Search(len(t.Symbols), func(i int) bool { return t.Symbols[i].Start > offset })) - 1
	for at >= 0 && t.Symbols[at].End <= offset {
		at = t.Symbols[at].Parent
	}
	return at
}

const maxNameBytes = 120

// enterSymbol records the declaration at n, if any, and returns the symbol to go back to.
func (b *builder) enterSymbol(n Raw) (outer int32) {
	outer = b.symbol
	found := n.symbol().declare(n)
	if !found.Name.Exists() || found.Name.Text() == "_" {
		return outer
	}
	name := found.Name.Text()
	symbol := Symbol{
		Name: strings.Join(strings.Fields(name[:min(len(name), maxNameBytes)]), " "), Kind: found.Kind,
		End: n.End(), NameStart: found.Name.Start(), BodyStart: n.End(), Parent: outer,
	}
	if found.Body.Exists() {
		symbol.BodyStart = found.Body.Start()
	}
	if found.Owner != "" {
		symbol.Name = found.Owner + "." + symbol.Name
	}
	if outer >= 0 {
		parent := &b.Symbols[outer]
		isLocal := symbol.IsData() && (parent.Callable() || parent.IsData())
		if isLocal {
			return outer
		}
		isInType := !parent.Callable() && parent.Kind != "module" && parent.Kind != "namespace"
		if symbol.Kind == "function" && isInType {
			symbol.Kind = "method"
		}
		symbol.Name = parent.Name[max(0, len(parent.Name)-2*maxNameBytes):] + "." + symbol.Name
	}
	// A wrapper belongs to the first of its declarations: "export" to a in "export let a, b".
	for n.Parent().Is(b.Language.Wrappers...) && !n.Prev().Is(n.Kind(), ",", "(") {
		n = n.Parent()
	}
	for n.Prev().Is(b.Language.Prefixes...) {
		n = n.Prev()
	}
	symbol.Start = n.Start()
	b.symbol = int32(len(b.Symbols))
	b.Symbols = append(b.Symbols, symbol)
	return outer
}

func (b *builder) leaveSymbol(outer int32) { b.symbol = outer }
