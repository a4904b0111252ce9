package sql

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	return &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames[:], Read: read},
		Cuttable: []string{"script"},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"keyword":   kit.FoldCase,
			"column":    syntax.Always(syntax.Action{Op: syntax.OpVerbatim, Strict: true}),
			"condition": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
		},
		Tokens: map[string]syntax.Rule{
			kindNames[kindOperator]: syntax.When(func(n syntax.Raw) bool { return n.Text() == "!=" }, syntax.Respell("<>")),
		},
		Styles:     []string{"case of reserved words", "!= or <>", "parentheses around a whole condition"},
		Gap:        nameGap,
		Inert:      syntax.Spaces,
		CRLF:       syntax.CRLFIsSpace,
		Directives: directives(),
		Unsafe:     findUnsafe,
		Symbols:    map[string]syntax.SymbolRule{"statement": declareCreated},
	}
}

// parenthesesOnlyGroup reports whether the parentheses after WHERE, HAVING or ON hold one expression, and all of the clause.
func parenthesesOnlyGroup(n syntax.Raw) bool {
	next := strings.ToLower(n.Next().Text())
	endsClause := next == "" || kit.Lists("; ) where group having order limit union returning join left right inner", next)
	if !endsClause {
		return false
	}
	first, closer := n.First().Next(), n.Last()
	isEmpty := first == closer
	isDoubled := first.Is("parentheses") && first.Next() == closer // ((SELECT a))
	if closer.Text() != ")" || isEmpty || isDoubled {
		return false
	}
	for child := range n.Children() {
		if kit.Lists(", select with values table from where group having order limit offset union except intersect for join on", strings.ToLower(child.Text())) {
			return false
		}
	}
	return true
}

func nameGap(gap syntax.Gap) string {
	before, after := gap.Prev.Text(), gap.Next.Text()
	switch {
	case gap.Newline && strings.HasSuffix(before, "'") && strings.HasPrefix(after, "'"):
		return "a line break joins the strings"
	case gap.Next.Is("command") && !syntax.IsWordByte(after[0]) && gap.Next.LinePrefix() != "":
		if !gap.Next.StartsLine() {
			return "within a line"
		}
		return "not in the first column"
	case after == "(" && gap.Text != "" && gap.Prev.Is("word", "keyword") && kit.Lists(spaceSensitiveCalls, strings.ToLower(before)):
		return "not a built-in function"
	}
	return ""
}

// MySQL reads these as built-in functions only if the parenthesis follows at once.
const spaceSensitiveCalls = "adddate bit_and bit_or bit_xor cast count curdate curtime date_add date_sub extract group_concat json_arrayagg " +
	"json_objectagg max mid min now position session_user std stddev stddev_pop stddev_samp subdate substr substring sum sysdate " +
	"system_user trim variance var_pop var_samp"

func findUnsafe(_, source string) (offset int, reason string) {
	tokens := lexer{Reading: kit.Reading{Source: source}}
	for tokens.next() {
	}
	if at := templateStart(source); at <= tokens.At && at < len(source) {
		return at, kit.TemplatedText
	}
	return tokens.At, tokens.doubt
}

// templateStart is the start of the first line that a template can shape, or the end of the source.
// The text above it is put out as it stands.
func templateStart(source string) int {
	at, lastText := 0, 0
	for line := range strings.Lines(source) {
		if kit.IsTemplateLine(line, "--") || kit.HoldsAny(line, "{%", "{#", "${", "<%=", "<% ", "<%-", "$(") {
			if kit.HoldsAny(line, "{{-", "{%-", "{#-", "<%-", "{{~") { // It joins the line above, which may be a comment.
				return lastText
			}
			return at
		}
		if strings.TrimSpace(line) != "" {
			lastText = at
		}
		at += len(line)
	}
	return at
}

// declareCreated is the symbol rule for "CREATE TABLE IF NOT EXISTS name" and its like.
func declareCreated(statement syntax.Raw) syntax.Declaration {
	if !strings.EqualFold(statement.First().Text(), "create") {
		return syntax.Declaration{}
	}
	for n := range statement.Children() {
		kind := strings.ToLower(n.Text())
		if kit.Lists("table view function procedure trigger index type schema sequence", kind) {
			name := n.Next()
			for kit.Lists("if not exists concurrently", strings.ToLower(name.Text())) {
				name = name.Next()
			}
			return syntax.Declaration{Kind: kind, Name: name, Body: name.Next()}
		}
	}
	return syntax.Declaration{}
}
