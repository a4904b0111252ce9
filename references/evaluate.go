package references

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

// A value is what an expression is known to be. The zero value knows nothing.
// A type and its instances are not told apart.
type value struct {
	// typeName is its type, with the declarations that are known to be that type's.
	typeName     string
	declarations []*usage.Declaration
	// written is the step that names the type, in file.
	written usage.Step
	file    *usage.File
	// isForeign says that it, or its type, is from outside the repository.
	isForeign bool
	// isBuiltin says that its type needs no import in a language that has them, as with "dict".
	isBuiltin       bool
	isSelf, isSuper bool
	// modules are those that it may be or, with a typeName, that the type was asked of in vain.
	modules []usage.Module
	// isModule says that it is surely one of them.
	isModule bool
}

// maxEvaluationDepth bounds the declarations through which a type is followed.
const maxEvaluationDepth = 6

func (c *corpus) evaluate(file *usage.File, chain usage.Chain, depth int) (v value) {
	if len(chain) == 0 || depth > maxEvaluationDepth {
		return value{}
	}
	for i, step := range chain {
		switch {
		case i == 0:
			v = c.evaluateRoot(file, step, depth)
		case step.Name == usage.Element || (step.Name == "get" && v.isList()):
			v = c.elementOf(v, depth)
		default:
			v = c.evaluateStep(file.Rules, v, step, depth)
		}
		if step.IsType && v.typeName != "" && v.file == nil {
			v.written, v.file = step, file
		}
	}
	return v
}

var listTypes = []string{usage.Builtin, "Array", "ReadonlyArray", "Set", "List", "ArrayList", "Vec", "VecDeque", "Iterable", "Sequence", "list", "set"}

func (v value) isList() bool {
	return len(v.declarations) == 0 && v.file != nil && slices.Contains(listTypes, v.typeName)
}

func (c *corpus) elementOf(list value, depth int) value {
	if !list.isList() {
		return value{}
	}
	return c.evaluate(list.file, list.file.TypeChain(list.written.At, list.written.TypeArguments), depth+1)
}

func (c *corpus) evaluateRoot(file *usage.File, step usage.Step, depth int) value {
	switch {
	case step.Name == usage.Builtin:
		return value{typeName: step.Name, isForeign: true}
	case step.IsSelf:
		return value{typeName: step.Name, declarations: c.lookUpType(file, step.At, step.Name), isSelf: true, isSuper: step.IsSuper}
	}
	if members := c.membersAround(file, step); len(members) > 0 {
		return c.valueOf(members, step, depth)
	}
	found := c.lookUp(file, step.At, step.Name)
	if len(found.declarations) > 0 && slices.ContainsFunc(found.leads, func(l lead) bool { return !l.isWildcard }) {
		return value{} // One of two imports holds, as under Rust's cfg or Python's "except ImportError".
	} else if len(found.declarations) > 0 {
		return c.valueOf(found.declarations, step, depth)
	}
	v := unresolved(file.Rules, found, step)
	switch {
	case found.isBound:
	case v.typeName != "":
		v.isBuiltin = file.Rules.Reach == usage.ByImport && len(found.leads) == 0
	case file.Rules.Reach == usage.ByImport && len(found.leads) == 0 && !step.Called && step.At.TokenAfter().Text() == ".":
		v.isForeign = usage.IsCapitalised(step.Name) || step.Name == "console" // Math.max
	case !step.Called && file.Rules.Reach != usage.Everywhere: // The start of a full path, as in crate::a::f and a.b.C
		v.modules = append(v.modules, file.Locate(usage.Import{From: step.Name, At: step.At}))
		v.isModule = step.At.TokenAfter().Text() == "::"
	}
	return v
}

func isStandard(module usage.Module) bool { return module.Standard }

// unresolved is the value of a name whose declaration was not parsed.
func unresolved(rules *usage.Rules, found meaning, step usage.Step) value {
	constructs := step.Called && rules.CallsConstruct && usage.IsCapitalised(step.Name)
	switch {
	case step.IsType || constructs || rules.NamesAType(step.Name):
		v := value{typeName: step.Name, isForeign: found.isForeign()}
		for _, l := range found.leads {
			if !l.isWildcard {
				v.typeName, v.modules = l.name, append(v.modules, l.module)
			}
		}
		if v.typeName == usage.Default {
			v.typeName = step.Name
		}
		return v
	case step.Called:
		// What a library's function returns may be ours, as with unwrap(a).
		return value{}
	}
	return value{modules: found.modules, isModule: len(found.modules) > 0 && len(found.leads) == 0, isForeign: found.isForeign()}
}

