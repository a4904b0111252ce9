package swift

import (
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() { lang.DeclareUses(files.Language, useRules) }

func useRules() *usage.Rules {
	return &usage.Rules{
		Overloads: true, CallsConstruct: true, CapitalsAreTypes: true,
		Scopes:   []string{"function_declaration", "init_declaration", "lambda_literal", "statements", "for_statement"},
		Patterns: []string{"pattern"},
		Bindings: map[string]func(syntax.Raw) []usage.Binding{
			"parameter":        bindParameter,
			"lambda_parameter": bindParameter,
			"for_statement":    usage.Binds("item", "", ""),
			"property_declaration": func(n syntax.Raw) []usage.Binding {
				return []usage.Binding{{Names: n.Child("name").Only(), Type: n.ChildOfKind("type_annotation"), Value: n.Child("value")}}
			},
		},
		Describe: func(d *usage.Declaration) {
			if d.HasModifier("private", "fileprivate") && !d.HasModifier("set") { // private(set) leaves it readable.
				d.Visibility = usage.FileOnly
			}
			d.Parameters, d.Arity = syntax.Raw{}, usage.Arity{}
			d.Type = d.Node.ChildOfKind("type_annotation")
		},
		Annotations: []string{"attribute"},
	}
}

func bindParameter(n syntax.Raw) []usage.Binding {
	return []usage.Binding{{Names: n.Child("name"), Type: n.ChildOfKind("user_type", "optional_type", "array_type")}}
}
