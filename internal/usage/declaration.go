package usage

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A Declaration is a symbol, with what is needed to tell its uses from those of its namesakes.
type Declaration struct {
	File *File
	// Kind is as in [syntax.Declaration]. Name is the last part of the name.
	Kind, Name string
	// Node is all of it, and NameAt the token of Name. Any of the others may be absent.
	Node, NameAt, Body, Parameters syntax.Raw
	// Type is that of its value or result. Value is what it is set to.
	Type, Value syntax.Raw
	Parent      *Declaration
	// Owner is the type of which it is a member, [Anonymous], or empty.
	Owner string
	// Supertypes are the types whose members it has, if it is a type. Of a member
	// of an anonymous type, they are that type's.
	Supertypes []string
	Visibility Visibility
	// IsLocal says that it is declared in a function. IsImplied says that it is a field by [Binding.IsField].
	IsLocal, IsImplied bool
	// IsStatic says that it is not used through an instance.
	IsStatic bool
	// Overrides says that it is marked as the implementation of a supertype's member.
	Overrides bool
	// Extends says that it is called as a member of some other type.
	Extends bool
	// IsGlobal says that it needs no import, though its language has them.
	IsGlobal bool
	// IsWrapped says that a decorator stands between it and its users.
	IsWrapped bool
	// Redefines says that it has the fields of its supertypes, but not their methods.
	Redefines bool
	// IsBlanket says that it gives its supertypes to types that it does not name.
	IsBlanket bool
	// IsDefault says that it is its module's default export.
	IsDefault bool
	Arity     Arity
}

// Anonymous is the owner of the members of an object or class without a name.
const Anonymous = "?"

// A Visibility says which files can use a declaration. A greater one is narrower.
type Visibility uint8

// The visibilities.
const (
	Public Visibility = iota
	PackageOnly
	ModuleOnly // its file, and the files in the directory of that module
	FileOnly
)

// IsCallable reports whether it is a function of some sort.
func (d *Declaration) IsCallable() bool {
	return d.Kind == "macro" || (&syntax.Symbol{Kind: d.Kind}).Callable()
}

// IsData reports whether it names a value.
func (d *Declaration) IsData() bool { return (&syntax.Symbol{Kind: d.Kind}).IsData() }

// IsType reports whether it is anything else, and so may have members.
func (d *Declaration) IsType() bool { return !d.IsCallable() && !d.IsData() }

// IsNamed reports whether its name can be used, unlike that of a test or of Rust's "impl A".
func (d *Declaration) IsNamed() bool {
	isOnlyALabel := d.Kind == "test" || d.Kind == "impl" || d.Kind == "extension"
	return !isOnlyALabel && d.Name != "" && !strings.ContainsAny(d.Name, " \t\n")
}

// Line is the line of its name.
func (d *Declaration) Line() int { return d.File.LineOf(d.NameAt.Start()) }

// HasModifier reports whether one of the words stands before the name.
func (d *Declaration) HasModifier(modifiers ...string) bool {
	for token := d.NameAt.TokenBefore(); d.Node.Holds(token); token = token.TokenBefore() {
		if slices.Contains(modifiers, token.Text()) && !token.Parent().Is("string", "string_literal") {
			return true
		}
	}
	return false
}

// addDeclarations returns the first declaration at a node, if there is one.
func (f *File) addDeclarations(n syntax.Raw, parent *Declaration) (first *Declaration) {
	found := n.Declaration()
	isVariable := (&syntax.Symbol{Kind: found.Kind}).IsData()
	if !found.Name.Exists() || (isVariable && parent != nil && !parent.IsType()) {
		return nil
	}
	for _, part := range append([]syntax.Declaration{found}, found.Others...) {
		d := &Declaration{File: f, Kind: found.Kind, Node: n, NameAt: part.Name.LastToken(), Body: part.Body, Parent: parent, Owner: found.Owner}
		d.describe()
		f.Declarations = append(f.Declarations, d)
		f.declaredAs[d.NameAt] = d
		if d.IsLocal && d.Owner == "" && d.IsNamed() {
			f.addLocal(f.scopeOf(n.Parent()), d.Name, &local{declaration: d})
		}
		first = cmp.Or(first, d)
	}
	f.declaredAt[n] = first
	return first
}

