package scala

import (
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() { lang.DeclareUses(files.Language, useRules) }

func useRules() *usage.Rules {
	return &usage.Rules{
		Family:    "jvm",
		Overloads: true, CallsConstruct: true, ImplicitReceivers: true,
		Scopes:   []string{"function_definition", "function_declaration", "lambda_expression", "block", "indented_block"},
		Patterns: []string{"tuple_pattern"},
		Bindings: map[string]func(syntax.Raw) []usage.Binding{
			"parameter":         usage.Binds("name", "type", ""),
			"binding":           usage.Binds("name", "type", ""),
			"lambda_expression": usage.Binds("parameters", "", ""),
			"val_definition":    usage.Binds("pattern", "type", "value"),
			"var_definition":    usage.Binds("pattern", "type", "value"),
		},
		Describe: func(d *usage.Declaration) {
			if d.Owner != "" && d.HasModifier("private") && !d.HasModifier("[") { // private[a] reaches all of a.
				d.Visibility = usage.FileOnly
			}
			d.Arity = usage.Arity{}
		},
		Annotations: []string{"annotation"},
	}
}
