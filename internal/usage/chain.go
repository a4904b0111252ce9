package usage

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A Chain is an expression, as far as it says what type it has: a name that is no local,
// and then members. Given "a := b.New()", "a.c" is b, New, c. It is nil if nothing is known.
type Chain []Step

// A Step is one name of a [Chain].
type Step struct {
	Name string
	// At is a node where the name is written.
	At     syntax.Raw
	Called bool
	// IsType says that it stands where only a type can. TypeArguments is then the text between its brackets.
	IsType        bool
	TypeArguments string
	// IsSelf says that it is the type around At, and IsSuper that only what that inherits is meant.
	IsSelf, IsSuper bool
}

const (
	// Builtin is the name of the type of a literal or an array.
	Builtin = "[]"
	// Element is the name of the step from a list to what it holds.
	Element = "[i]"
)

// maxChainWork bounds the steps and the variables through which a type is followed.
const maxChainWork = 24

// Receiver is what stands before a [Member], or the type that a [Key] is a field of.
func (m Mention) Receiver() Chain {
	reader := chainReader{m.File, maxChainWork}
	switch m.Role {
	case Member:
		chain, _ := reader.endingAt(m.At.TokenBefore().TokenBefore())
		return chain
	case Picked:
		// const { a }: B = c
		if pattern := m.At.Parent(); pattern.Is("object_pattern") && pattern.Parent().Is("variable_declarator", "required_parameter") {
			return reader.declared(pattern.Parent().Child("type"), pattern.Parent().Child("value"))
		}
	case Key, Shorthand:
		// A{b: 1} and A(b=1)
		for list, depth := m.At.Parent(), 0; depth < 3; list, depth = list.Parent(), depth+1 {
			if opener := list.First(); opener.Text() == "{" || opener.Text() == "(" {
				if before := opener.TokenBefore(); IsCapitalised(before.Text()) {
					chain, _ := reader.endingAt(before)
					return asType(chain)
				}
				break
			}
		}
	default:
	}
	return nil
}

// Chain is the type of a declaration's value or result.
func (d *Declaration) Chain() Chain {
	return (&chainReader{d.File, maxChainWork}).declared(d.Type, d.Value)
}

// A chainReader goes by tokens, backwards, so that it reads any grammar, and macros too.
type chainReader struct {
	file     *File
	workLeft int
}

func (r *chainReader) declared(typeNode, value syntax.Raw) Chain {
	if typeNode.Exists() && typeNode.Text() != "var" {
		return r.file.TypeChain(typeNode, typeNode.Text())
	}
	return r.valueOf(value)
}

// prefixes leave the type of a value as it is, for its members.
var prefixes = []string{"await", "&", "*", "mut", "try"}

func (r *chainReader) valueOf(value syntax.Raw) Chain {
	if !value.Exists() {
		return nil
	}
	if isLiteral(value) {
		return typeOfLiteral(value)
	}
	if value.Is("cast_expression", "type_cast_expression") {
		return r.declared(value.Child("type"), syntax.Raw{})
	}
	if value.Is("as_expression") && value.Last().Named() { // but not "a as const"
		return r.declared(value.Last(), syntax.Raw{})
	}
	chain, first := r.endingAt(value.LastToken())
	before := first.TokenBefore()
	for value.Holds(before) && slices.Contains(prefixes, before.Text()) {
		before = before.TokenBefore()
	}
	if value.Holds(before) { // The chain is only the end of "a || b".
		return nil
	}
	return chain
}

func isLiteral(n syntax.Raw) bool {
	return n.Is("string", "template_string", "string_literal", "regex", "array", "list", "dictionary", "set", "list_comprehension", "array_expression")
}

func typeOfLiteral(n syntax.Raw) Chain {
	if n.Is("string_literal") {
		return Chain{{Name: "String", At: n, IsType: true}}
	}
	return Chain{{Name: Builtin, At: n, IsType: true}}
}

// endingAt reads the chain whose last token is given, and finds its first.
func (r *chainReader) endingAt(last syntax.Raw) (chain Chain, first syntax.Raw) {
	if r.workLeft--; r.workLeft < 0 || !last.Exists() {
		return nil, last
	}
	group := last.Parent()
	switch text := last.Text(); {
	case isLiteral(last):
		return typeOfLiteral(last), last
	case isLiteral(group):
		return typeOfLiteral(group), group
	case text == "!" || text == "?" || text == "!!":
		return r.endingAt(last.TokenBefore())
	case text == ">" && isTypeArguments(group):
		before := group.TokenBefore()
		if before.Text() == "::" {
			before = before.TokenBefore()
		}
		return r.endingAt(before)
	case text == ")" && group.Is("type_assertion_expression"):
		return r.declared(group.Child("type"), syntax.Raw{}), group
	case text == "}" && group.Parent().Is("composite_literal", "struct_expression"):
		literal := group.Parent()
		return r.declared(literal.First(), syntax.Raw{}), literal
	case text == "]" && isIndexing(group):
		chain, first = r.endingAt(group.First().LastToken())
		return elementOf(chain), first
	case text == ")" && strings.HasPrefix(group.Kind(), "parenthesized"):
		return r.valueOf(group.Only()), group
	case text == ")" && group.First().Text() == "(":
		return r.call(group)
	case strings.IndexFunc(strings.TrimLeft(text, "#"), isNamePart) == 0 && !isText(last):
		return r.name(last)
	}
	return nil, last
}

