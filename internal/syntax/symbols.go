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
	// Others are the further names that the node declares, in order. Only their Name and Body count.
	// Each has the text from its name on, as in "int a = 1, b = 2", unless Joint is set.
	Others []Declaration
	// Joint says that the names share the whole text, as in "a, b int = 1, 2", but for the values in their Body.
	Joint bool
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
	// ValueStart tells apart symbols that have one Start: it is where the own value of each begins, or 0.
	ValueStart int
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

// SymbolsAt is like SymbolAt, but gives all the names that share the text at an offset, end excluded.
func (t *Tree) SymbolsAt(offset int) (from, to int32) {
	last := t.SymbolAt(offset)
	if last < 0 {
		return 0, 0
	}
	for from = last; ; from-- {
		symbol := &t.Symbols[from]
		if symbol.ValueStart > 0 && symbol.ValueStart <= offset {
			return from, from + 1
		}
		if isJoint := from > 0 && t.Symbols[from-1].Start == symbol.Start && t.Symbols[from-1].Parent == symbol.Parent; !isJoint {
			return from, last + 1
		}
	}
}

const (
	maxNameBytes  = 120
	maxJointNames = 32
)

// An openSymbol is the innermost symbol, or -1, and the later names of its declaration that are yet to be reached.
type openSymbol struct {
	index  int32
	others []Symbol
}

// enterSymbol records the declaration at n, if any, and returns the symbol to go back to.
func (b *builder) enterSymbol(n Raw) (outer openSymbol, entered bool) {
	found := n.symbol().declare(n)
	if !found.Name.Exists() {
		return outer, false
	}
	b.passOthers(n.Start())
	outer, kind, prefix := b.symbol, found.Kind, ""
	if outer.index >= 0 {
		parent := &b.Symbols[outer.index]
		if (&Symbol{Kind: kind}).IsData() && (parent.Callable() || parent.IsData()) {
			return outer, false
		}
		if kind == "function" && !parent.Callable() && parent.Kind != "module" && parent.Kind != "namespace" {
			kind = "method"
		}
		prefix = parent.Name[max(0, len(parent.Name)-2*maxNameBytes):] + "."
	}
	if found.Owner != "" {
		prefix += found.Owner + "."
	}
	symbols := b.symbolsOf(n, found)
	if len(symbols) == 0 {
		return outer, false
	}
	for i := range symbols {
		symbols[i].Name, symbols[i].Kind, symbols[i].Parent = prefix+symbols[i].Name, kind, outer.index
	}
	b.symbol = openSymbol{others: symbols}
	b.passOthers(symbols[0].Start)
	return outer, true
}

// symbolsOf gives each name of a declaration its text.
func (b *builder) symbolsOf(n Raw, found Declaration) (symbols []Symbol) {
	start := b.startOfDeclaration(n)
	add := func(part Declaration) {
		name := part.Name.Text()
		symbol := Symbol{
			Name:  strings.Join(strings.Fields(name[:min(len(name), maxNameBytes)]), " "),
			Start: start, End: n.End(), NameStart: part.Name.Start(), BodyStart: n.End(),
		}
		switch {
		case found.Joint && found.Body.Exists():
			symbol.BodyStart = found.Body.Start()
			if eachHasAValue := len(found.Others) > 0 && found.Others[len(found.Others)-1].Body.Exists(); eachHasAValue {
				symbol.ValueStart = part.Body.Start()
			}
		case part.Body.Exists():
			symbol.BodyStart = part.Body.Start()
		}
		if last := len(symbols) - 1; last >= 0 && !found.Joint {
			symbol.Start = symbol.NameStart
			_, symbols[last].End = trimmed(b.Source, symbols[last].NameStart, symbol.Start)
			symbols[last].BodyStart = min(symbols[last].BodyStart, symbols[last].End)
		}
		if name != "_" && name != "" && (!found.Joint || len(symbols) < maxJointNames) {
			symbols = append(symbols, symbol)
		}
	}
	add(found)
	for _, other := range found.Others {
		add(other)
	}
	return symbols
}

// startOfDeclaration takes in the attributes above a declaration, and what wraps it alone or as the first of a list.
func (b *builder) startOfDeclaration(n Raw) int {
	for n.Parent().Is(b.Language.Wrappers...) && !isInGroup(n) {
		n = n.Parent()
	}
	for n.Prev().Is(b.Language.Prefixes...) {
		n = n.Prev()
	}
	return n.Start()
}

// isInGroup reports both names of "const (a = 1; b = 2)", and the second of "let a, b".
func isInGroup(n Raw) bool {
	for earlier := n.Prev(); earlier.Exists(); earlier = earlier.Prev() {
		if earlier.Is(n.Kind(), ",", "(") {
			return true
		}
	}
	return false
}

// passOthers goes on to the last name of the open declaration that starts by an offset.
func (b *builder) passOthers(offset int) {
	for open := &b.symbol; len(open.others) > 0 && open.others[0].Start <= offset; open.others = open.others[1:] {
		open.index = int32(len(b.Symbols))
		b.Symbols = append(b.Symbols, open.others[0])
	}
}

func (b *builder) leaveSymbol(outer openSymbol, entered bool) {
	if entered {
		b.passOthers(len(b.Source))
		b.symbol = outer
	}
}
