package cfamily

import (
	"cmp"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directiveSymbol(directive syntax.Raw) syntax.Declaration {
	word := directive.First().Next()
	name := word.Next()
	switch {
	case word.Text() != "define":
		return syntax.Declaration{}
	case name.Is("function_macro"):
		return syntax.Declaration{Kind: "macro", Name: name, Body: name.Next().Next()}
	}
	return syntax.Declaration{Kind: "constant", Name: name, Body: name.Next()}
}

// declarationSymbol guesses at what a declaration declares. A wrong guess costs only a name.
func declarationSymbol(declaration syntax.Raw) syntax.Declaration {
	first := declaration.First().Text()
	var keyword, name, function, body syntax.Raw
	for n := range declaration.Children() {
		text := n.Text()
		inTypeHead := keyword.Exists() && !function.Exists()
		switch {
		case inTypeHead && n.Is("members", "initializer"): // struct a {
			return typeSymbol(keyword, name, n)
		case n.Is("block", "initializer"), text == "=" && isAssignment(n.Prev().Text(), first):
			body = n
		case text == ":" && function.Exists(): // A() : b(1) {
			body = n
		case text == ":" && inTypeHead: // class A : B {
			members := cmp.Or(declaration.ChildOfKind("members", "initializer"), declaration.Last())
			if !members.Is(punctuation) {
				return typeSymbol(keyword, name, members)
			}
			body = n // enum a b : 2;
		case kit.Lists("struct union class enum namespace", text):
			keyword, name, function = n, syntax.Raw{}, syntax.Raw{}
		case !function.Exists() && holdsPointerName(n):
			name = n.Last().Prev()
		case !n.Is("name"), text == "typedef", text == "final", isAttribute(text):
		case text == "operator":
			function = n
		case !n.Next().Is("parentheses"):
			name = n
		case holdsParameters(n.Next()):
			// The first call names the function, unless it was a macro: EXPORT(int) f(void)
			if !function.Exists() || isShouted(function.Text()) {
				function = n
			}
		}
		if body.Exists() {
			break
		}
	}
	lacksType := !name.Prev().Exists() || name.Prev() == keyword // "a = 1;" or "struct a;"
	// More follows the members of a type, if only a semicolon, but not those of a namespace.
	inType := declaration.Parent().Is("members") && declaration.Parent().Next().Exists()
	switch {
	case first == "typedef", first == "using" && body.Exists():
		return syntax.Declaration{Kind: "type", Name: cmp.Or(function, name)}
	case function.Exists():
		return syntax.Declaration{Kind: "function", Name: function, Owner: ownerOf(function), Body: body}
	case lacksType, first == "using", first == "friend":
		return syntax.Declaration{}
	}
	kind := "variable"
	if inType {
		kind = "field"
	}
	if parts := declarators(declaration); len(parts) > 1 {
		return kit.Several(kind, parts)
	}
	return syntax.Declaration{Kind: kind, Name: name, Body: body}
}

// declarators splits "int a = 1, b[2]" at its commas, other than those of "map<int, int>".
func declarators(declaration syntax.Raw) (parts []syntax.Declaration) {
	var part syntax.Declaration
	angles := 0
	for n := range declaration.Children() {
		switch text := n.Text(); {
		case text == "<", text == ">", text == ">>":
			angles = max(angles+strings.Count(text, "<")-strings.Count(text, ">"), 0)
		case angles > 0:
		case text == ",":
			parts, part = append(parts, part), syntax.Declaration{}
		case part.Body.Exists():
		case text == "=", text == ":", n.Is("initializer"):
			part.Body = n
		case n.Is("name") && !isAttribute(text):
			part.Name = n
		case holdsPointerName(n):
			part.Name = n.Last().Prev()
		}
	}
	return slices.DeleteFunc(append(parts, part), func(part syntax.Declaration) bool { return !part.Name.Exists() })
}

// holdsPointerName finds the first parentheses of "int (*name)(void)".
func holdsPointerName(n syntax.Raw) bool {
	return n.Is("parentheses") && !holdsParameters(n) && !isAttribute(n.Prev().Text())
}

func holdsParameters(parentheses syntax.Raw) bool { return !parentheses.Next().Is("parentheses") }

func typeSymbol(keyword, name, body syntax.Raw) syntax.Declaration {
	kind := "type"
	if kit.Lists("class namespace", keyword.Text()) && keyword.Prev().Text() != "enum" {
		kind = keyword.Text()
	}
	if !name.Exists() && body.Next().Is("name") { // typedef struct { } name;
		name = body.Next()
	}
	return syntax.Declaration{Kind: kind, Name: name, Body: body}
}

// ownerOf finds the A of "A::f" and "A::~A".
func ownerOf(function syntax.Raw) string {
	scope := function.Prev()
	if scope.Text() == "~" {
		scope = scope.Prev()
	}
	if scope.Text() != "::" || !scope.Prev().Is("name") {
		return ""
	}
	return scope.Prev().Text()
}

// isAttribute knows the words whose parentheses make no call or function.
func isAttribute(word string) bool {
	return kit.Lists("__attribute__ __attribute __declspec alignas _Alignas decltype typeof __typeof__ noexcept throw requires "+
		"asm __asm__ __asm __nonnull static_assert _Static_assert", word)
}

// isShouted reports whether a name looks like a macro's.
func isShouted(name string) bool { return name == strings.ToUpper(name) }