// describe reads what most grammars say in the same way, and lets the language correct it.
func (d *Declaration) describe() {
	written := strings.Trim(d.NameAt.Text(), "\"'`[]")
	d.Name = written[strings.LastIndexByte(written, '.')+1:] // SQL's "schema.table" is one token.
	switch parent := d.Parent; {
	case d.Owner != "" || parent == nil || parent.Kind == "namespace":
	case parent.IsType():
		d.Owner = parent.Name
	case d.Kind == "method":
		d.Owner = Anonymous
	default:
		d.IsLocal, d.Visibility = true, FileOnly
	}
	if d.Name == d.Owner && d.IsCallable() {
		d.Kind = "constructor"
	}
	d.Type = field(d.Node, "return_type", "result", "returns", "type")
	if d.IsData() {
		d.Value = field(d.Node, "value", "right")
	} else {
		d.Parameters = d.findParameters()
		d.Arity = arityOf(d.Parameters)
	}
	if d.IsType() {
		d.Supertypes = d.namesInHeader()
	}
	d.Overrides = d.HasModifier("override", "Override")
	if d.File.Rules.Describe != nil {
		d.File.Rules.Describe(d)
	}
}

// findParameters takes the first parentheses between the name and the body.
func (d *Declaration) findParameters() syntax.Raw {
	if named := field(d.Node, "parameters"); named.Exists() {
		return named
	}
	for token := d.NameAt.TokenAfter(); d.Node.Holds(token) && token.Start() < d.SignatureEnd(); token = token.TokenAfter() {
		if token.Text() == "(" && token.Parent() != d.Node {
			return token.Parent()
		}
		if d.IsType() && token.Text() != "constructor" {
			break // Later parentheses, as in "class A : B(1)", are no parameters.
		}
	}
	return syntax.Raw{}
}

// SignatureEnd is the offset of the body or, without one, of the end.
func (d *Declaration) SignatureEnd() int {
	if d.Body.Exists() {
		return max(d.Body.Start(), d.NameAt.End())
	}
	return d.Node.End()
}

// namesInHeader lists the capitalised names between a type's name and its body, outside angle brackets.
func (d *Declaration) namesInHeader() (names []string) {
	start, depth := max(d.NameAt.End(), d.Parameters.End()), 0
	for token := d.NameAt.TokenAfter(); d.Node.Holds(token) && token.Start() < d.SignatureEnd(); token = token.TokenAfter() {
		switch text := token.Text(); {
		case text == "<", text == ">", text == ">>":
			depth += strings.Count(text, "<") - strings.Count(text, ">")
		case depth <= 0 && token.Start() >= start && (IsCapitalised(strings.TrimLeft(text, "_")) || token.Is("type_identifier")):
			names = append(names, text)
		}
	}
	return names
}

// NamesIn lists the words of a node's text.
func NamesIn(n syntax.Raw) []string {
	return strings.FieldsFunc(n.Text(), func(r rune) bool { return !isNamePart(r) })
}

func isNamePart(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// IsCapitalised reports whether a name starts with a capital letter.
func IsCapitalised(name string) bool {
	return strings.IndexFunc(name, unicode.IsUpper) == 0
}

// Signature lists the tokens before the body, without comments and annotations.
func (d *Declaration) Signature() (tokens []syntax.Raw) {
	whole := d.Node
	if whole.Parent().Is("decorated_definition") { // In Python, "@property" changes how it is used.
		whole = whole.Parent()
	}
	var skipped syntax.Raw
	for n := range whole.Descendants() {
		switch {
		case n.Start() >= d.SignatureEnd():
			return tokens
		case skipped.Holds(n):
		case n.IsComment() || n.Is(d.File.Rules.Annotations...):
			skipped = n
		case n.IsLeaf() && strings.TrimSpace(n.Text()) != "":
			tokens = append(tokens, n)
		}
	}
	return tokens
}
