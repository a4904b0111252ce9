// Package hcl holds the rules for HCL.
package hcl

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "hcl",
	Extensions: []string{".hcl", ".tf", ".tfvars", ".tofu", ".nomad"},
}

func init() { lang.Declare(&files) }
