package python

import (
	"path"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() { lang.DeclareUses(files.Language, useRules) }

func useRules() *usage.Rules {
	return &usage.Rules{
		Reach:        usage.ByImport,
		ExplicitSelf: true, ClassScope: true, ChecksArity: true, Hoists: true, CallsConstruct: true,
		Wrappers: []string{"Optional", "Type", "type", "Final", "ClassVar", "Annotated", "Awaitable"},
		Scopes: []string{
			"function_definition", "lambda",
			"list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression",
		},
		Patterns: []string{
			"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "as_pattern_target",
			"list_splat_pattern", "dictionary_splat_pattern",
		},
		Bindings: map[string]func(syntax.Raw) []usage.Binding{
			"parameters":        bindParameters,
			"lambda_parameters": bindParameters,
			"assignment":        bindAssigned,
			"for_statement":     bindAssigned,
			"for_in_clause":     usage.BindsEach("left", "right"),
			"named_expression":  usage.Binds("name", "", "value"),
			"as_pattern":        usage.Binds("alias", "", ""),
		},
		Imports:  map[string]func(syntax.Raw) []usage.Import{"import_statement": readImport, "import_from_statement": readImportFrom},
		Homes:    homes,
		Locate:   locate,
		Describe: describe,
		RoleOf:   roleOf,
		InString: isNameInString,
	}
}

func bindParameters(n syntax.Raw) (bindings []usage.Binding) {
	for parameter := range n.Children() {
		binding := usage.Binding{Names: parameter}
		if parameter.Is("typed_parameter", "default_parameter", "typed_default_parameter") {
			binding = usage.Binding{Names: parameter.First(), Type: parameter.Child("type")}
		}
		bindings = append(bindings, binding)
	}
	return bindings
}

func bindAssigned(n syntax.Raw) []usage.Binding {
	binding := usage.Binding{Names: n.Child("left"), Type: n.Child("type"), Value: n.Child("right"), IsElement: n.Is("for_statement")}
	binding.IsField = binding.Names.Is("attribute") && binding.Names.First().Text() == "self"
	function := n.Ancestor("function_definition", "class_definition")
	if !function.Is("function_definition") || declaresGlobal(function, binding.Names.Text()) {
		return nil
	}
	return []usage.Binding{binding}
}

// declaresGlobal looks at the statements with which a function starts.
func declaresGlobal(function syntax.Raw, name string) bool {
	const maxLeadingStatements = 8
	statement := function.Child("body").First()
	for range maxLeadingStatements {
		if statement.Is("global_statement", "nonlocal_statement") && slices.Contains(usage.NamesIn(statement), name) {
			return true
		}
		statement = statement.Next()
	}
	return false
}

func readImport(n syntax.Raw) (imports []usage.Import) {
	for item := range n.Children() {
		if item.Is("aliased_import") {
			imports = append(imports, usage.Import{From: item.First().Text(), As: item.Last().Text(), At: item})
		} else if item.Is("dotted_name") { // "import a.b" gives the name a.
			imports = append(imports, usage.Import{From: item.First().Text(), As: item.First().Text(), At: item})
		}
	}
	return imports
}

func readImportFrom(n syntax.Raw) (imports []usage.Import) {
	from := n.Child("module_name").Text()
	for item := range n.Children() {
		name := item.LastToken()
		if item.Is("aliased_import") {
			name = item.First().LastToken()
		}
		if item.Field() == "name" || item.Is("wildcard_import") {
			imports = append(imports, usage.Import{From: from, Name: name.Text(), As: item.LastToken().Text(), At: name})
		}
	}
	return imports
}

// homes lists the file's path, and each end of it that takes in all its packages.
func homes(file *usage.File) []string {
	own := strings.TrimSuffix(strings.TrimSuffix(file.Path, path.Ext(file.Path)), "/__init__")
	found, root := []string{own}, path.Dir(own)
	for ; root != path.Dir(root); root = path.Dir(root) {
		if _, isPackage := file.Project(root + "/__init__.py"); !isPackage {
			break
		}
	}
	for ; root != path.Dir(root); root = path.Dir(root) {
		found = append(found, strings.TrimPrefix(own, root+"/"))
	}
	return found
}

func locate(file *usage.File, _ syntax.Raw, from string) usage.Module {
	names := strings.TrimLeft(from, ".")
	module := usage.Module{Path: strings.ReplaceAll(names, ".", "/")}
	if dots := len(from) - len(names); dots > 0 {
		module.Path = path.Join(file.Path, strings.Repeat("../", dots), module.Path)
		return module
	}
	top, _, _ := strings.Cut(names, ".")
	module.Foreign = !isOurs(file, top)
	return module
}

// isOurs looks for a top-level module in the directories above a file that are no packages.
func isOurs(file *usage.File, top string) bool {
	for _, name := range []string{top + "/__init__.py", top + ".py", "src/" + top + "/__init__.py"} {
		if dir, _, found := file.Nearest(name); found {
			_, isPackage := file.Project(path.Join(dir, "__init__.py"))
			return !isPackage
		}
	}
	return slices.Contains(strings.Split(path.Dir(file.Path), "/"), top)
}

func describe(d *usage.Declaration) {
	decorators := ""
	if d.Node.Parent().Is("decorated_definition") {
		decorators = d.Node.Source()[d.Node.Parent().Start():d.Node.Start()]
	}
	switch {
	case d.IsType():
		d.Parameters, d.Arity = syntax.Raw{}, usage.Arity{}
		d.Supertypes = append(usage.NamesIn(d.Node.Child("superclasses")), usage.NamesIn(d.Node.Child("right"))...)
	case d.IsData() && usage.IsCapitalised(d.Name): // A = Union[B, C]
		d.Supertypes = usage.NamesIn(d.Value)
	case decorators != "" && !kit.HoldsAny(decorators, "staticmethod", "classmethod", "abstractmethod", "override"):
		d.Arity, d.IsWrapped = usage.Arity{}, true
	case d.Owner != "":
		d.Arity.HasReceiver = !strings.Contains(decorators, "staticmethod")
	}
	if d.Name == "__init__" && d.Owner != "" {
		d.Kind = "constructor"
	}
}

func roleOf(name syntax.Raw) usage.Role {
	if name.Field() == "name" && name.Parent().Is("keyword_argument") {
		return usage.Key
	}
	return usage.Bare
}

// isNameInString finds the A of `def f(a: "A")`.
func isNameInString(text syntax.Raw, _ int) bool {
	annotation := text.Ancestor("type")
	return annotation.Exists() && !strings.Contains(annotation.Text(), "Literal")
}
