package usage

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/words"
)

const maxTypeBytes = 300

// typeShapes are compiled when first needed, to keep start-up free of work.
var typeShapes = sync.OnceValue(func() (shapes struct{ beside, array, named *regexp.Regexp }) {
	// What stands around a type and gives it no members: ": &'a mut A", "A | None", "(A, error)", "A?".
	shapes.beside = regexp.MustCompile(`^(?:[\s:&*?("]|'\w+\s|'|(?:mut|dyn|impl|readonly|const)\s)+|(?:[\s?!)"'*&]|\|\s*(?:None|null|undefined)|,\s*(?:error|bool))+$`)
	// []A, map[B]A, [A; 2] and A[]
	shapes.array = regexp.MustCompile(`(?s)^(?:(?:\[\w*\]|map\[[\w.]+\]|chan\s)(.+)|\[([^;,]+).*\]|(.+)\[\])$`)
	// a.B<C>
	shapes.named = regexp.MustCompile(`(?s)^([\pL\w$]+(?:(?:\.|::|\\)[\pL\w$]+)*)\s*(?:[<\[](.*)[>\]])?$`)
	return shapes
})

// anyTypes say nothing of a value's members.
var anyTypes = []string{"any", "Any", "unknown", "object", "Object", "dynamic", "mixed", "auto", "_"}

// TypeChain reads the text of a type that is written at a node.
func (f *File) TypeChain(at syntax.Raw, text string) Chain {
	if len(text) > maxTypeBytes {
		return nil
	}
	shapes := typeShapes()
	text = shapes.beside.ReplaceAllString(text, "")
	parts, element := shapes.named.FindStringSubmatch(text), shapes.array.FindStringSubmatch(text)
	switch {
	case strings.ContainsAny(text, "|&") && !f.Rules.KeepsTypes: // A<B> | C<D>
		return nil
	case element != nil:
		return Chain{{Name: Builtin, At: at, IsType: true, TypeArguments: strings.Join(element[1:], "")}}
	case parts == nil:
		return nil
	}
	names, arguments := strings.FieldsFunc(parts[1], func(r rune) bool { return !isNamePart(r) }), parts[2]
	name := names[len(names)-1]
	switch {
	case slices.Contains(f.Rules.Wrappers, name) && arguments != "":
		return f.TypeChain(at, firstTypeArgument(arguments))
	case len(names) == 1 && slices.Contains(selfNames, name), name == "Self":
		return f.selfAt(at, false)
	case slices.Contains(anyTypes, name), names[0] == "Self", f.isTypeParameter(at, names[0]):
		return nil
	}
	var chain Chain
	for _, name := range names {
		chain = append(chain, Step{Name: name, At: at})
	}
	chain[len(chain)-1].IsType, chain[len(chain)-1].TypeArguments = true, arguments
	return chain
}

// firstTypeArgument gives "A<B, C>" for "'a, A<B, C>, D".
func firstTypeArgument(arguments string) string {
	depth := 0
	for i, c := range arguments {
		switch {
		case strings.ContainsRune("<[(", c):
			depth++
		case strings.ContainsRune(">])", c):
			depth--
		case c == ',' && depth == 0 && arguments[0] == '\'':
			return firstTypeArgument(strings.TrimSpace(arguments[i+1:]))
		case c == ',' && depth == 0:
			return arguments[:i]
		}
	}
	return arguments
}

// isTypeParameter reports the T inside "class A<T>".
func (f *File) isTypeParameter(at syntax.Raw, name string) bool {
	for around := f.Around(at); around != nil; around = around.Parent {
		list := around.Node.ChildOfKind("type_parameters", "type_parameter_list", "type_parameter").Text()
		for offset := range words.Offsets(list, name) {
			before := strings.TrimSpace(list[:offset])
			if len(before) == 1 || strings.HasSuffix(before, ",") {
				return true
			}
		}
	}
	return false
}