func (r *chainReader) call(arguments syntax.Raw) (Chain, syntax.Raw) {
	callee := arguments.TokenBefore()
	chain, first := r.endingAt(callee)
	before := first.TokenBefore()
	switch {
	case before.Text() == "new" && !isSeparator(before.TokenBefore()):
		return asType(chain), before
	case len(chain) == 0:
		return nil, first
	case callee.Text() == "super" || slices.Contains(r.file.Rules.Unwrappers, callee.Text()):
		return chain, first
	case chain[len(chain)-1].At.End() < first.Start() || callee.Text() == ")": // What a variable returns is not known.
		return nil, first
	}
	chain = slices.Clone(chain)
	chain[len(chain)-1].Called = true
	return chain, first
}

// isIndexing reports "a[i]", but neither Python's "a[i:j]" nor Rust's "a[i..j]".
func isIndexing(n syntax.Raw) bool {
	return n.Is("index_expression", "subscript_expression", "array_access", "subscript") && !n.Last().Prev().Is("slice", "range_expression")
}

func elementOf(chain Chain) Chain { return withStep(chain, Step{Name: Element}) }

func withStep(chain Chain, step Step) Chain {
	if chain == nil {
		return nil
	}
	return append(slices.Clip(chain), step)
}

func asType(chain Chain) Chain {
	if chain = slices.Clone(chain); len(chain) > 0 {
		chain[len(chain)-1].IsType = true
	}
	return chain
}

func (r *chainReader) name(token syntax.Raw) (chain Chain, first syntax.Raw) {
	name, before := token.Text(), token.TokenBefore()
	name = name[strings.LastIndexByte(name, '.')+1:] // Elixir's "A.B" is one token.
	if isSeparator(before) {
		chain, first = r.endingAt(before.TokenBefore())
		switch {
		case slices.Contains(r.file.Rules.Unwrappers, name):
			return chain, first
		case chain == nil && !r.file.Rules.NamesAType(name):
			return nil, first
		}
		return append(slices.Clip(chain), Step{Name: name, At: token}), first
	}
	if first = token; before.Text() == "$" {
		first = before
	}
	found := r.file.localAt(token, name)
	switch {
	case slices.Contains(selfNames, name) && (found == nil || !found.value.Exists()):
		return r.file.selfAt(token, false), first
	case found != nil && found.isRest:
		return Chain{{Name: Builtin, At: token, IsType: true}}, first
	case found != nil && found.isPicked:
		return withStep(r.declared(found.typeNode, found.value), Step{Name: name, At: token}), first
	case found != nil && found.isElement && !found.typeNode.Exists():
		return elementOf(r.valueOf(found.value)), first
	case found != nil && found.declaration == nil:
		return r.declared(found.typeNode, found.value), first
	case isSuper(token):
		return r.file.selfAt(token, true), first
	case first != token: // PHP's $a
		return nil, first
	}
	if r.file.isTypeParameter(token, name) {
		return nil, first
	}
	return Chain{{Name: name, At: token}}, first
}

var selfNames = []string{"this", "self", "Self", "cls", "static"}

func isSuper(token syntax.Raw) bool {
	isPath := token.TokenAfter().Text() == "::" // Rust's super::a
	return (token.Text() == "super" && !isPath) || token.Is("base", "parent")
}

// selfAt is the type of the member around a node.
func (f *File) selfAt(n syntax.Raw, isSuper bool) Chain {
	if n.Text() == "self" && n.TokenAfter().Text() == "::" && f.Rules.Reach == ByImport { // Rust's self::a is a path.
		return Chain{{Name: "self", At: n}}
	}
	if function := n.Ancestor(f.Rules.Functions...); function.Exists() {
		first, around := function.Child("parameters").First().Next(), f.Around(function)
		if first.First().Is("this") { // function (this: A) {}
			return f.TypeChain(first, first.Child("type").Text())
		}
		if isMember := around != nil && around.Owner != "" && around.Body.Parent() == function; !isMember {
			return nil
		}
	}
	for around := f.Around(n); around != nil; around = around.Parent {
		switch name := around.TypeInside(); {
		case name == Anonymous && !around.Body.Parent().Is("arrow_function"): // An arrow function keeps the "this" around it.
			return nil
		case name != Anonymous && name != "":
			return Chain{{Name: name, At: n, IsType: true, IsSelf: true, IsSuper: isSuper}}
		}
	}
	return nil
}

// TypeInside is the type whose members are at hand inside a declaration: itself, or its owner.
func (d *Declaration) TypeInside() string {
	if d.IsType() && d.Kind != "namespace" {
		return d.Name
	}
	return d.Owner
}

// NamesAType reports whether a name such as "List", unlike "list" or "LIST", must be that of a type.
func (r *Rules) NamesAType(name string) bool {
	return r.CapitalsAreTypes && IsCapitalised(name) && name != strings.ToUpper(name)
}
