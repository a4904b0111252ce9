package hcl

import "github.com/siftdiff/siftdiff/internal/syntax"

func directives() syntax.Directives {
	return syntax.Directives{Words: []string{"tflint-ignore", "tfsec:", "trivy:", "checkov:", "kics-scan ", "x-release-please"}}
}
