package ruby

import (
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() { lang.DeclareUses(files.Language, useRules) }

func useRules() *usage.Rules {
	return &usage.Rules{
		Templates:         []string{".erb", ".haml", ".slim"},
		ImplicitReceivers: true,
		Scopes:            []string{"method", "singleton_method", "block", "do_block", "lambda"},
		Patterns: []string{
			"method_parameters", "block_parameters", "lambda_parameters", "left_assignment_list", "destructured_parameter",
			"splat_parameter", "hash_splat_parameter", "block_parameter",
		},
		Bindings: map[string]func(syntax.Raw) []usage.Binding{
			"method_parameters":  usage.BindsAll,
			"block_parameters":   usage.BindsAll,
			"lambda_parameters":  usage.BindsAll,
			"optional_parameter": usage.Binds("name", "", ""),
			"keyword_parameter":  usage.Binds("name", "", ""),
			"assignment":         usage.Binds("left", "", ""),
		},
		Describe: func(d *usage.Declaration) {
			if d.Name == "initialize" {
				d.Kind = "constructor"
			}
			// A concern's methods are used from whatever includes it.
			d.Extends = d.IsCallable() && d.Parent != nil && d.Parent.Kind == "module"
		},
		RoleOf: func(name syntax.Raw) usage.Role {
			if name.Is("hash_key_symbol") {
				return usage.Key
			}
			return usage.Bare
		},
	}
}
