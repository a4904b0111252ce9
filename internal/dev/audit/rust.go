package audit

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

func init() {
	register(language{
		name:   "rust",
		corpus: func(context.Context, Tools) ([]string, error) { return []string{"/usr/share/cargo/registry"}, nil },
		start: func(_ context.Context, tools Tools) (judge, error) {
			const wellKnown = `\b(anyhow::(?:anyhow|bail)|log::(?:trace|debug|info|warn|error)|vec|format|format_args|e?print(?:ln)?|write(?:ln)?|panic|unreachable|unimplemented|todo|cfg|(?:debug_)?assert(?:_eq|_ne)?)`
			const space = `(?:\s|//.*\n|/\*.*?\*/)*`
			return rustJudge{tools, regexp.MustCompile(wellKnown + space + `!` + space + `([(\[])`)}, nil
		},
		slow:    true,
		markers: []string{"///", "//!", "//", "/*", "*/"},
		quotes:  `"`,
		extras:  []string{"r", "b", "#", "'", "_", "&", "|", "-", "!", "()", "{}"},
	})
}

// A rustJudge compares rustc's syntax trees before expansion, apart from doc
// comments. It has the standard macros parsed as calls, to see their arguments as code.
type rustJudge struct {
	tools     Tools
	wellKnown *regexp.Regexp
}

func (rustJudge) close() error { return nil }

func (j rustJudge) format(ctx context.Context, _, text string, width int) (string, error) {
	out, _, err := j.tools.filter(ctx, text, "rustfmt", "--edition=2021", "--config", fmt.Sprint("max_width=", width))
	return out, err
}

func (j rustJudge) read(ctx context.Context, _, text string) (program, error) {
	text = j.wellKnown.ReplaceAllStringFunc(text, func(call string) string {
		if strings.HasSuffix(call, "[") {
			return j.wellKnown.ReplaceAllString(call, "${1}_macro().with-[")
		}
		return j.wellKnown.ReplaceAllString(call, "${1}_macro(")
	})
	dump, valid, err := j.tools.filter(ctx, text, "env", "RUSTC_BOOTSTRAP=1", "rustc", "--edition=2021", "-Zunpretty=ast-tree", "-")
	if !valid {
		return program{}, err
	}
	lines := strings.Split(dump, "\n")
	return program{valid: true, form: readDebugTree(&lines).normalised().String()}, nil
}

// A debugTree is a value as Rust's "{:#?}" prints it: a line, and those indented below it.
type debugTree struct {
	label    string
	children []*debugTree
}

// readDebugTree leaves out positions and identities.
func readDebugTree(lines *[]string) *debugTree {
	next := func() string {
		line := strings.TrimSuffix(strings.TrimSpace((*lines)[0]), ",")
		*lines = (*lines)[1:]
		return line
	}
	tree := &debugTree{label: next()}
	if !strings.ContainsAny(tree.label[len(tree.label)-1:], "([{") {
		return tree
	}
	for !strings.ContainsAny(strings.TrimSpace((*lines)[0])[:1], ")]}") {
		child := readDebugTree(lines)
		if !strings.HasSuffix(child.label, "(#0)") && !child.is("id:", "NodeId(", "tokens: None", "tokens: Some(", "has_trailing_comma") {
			tree.children = append(tree.children, child)
		}
	}
	next()
	return tree
}

func (t *debugTree) is(prefixes ...string) bool {
	return t != nil && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(t.label, prefix) })
}

// at follows children by the starts of their labels, and is nil if one is missing.
func (t *debugTree) at(path ...string) *debugTree {
	if t == nil || len(path) == 0 {
		return t
	}
	if i := slices.IndexFunc(t.children, func(child *debugTree) bool { return child.is(path[0]) }); i >= 0 {
		return t.children[i].at(path[1:]...)
	}
	return nil
}

func (t *debugTree) String() string {
	var out strings.Builder
	var write func(*debugTree)
	write = func(t *debugTree) {
		out.WriteString(t.label)
		for _, child := range t.children {
			write(child)
		}
		out.WriteByte('\n')
	}
	write(t)
	return out.String()
}

