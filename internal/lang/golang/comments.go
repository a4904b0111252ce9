package golang

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"//export ", "//extern ", "//line ", "/*line ", "//sys", "// Deprecated:", "// import \"", "/* import \"", "// want ", "// ERROR "},
		Code:     codeInComments,
	}
}

// codeInComments finds cgo preambles and the expected output of examples.
func codeInComments(group syntax.Group) ([]syntax.Extent, bool) {
	isPreamble := group.Adjacent && group.Comments[0].StartsLine() && importsC(group.Next)
	endsBlock := group.Last && group.Next.Is("}")
	if isPreamble || (endsBlock && isExampleOutput(group)) {
		return []syntax.Extent{group.Extent()}, true
	}
	return nil, false
}

// importsC reports the path "C", or the keyword of an import that holds it.
func importsC(token syntax.Raw) bool {
	if token.Is("import") {
		return strings.Contains(token.Parent().Text(), `"C"`)
	}
	return token.Text() == `"C"`
}

func isExampleOutput(group syntax.Group) bool {
	text := strings.ToLower(strings.TrimLeft(group.Text(), "/* \t\n"))
	return strings.HasPrefix(text, "output:") || strings.HasPrefix(text, "unordered output:")
}
