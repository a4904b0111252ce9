package syntax

import (
	"iter"
	"slices"
	"strings"
)

// A rawTree is what the parser produced, in preorder.
type rawTree struct {
	grammar *grammar
	source  string
	path    string
	whole   string // the file, if source leaves parts out
	nodes   []rawNode
	facts   map[string][]string
	budget  budget
}

// A node's descendants follow it in the slice, so skipping a subtree is one assignment.
type rawNode struct {
	start, end             uint32
	next, parent, previous int32 // next is the first index after this subtree
	symbol, field          uint16
	hasError, missing      bool
}

// A Raw is a node of the parser's tree, as rules see it. The zero value is "no
// node", on which every method is safe. Moving between nodes skips comments.
type Raw struct {
	tree  *rawTree
	index int32
}

var absent rawNode

func (n Raw) node() *rawNode {
	if n.tree == nil {
		return &absent
	}
	return &n.tree.nodes[n.index]
}

func (n Raw) symbol() *symbol { return &n.tree.grammar.symbols[n.node().symbol] }

func (n Raw) at(index int32) Raw {
	if n.tree == nil || index < 0 {
		return Raw{}
	}
	return Raw{n.tree, index}
}

// pass is at, for a walk that may be long. A rule that takes one for every node runs out of budget.
func (n Raw) pass(index int32) Raw {
	if n.tree != nil {
		n.tree.budget.spend(stepsPerNodeVisited)
	}
	return n.at(index)
}

// Exists reports whether n is a node.
func (n Raw) Exists() bool { return n.tree != nil }

// Kind is the grammar's name for the node; for an unnamed token, its text.
func (n Raw) Kind() string {
	if n.tree == nil {
		return ""
	}
	return n.symbol().name
}

// Is reports whether the node has one of the kinds.
func (n Raw) Is(kinds ...string) bool { return slices.Contains(kinds, n.Kind()) }

// Named is false for punctuation and keywords.
func (n Raw) Named() bool { return n.tree != nil && n.symbol().named }

// Start is the node's first byte offset.
func (n Raw) Start() int { return int(n.node().start) }

// End is the offset after the node.
func (n Raw) End() int { return int(n.node().end) }

// Source is all of the parsed text.
func (n Raw) Source() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.source
}

// Text is the node's own text.
func (n Raw) Text() string { return n.Source()[n.Start():n.End()] }

// Path is the name of the file.
func (n Raw) Path() string { return n.tree.path }

// Fact returns what find says of the whole file, and remembers it under key.
// Use it for anything defined elsewhere in the file, because the tree may leave
// unchanged declarations out.
func (n Raw) Fact(key string, find func(file string) []string) []string {
	found, known := n.tree.facts[key]
	if !known {
		found = find(n.tree.whole)
		if n.tree.facts == nil {
			n.tree.facts = map[string][]string{}
		}
		n.tree.facts[key] = found
	}
	return found
}

// Field is the name under which the parent holds the node, if any.
func (n Raw) Field() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.grammar.fields[n.node().field]
}

// Parent is the node that holds n.
func (n Raw) Parent() Raw { return n.at(n.node().parent) }

// Prev is the sibling before n.
func (n Raw) Prev() Raw {
	prev := n.pass(n.node().previous)
	for prev.Exists() && prev.symbol().comment {
		prev = prev.pass(prev.node().previous)
	}
	return prev
}

// Next is the sibling after n.
func (n Raw) Next() Raw { return n.Parent().childFrom(n.node().next) }

// First is n's first child.
func (n Raw) First() Raw { return n.childFrom(n.index + 1) }

func (n Raw) childFrom(index int32) Raw {
	for ; index < n.node().next; index = n.tree.nodes[index].next {
		if child := n.pass(index); !child.symbol().comment {
			return child
		}
	}
	return Raw{}
}

// Last is n's last child.
func (n Raw) Last() Raw {
	index := n.node().next - 1
	if index <= n.index {
		return Raw{}
	}
	for n.tree.nodes[index].parent != n.index {
		index = n.tree.nodes[index].parent
	}
	if last := n.at(index); last.symbol().comment {
		return last.Prev()
	}
	return n.at(index)
}

// Children yields n's children.
func (n Raw) Children() iter.Seq[Raw] {
	return func(yield func(Raw) bool) {
		for child := n.First(); child.Exists() && yield(child); {
			child = n.childFrom(child.node().next)
		}
	}
}

// Descendants yields everything below n in source order, comments included.
func (n Raw) Descendants() iter.Seq[Raw] {
	return func(yield func(Raw) bool) {
		for index := n.index + 1; index < n.node().next && yield(n.pass(index)); {
			index++
		}
	}
}

// Child is the first child held under the field name.
func (n Raw) Child(field string) Raw {
	for child := range n.Children() {
		if child.Field() == field {
			return child
		}
	}
	return Raw{}
}

// ChildOfKind is the first child that has one of the kinds.
func (n Raw) ChildOfKind(kinds ...string) Raw {
	for child := range n.Children() {
		if child.Is(kinds...) {
			return child
		}
	}
	return Raw{}
}

// Only is n's named child, if it has exactly one.
func (n Raw) Only() Raw {
	var only Raw
	for child := range n.Children() {
		if child.Named() {
			if only.Exists() {
				return Raw{}
			}
			only = child
		}
	}
	return only
}

// Ancestor is the nearest node above n that has one of the kinds.
func (n Raw) Ancestor(kinds ...string) Raw {
	above := n.Parent()
	for above.Exists() && !above.Is(kinds...) {
		above = above.pass(above.node().parent)
	}
	return above
}

// LinePrefix is the text between the start of n's line and n.
func (n Raw) LinePrefix() string {
	prefix := linePrefix(n.Source(), n.Start())
	if n.tree != nil {
		n.tree.budget.spend(len(prefix))
	}
	return prefix
}

func linePrefix(source string, offset int) string {
	return source[strings.LastIndexByte(source[:offset], '\n')+1 : offset]
}

// StartsLine reports whether only spaces and tabs precede n on its line.
func (n Raw) StartsLine() bool { return startsLine(n.Source(), n.Start()) }

func startsLine(source string, offset int) bool {
	before := strings.TrimRight(source[:offset], " \t")
	return before == "" || before[len(before)-1] == '\n'
}
