package golang

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"//export ", "//extern ", "//line ", "/*line ", "//sys", "// Deprecated:"},
		IsRead: func(line directive.Line) bool {
			return expectsDiagnostic(line) || isImportComment(line) || describesAPI(line)
		},
		Readers: []string{" -linecomment"}, // stringer then names each constant by its comment.
		Code:    codeInComments,
	}
}

// codeInComments finds cgo preambles, the expected output of examples, and queries for a generator.
func codeInComments(group syntax.Group) ([]syntax.Extent, bool) {
	isPreamble := group.Adjacent && group.Comments[0].StartsLine() && importsC(group.Next)
	endsBlock := group.Last && group.Next.Is("}")
	if isPreamble || (endsBlock && isExampleOutput(group.Text())) || isInExampleWithEarlyOutput(group) || isQueryOfMethod(group) {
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

func isExampleOutput(comment string) bool {
	text := strings.TrimLeft(comment, "/* \t\n")
	text = strings.ToLower(text[:min(len(text), len("unordered output:"))])
	return strings.HasPrefix(text, "output:") || strings.HasPrefix(text, "unordered output:")
}

// isInExampleWithEarlyOutput holds for every comment of such an example, since "go test" reads whichever is the last.
func isInExampleWithEarlyOutput(group syntax.Group) bool {
	first := group.Comments[0]
	examples := first.Fact("go examples with early output", examplesWithEarlyOutput)
	if len(examples) == 0 {
		return false
	}
	_, found := slices.BinarySearch(examples, first.Ancestor("function_declaration").Child("name").Text())
	return found
}

// examplesWithEarlyOutput names the examples in which code follows the comment with the output.
func examplesWithEarlyOutput(file string) (names []string) {
	const opener = "\nfunc Example"
	for _, example := range strings.Split(file, opener)[1:] {
		body, _, _ := strings.Cut(example, "\n}")
		afterOutput := false
		for line := range strings.Lines(body) {
			code, comment, _ := strings.Cut(strings.Replace(line, "/*", "//", 1), "//")
			if afterOutput && strings.TrimSpace(code) != "" {
				names = append(names, "Example"+directive.Name(example))
				break
			}
			afterOutput = afterOutput || isExampleOutput(comment)
		}
	}
	slices.Sort(names)
	return names
}

// isQueryOfMethod finds the SQL above an interface's method, from which gorm/gen and its like write the method.
func isQueryOfMethod(group syntax.Group) bool {
	if !group.Adjacent || !group.Next.Parent().Is("method_elem") {
		return false
	}
	for text := range strings.Lines(group.Text()) {
		body := directive.Split(text).Body
		verb := directive.Name(body)
		isCall := kit.Lists("sql where", strings.ToLower(verb)) && strings.HasPrefix(body[len(verb):], "(") // where("id=@id")
		takesParameter := kit.Lists("select insert update delete", verb) && kit.HoldsAny(body, "@", "*", "=", "?")
		if isCall || takesParameter || strings.Contains(body, "@@") || kit.Lists("SELECT INSERT UPDATE DELETE WITH", verb) {
			return true
		}
	}
	return false
}

// expectsDiagnostic finds // want "unused", but not "want to keep this short".
func expectsDiagnostic(line directive.Line) bool {
	first, rest := directive.CutWord(line.Body)
	pattern, _ := directive.CutWord(rest)
	isExpectation := first == "want" || (strings.Contains(first, "ERROR") && first == directive.Name(first))
	return isExpectation && (strings.ContainsAny(pattern, "\"`") || strings.HasPrefix(pattern, "+"))
}

// isImportComment finds the path after a package clause: // import "a/b"
func isImportComment(line directive.Line) bool {
	return strings.HasPrefix(line.Body, `import "`) && strings.HasSuffix(line.Body, `"`)
}

// describesAPI finds the tags that swag publishes, which in other languages are only documentation.
func describesAPI(line directive.Line) bool {
	tag, _ := directive.CutWord(line.Body)
	return kit.Lists("@description @summary @version", tag)
}
