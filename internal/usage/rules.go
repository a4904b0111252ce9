// Package usage reads what one file declares, imports and mentions, by syntax alone.
// What differs between languages is in their [Rules].
package usage

import "github.com/siftdiff/siftdiff/internal/syntax"

// Rules say what counts as a use in one language. The zero value is the cautious
// one: a name outside comments and strings may mean any declaration that has it.
type Rules struct {
	// Family is shared by languages that use each other's declarations. Empty means the language's own name.
	Family string
	// IsData says that the language's symbols are keys, which nothing uses by name.
	IsData bool
	// Templates are the extensions of other files that hold this language, such as ".vue".
	Templates []string

	Reach Reach
	// PathSeparators can stand between a module and its member. Empty means any separator.
	PathSeparators []string
	// ExplicitSelf says that a method reaches other members only through a receiver.
	ExplicitSelf bool
	// ClassScope says that a class's body does without one all the same, as in "a = property(b)".
	ClassScope bool
	// SeparateCalls says that "a.b" and "a.b()" name different members.
	SeparateCalls bool
	// CapitalsAreTypes says that a name such as "List" is never that of a variable or function.
	CapitalsAreTypes bool
	// CallsConstruct says that "A()" makes an A, without "new".
	CallsConstruct bool
	// ImplicitReceivers says that a bare name may be a member of a type that is not around it, as in "a.apply { f() }".
	ImplicitReceivers bool
	// Overloads says that functions of one name are told apart by their parameters.
	Overloads bool
	// ChecksArity says that a call must have as many arguments, between its parentheses, as the function takes.
	ChecksArity bool
	// Structural says that a type can implement an interface without naming it.
	Structural bool
	// ObjectLiterals says that "{f: g}" can implement an interface, and that an implementation may leave parameters out.
	ObjectLiterals bool
	// OnlyEmbeds says that a type borrows another's methods, and cannot override them.
	OnlyEmbeds bool
	// ImplementsApart says that a type implements a trait in a block of its own, which may be anywhere.
	ImplementsApart bool
	// Prototypes says that a function may be declared in one place and defined in another.
	Prototypes bool
	// KeepsTypes says that a variable never has more members than its declared type, even after a type test.
	KeepsTypes bool
	// Wrappers are generic types that have the members of their first argument, such as Box.
	Wrappers []string
	// Unwrappers are the methods that give what one of those holds, or a copy.
	Unwrappers []string
	// Containers, if set, are the only generic types that surely do not.
	Containers []string

	// UniversalMethods are those that every object inherits.
	UniversalMethods []string
	// Builtins are functions that no file declares. They only save a search.
	Builtins []string

	// Scopes are the kinds of node at which a local name ends.
	Scopes []string
	// Functions are the kinds of node that have a "this" of their own.
	Functions []string
	// Hoists says that a local hides other things in all of its scope, even above its own declaration.
	Hoists bool
	// Bindings finds the locals that a kind of node declares.
	Bindings map[string]func(syntax.Raw) []Binding
	// Patterns are the kinds of node in which [Binding.Names] are looked for.
	Patterns []string

	// Imports reads a kind of node that may import something.
	Imports map[string]func(syntax.Raw) []Import
	// Homes lists the paths of the module that a file is, or is a part of. The first is its own.
	Homes func(*File) []string
	// PackageName is what importers call a file's module, where that need not be the end of its path.
	PackageName func(*File) string
	// Locate turns [Import.From] into a path to hold against Homes. Without it, they are alike.
	Locate func(file *File, at syntax.Raw, from string) Module

	// Describe corrects what was read from a declaration's modifiers and its usual fields.
	Describe func(*Declaration)
	// Annotations are the kinds of node in a signature that no use depends on.
	Annotations []string
	// RoleOf replaces the guess that a name before ":" or "=" in a list is a [Key].
	RoleOf func(name syntax.Raw) Role
	// InString reports a name that is code, though the parser sees only a string around that offset.
	InString func(text syntax.Raw, offset int) bool
}

// A Reach says where a top-level name can stand without a qualifier.
type Reach uint8

// The reaches.
const (
	Everywhere Reach = iota
	InPackage        // in the files with the same home, and where it is imported from there
	ByImport         // in its own file, and where it is imported, perhaps through other modules
)

// A Binding declares locals.
type Binding struct {
	// Names is a name, or one of the [Rules.Patterns].
	Names syntax.Raw
	// Type and Value count only if Names is a single name.
	Type, Value syntax.Raw
	// IsElement says that the name stands for each element of Value in turn.
	IsElement bool
	// IsField says that it declares a field of the type around it instead, as does "self.a = 1".
	IsField bool
}

// Binds is the rule for a node that has its names, their type and their value in fields. Any may be empty.
func Binds(names, typeField, value string) func(syntax.Raw) []Binding {
	return func(n syntax.Raw) (bindings []Binding) {
		for child := range n.Children() {
			if child.Field() == names {
				bindings = append(bindings, Binding{Names: child, Type: field(n, typeField), Value: field(n, value)})
			}
		}
		return bindings
	}
}

// BindsEach is the rule for a loop that has its variable and its list in fields.
func BindsEach(names, list string) func(syntax.Raw) []Binding {
	return func(n syntax.Raw) []Binding {
		return []Binding{{Names: n.Child(names), Value: n.Child(list), IsElement: true}}
	}
}

// BindsAll is the rule for a node that is one of the [Rules.Patterns] itself.
func BindsAll(n syntax.Raw) []Binding { return []Binding{{Names: n}} }

// field is the first child under one of the names. An empty name has none.
func field(n syntax.Raw, names ...string) syntax.Raw {
	for _, name := range names {
		if child := n.Child(name); name != "" && child.Exists() {
			return child
		}
	}
	return syntax.Raw{}
}
