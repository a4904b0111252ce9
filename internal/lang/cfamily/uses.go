package cfamily

import (
	"path"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() {
	lang.DeclareUses(cFiles.Language, useRules)
	lang.DeclareUses(cppFiles.Language, useRules)
}

func useRules() *usage.Rules {
	return &usage.Rules{
		Family:         "c",
		Templates:      []string{".m", ".mm", ".inc", ".cu"},
		PathSeparators: []string{"::"},
		Prototypes:     true,
		Scopes:         []string{"block", "declaration"},
		Bindings:       map[string]func(syntax.Raw) []usage.Binding{"name": bindDeclared},
		Describe: func(d *usage.Declaration) {
			isHeader := strings.HasPrefix(strings.ToLower(path.Ext(d.File.Path)), ".h")
			if d.Owner == "" && !isHeader && (d.HasModifier("static") || d.Node.Is("directive")) {
				d.Visibility = usage.FileOnly
			}
		},
	}
}

// bindDeclared finds the b of "a b;", "a b = 1" and "f(a *b)", where a is a type.
func bindDeclared(name syntax.Raw) []usage.Binding {
	isParameter := name.Parent().Is("parentheses") && name.Parent().Parent().Is("declaration")
	isInFunction := isParameter || name.Parent().Is("statement")
	if !isInFunction || !kit.Lists("= ; , )", name.Next().Text()) {
		return nil
	}
	before := name.Prev()
	for kit.Lists("* & ** &&", before.Text()) && (isParameter || name.Next().Text() == "=") {
		before = before.Prev()
	}
	if !before.Is("name") || kit.Lists("return else goto delete throw new do case sizeof co_return co_await struct union enum", before.Text()) {
		return nil
	}
	return usage.BindsAll(name)
}