func (t *debugTree) normalised() *debugTree {
	for _, child := range t.children {
		child.normalised()
	}
	switch {
	case t.at("kind: Paren(", "Expr {") != nil:
		t.children = t.at("kind: Paren(", "Expr {").children
	case t.is("attrs: ["):
		t.label, t.children = "attrs: [", slices.DeleteFunc(t.children, func(a *debugTree) bool { return a.at("kind: DocComment(") != nil })
	case t.is("Arm {"):
		t.at("body:", "Expr {").unwrapBlock()
	case t.is("Closure {"):
		t.at("body:").unwrapBlock()
	case t.is("kind: Use("):
		t.children = []*debugTree{{label: strings.Join(t.at("UseTree").imports(""), " ")}}
	case t.at("kind: Integer") != nil || t.at("kind: Float") != nil:
		if digits := t.at("symbol:"); digits != nil {
			digits.label = strings.ToLower(strings.ReplaceAll(digits.label, "_", ""))
		}
	case t.is(`symbol: "`):
		t.label = withoutSkippedIndentation(t.label)
	case t.at("path:", "segments:", "PathSegment", "ident:").is("ident: cfg#", "ident: cfg_attr#", "ident: derive#", "ident: allow#", "ident: warn#",
		"ident: deny#", "ident: forbid#", "ident: feature#", "ident: repr#", "ident: doc#", "ident: deprecated#", "ident: matches#"):
		t.dropFinalCommas()
	case t.is("MacroDef {"):
		t.at("body:", "tokens:", "[").dropFinal("kind: Semi")
	case t.is("tokens: TokenStream(", "TokenStream("):
		t.at("[").normaliseTokens()
	case t.is("items: [", "stmts: [", "["):
		t.sortImports()
		t.dropFinalSemicolon()
	}
	return t
}

// withoutSkippedIndentation works on a string's source text as Debug escapes it.
func withoutSkippedIndentation(label string) string {
	const continuation = `\\\n`
	pieces := strings.Split(label, continuation)
	for i := 1; i < len(pieces); i++ {
		for strings.HasPrefix(pieces[i], " ") || strings.HasPrefix(pieces[i], `\t`) {
			pieces[i] = strings.TrimPrefix(strings.TrimPrefix(pieces[i], " "), `\t`)
		}
	}
	return strings.Join(pieces, continuation)
}

func (t *debugTree) unwrapBlock() {
	for {
		block := t.at("kind: Block(")
		value := block.at("Block {", "stmts:", "Stmt {", "kind: Expr(", "Expr {")
		if value == nil || len(block.at("Block {", "stmts:").children) != 1 || block.at("Block {", "rules: Default") == nil || block.at("None") == nil {
			return
		}
		t.children = value.children
	}
}

func (t *debugTree) dropFinal(token string) {
	if t != nil && len(t.children) > 1 && t.children[len(t.children)-1].at("Token {", token) != nil {
		t.children = t.children[:len(t.children)-1]
	}
}

func (t *debugTree) dropFinalCommas() {
	t.dropFinal("kind: Comma")
	for _, child := range t.children {
		child.dropFinalCommas()
	}
}

func (t *debugTree) dropFinalSemicolon() {
	if !t.is("stmts:") || len(t.children) == 0 {
		return
	}
	if last := t.children[len(t.children)-1].at("kind: Semi("); last.at("Expr {", "kind:").is("kind: Ret(", "kind: Break(", "kind: Continue(", "kind: ForLoop", "kind: While(") {
		last.label = "kind: Expr("
	}
}

func (t *debugTree) imports(prefix string) (paths []string) {
	for _, segment := range t.at("prefix:", "segments:").children {
		prefix += segment.String()
	}
	if t.at("kind: Nested") == nil {
		return []string{prefix + t.at("kind:").String()}
	}
	for _, item := range t.at("kind: Nested", "items:").children {
		paths = append(paths, item.at("UseTree").imports(prefix)...)
	}
	slices.Sort(paths)
	return paths
}

func (t *debugTree) sortImports() {
	isImport := func(item *debugTree) bool {
		return item.at("kind: Use(") != nil || item.at("kind: Item(", "Item {", "kind: Use(") != nil
	}
	for start := 0; start < len(t.children); start++ {
		end := start
		for end < len(t.children) && isImport(t.children[end]) {
			end++
		}
		slices.SortFunc(t.children[start:end], func(a, b *debugTree) int { return strings.Compare(a.String(), b.String()) })
		start = end
	}
}

// normaliseTokens keeps whether punctuation touches, which is all that a macro is told of spacing.
func (t *debugTree) normaliseTokens() {
	if t == nil {
		return
	}
	for _, token := range t.children {
		isPunctuation := token.is("Token(") && !token.at("Token {", "kind:").is("kind: Ident(", "kind: Literal(", "kind: Lifetime(", "kind: DocComment(")
		token.children = slices.DeleteFunc(token.children, func(part *debugTree) bool {
			return part.is("Alone", "JointHidden", "DelimSpacing") || (part.is("Joint") && !isPunctuation)
		})
	}
}
