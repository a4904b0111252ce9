package sql

import (
	"strings"
	"sync"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	return &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames[:], Read: read},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"keyword":   kit.FoldCase,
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

// reservedWords holds the words that MySQL reserves. Others can name a table there,
// and then their case matters.
var reservedWords = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(`add all alter and as asc between bigint by cascade case char check column constraint create
		cross current_date current_timestamp decimal default delete desc distinct double drop each else except exists false float for
		foreign from grant group having if in index inner insert int integer intersect interval into is join left like limit not null
		numeric on or order outer over partition primary procedure real recursive references rename replace restrict revoke right select set
		smallint table then to trigger true union unique update using values varchar when where with`) {
		words[word] = true
	}
	return words
})

// isKeyword reports whether the case of a word means nothing. It and the token before it are in lower case.
func isKeyword(previous, word string, isCall bool) bool {
	switch {
	case previous == "as":
		// An alias keeps its case in the result.
		return word == "select" || word == "with"
	case isCall && kit.Lists("count sum min max avg coalesce cast nullif lower upper now", word):
		return !kit.Lists("table into references exists on", previous) // INTO count (a) names a table.
	case word == "key":
		return previous == "primary" || previous == "foreign"
	case word == "begin", word == "commit", word == "truncate":
		return previous == ";"
	case word == "view", word == "function", word == "type", word == "schema":
		return kit.Lists("create replace drop alter", previous)
	case word == "end", word == "offset", word == "returning", word == "full":
		return !kit.Lists("from join into update table exists references select ,", previous)
	}
	return reservedWords()[word]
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
	case gap.Next.Is("command") && !syntax.IsWordByte(after[0]) && gap.Next.StartsLine() && gap.Next.LinePrefix() != "":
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
	if kit.HoldsAny(source, "{{", "{%", "{#", "${", "<%=", "<% ", "$(") {
		return 0, kit.TemplatedText
	}
	tokens := lexer{Reading: kit.Reading{Source: source}}
	for tokens.next() {
	}
	return tokens.At, tokens.doubt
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
