package usage

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

type scopedName struct {
	scope syntax.Raw
	name  string
}

// A local is a variable, or a declaration that only its scope sees.
type local struct {
	visibleFrom     int
	typeNode, value syntax.Raw
	// isRest says that it gathers other values, as do "*a" and "**a".
	isRest bool
	// isPicked says that it is the member of its own name in that value, as in "const { a } = b".
	isPicked    bool
	isElement   bool
	declaration *Declaration
}

// scopeOf is the innermost scope that is or holds a node.
func (f *File) scopeOf(n syntax.Raw) syntax.Raw {
	if n.Is(f.Rules.Scopes...) {
		return n
	}
	return n.Ancestor(f.Rules.Scopes...)
}

func (f *File) addLocal(scope syntax.Raw, name string, found *local) {
	if !scope.Exists() {
		scope = f.Root
	}
	key := scopedName{scope, name}
	f.locals[key] = append(f.locals[key], found)
}

func (f *File) addBinding(at syntax.Raw, binding Binding, parent *Declaration) {
	if binding.IsField {
		f.addImpliedField(at, binding, parent)
		return
	}
	scope := f.scopeOf(at)
	if !scope.Exists() {
		return
	}
	// Both "for a in a" and "let a = a" use the outer name.
	visibleFrom := at.End()
	if body := field(scope, "body"); scope == at || (body.Exists() && at.End() <= body.Start()) {
		visibleFrom = max(body.Start(), binding.Names.End())
	}
	if f.Rules.Hoists {
		visibleFrom = min(visibleFrom, field(scope, "body").Start())
	}
	f.forEachName(binding.Names, func(name syntax.Raw) {
		if f.declaredAs[name] != nil {
			return
		}
		found := &local{visibleFrom: visibleFrom, isRest: name.Parent().Is("list_splat_pattern", "dictionary_splat_pattern")}
		if name == binding.Names {
			found.typeNode, found.value, found.isElement = binding.Type, binding.Value, binding.IsElement
		}
		if name.Is("shorthand_property_identifier_pattern") && name.Parent() == binding.Names && !binding.IsElement {
			found.typeNode, found.value, found.isPicked = binding.Type, binding.Value, true
		}
		f.localNames[name] = true
		f.addLocal(scope, withSigil(name, name.Text()), found)
	})
}

func (f *File) addImpliedField(at syntax.Raw, binding Binding, parent *Declaration) {
	for parent != nil && !parent.IsType() {
		parent = parent.Parent
	}
	if name := binding.Names.LastToken(); parent != nil && binding.Names.Exists() {
		f.Declarations = append(f.Declarations, &Declaration{
			File: f, Kind: "field", Name: name.Text(), Node: at, NameAt: name, Type: binding.Type, Value: binding.Value,
			Parent: parent, Owner: parent.Name, IsImplied: true,
		})
	}
}

// fieldsBesideNames hold what a pattern reads: the B, c and d of "B { c: a = d }".
var fieldsBesideNames = []string{"type", "key", "right", "condition"}

func (f *File) forEachName(pattern syntax.Raw, visit func(syntax.Raw)) {
	switch {
	case pattern.IsLeaf():
		isKey := pattern.Is("field_identifier")
		isConstant := f.Rules.CapitalsAreTypes && IsCapitalised(pattern.Text())
		if isNameKind(pattern.Kind()) && !isKey && !isConstant {
			visit(pattern)
		}
	case pattern.Is(f.Rules.Patterns...):
		for child := range pattern.Children() {
			if !slices.Contains(fieldsBesideNames, child.Field()) {
				f.forEachName(child, visit)
			}
		}
	}
}

// withSigil keeps PHP's "$a" apart from the function a.
func withSigil(token syntax.Raw, name string) string {
	if token.Parent().Is("variable_name") {
		return "$" + name
	}
	return name
}

func isNameKind(kind string) bool {
	return strings.Contains(kind, "identifier") || kind == "name" || kind == "constant" || kind == "implicit_parameter"
}

// localAt finds what a name means at a node, if that is a local.
func (f *File) localAt(at syntax.Raw, name string) *local {
	name = withSigil(at, name)
	for scope := at; scope.Exists() && len(f.locals) > 0; scope = scope.Parent() {
		candidates := f.locals[scopedName{scope, name}]
		visible, _ := slices.BinarySearchFunc(candidates, at.Start()+1, func(l *local, offset int) int { return l.visibleFrom - offset })
		switch {
		case visible == 0:
		case f.Rules.Hoists && len(candidates) > 1 && !candidates[0].typeNode.Exists():
			// Any of several assignments may have run.
			return &local{declaration: candidates[0].declaration}
		case f.Rules.Hoists:
			return candidates[0]
		default:
			return candidates[visible-1]
		}
	}
	return nil
}