func (c *corpus) evaluateStep(rules *usage.Rules, v value, step usage.Step, depth int) value {
	if v.written.TypeArguments == "" && slices.ContainsFunc(v.modules, isStandard) && !step.IsType {
		return value{isForeign: true, modules: v.modules}
	}
	if v.typeName != "" {
		if members := c.membersOf(v, step.Name); len(members) > 0 {
			return c.valueOf(members, step, depth)
		}
		if step.IsType || rules.NamesAType(step.Name) {
			return value{typeName: step.Name, isForeign: v.isForeign}
		}
		if (step.Name == "new" || step.Name == "default") && !v.isSelf {
			return value{typeName: v.typeName, declarations: v.declarations, isForeign: v.isForeign, modules: v.modules}.unlessWrapper(rules)
		}
		return value{}
	}
	all := meaning{isBound: true}
	for _, module := range v.modules {
		found := c.lookIn(module, step.Name)
		all.declarations, all.leads = append(all.declarations, found.declarations...), append(all.leads, found.leads...)
		all.modules = append(all.modules, found.modules...)
	}
	if len(all.declarations) > 0 {
		return c.valueOf(all.declarations, step, depth)
	}
	next := unresolved(rules, all, step)
	next.isModule = v.isModule && next.typeName == "" && step.At.TokenAfter().Text() == "::"
	return next
}

// unlessWrapper forgets the type of "Box::new(a)" and "Mutex::new(a)", whose members are not only their own.
func (v value) unlessWrapper(rules *usage.Rules) value {
	if len(rules.Containers) > 0 && len(v.declarations) == 0 && !slices.Contains(rules.Containers, v.typeName) && v.typeName != "String" {
		return value{}
	}
	return v
}

// valueOf is what declarations of one name stand for, if they agree.
func (c *corpus) valueOf(declarations []*usage.Declaration, step usage.Step, depth int) (agreed value) {
	if types := slices.DeleteFunc(slices.Clone(declarations), func(d *usage.Declaration) bool { return !d.IsType() }); len(types) > 0 {
		return valueOfType(types)
	}
	const maxNamesakes = 8
	for i, d := range declarations[:min(len(declarations), maxNamesakes)] {
		isSettled := i > 0 && d.IsImplied && declarations[0].Type.Exists()
		if isSettled {
			continue
		}
		v := c.evaluate(d.File, d.Chain(), depth+1)
		v.isSelf, v.isSuper = false, false
		if (d.IsData() && step.Called) || (i > 0 && v.typeName != agreed.typeName) || (step.IsType && v.isForeign) {
			return value{}
		}
		agreed = v
	}
	return agreed
}

func valueOfType(types []*usage.Declaration) value {
	first := types[0]
	if isInlineModule := first.Kind == "module" && first.File.Rules.Reach == usage.ByImport; isInlineModule {
		return value{modules: []usage.Module{first.File.Locate(usage.Import{From: "self/" + first.Name, At: first.Node})}, isModule: true}
	}
	// An alias such as "type A = ReturnType<typeof f>" can be anything.
	if isOpaqueAlias := first.Kind == "type" && len(first.Supertypes) > 0 && !first.File.Rules.KeepsTypes; isOpaqueAlias {
		return value{}
	}
	return value{typeName: first.Name, declarations: types}
}

// lookUpType finds the declarations of the type around a node.
func (c *corpus) lookUpType(file *usage.File, at syntax.Raw, name string) []*usage.Declaration {
	for around := file.Around(at); around != nil; around = around.Parent {
		if around.IsType() && around.IsNamed() && around.Name == name {
			return []*usage.Declaration{around}
		}
	}
	return slices.DeleteFunc(c.lookUp(file, at, name).declarations, func(d *usage.Declaration) bool { return !d.IsType() })
}

// membersAround finds a bare name among the members of the types around it.
func (c *corpus) membersAround(file *usage.File, step usage.Step) []*usage.Declaration {
	if file.Rules.ExplicitSelf {
		return nil
	}
	for _, v := range c.typesAround(file, step.At) {
		members := slices.DeleteFunc(c.membersOf(v, step.Name), func(d *usage.Declaration) bool {
			return d.Kind == "constructor" || (step.IsType && !d.IsType()) || (file.Rules.SeparateCalls && !d.IsType() && d.IsCallable() != step.Called)
		})
		if len(members) > 0 {
			return members
		}
	}
	return nil
}

// typesAround lists the types whose members are at hand at a node, innermost first.
func (c *corpus) typesAround(file *usage.File, at syntax.Raw) (types []value) {
	for around := file.Around(at); around != nil; around = around.Parent {
		names := []string{around.TypeInside()}
		if around.Owner == usage.Anonymous {
			names = around.Supertypes
		}
		for _, name := range names {
			if name != "" && !slices.ContainsFunc(types, func(v value) bool { return v.typeName == name }) {
				types = append(types, value{typeName: name, declarations: c.lookUpType(file, at, name), isSelf: true})
			}
		}
	}
	return types
}
