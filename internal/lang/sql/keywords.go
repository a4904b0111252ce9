package sql

import (
	"cmp"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// Each dialect reserves other words: SQLite allows a column named Interval, and ClickHouse one named
// Index. A name's case can matter, so a word is a keyword only where its neighbours show it to be one.

// A phrase lists the tokens beside which a word is a keyword. One of them is enough.
type phrase struct{ after, before string }

func phraseOf(word string) (phrase, bool) {
	switch word {
	case "left", "right", "full", "inner", "cross", "outer":
		return phrase{before: "join outer"}, true
	case "order", "group", "partition":
		return phrase{before: "by"}, true
	case "by":
		return phrase{after: "order group partition"}, true
	case "primary", "foreign":
		return phrase{before: "key"}, true
	case "key":
		return phrase{after: "primary foreign"}, true
	case "if":
		return phrase{before: "not exists"}, true
	case "exists":
		return phrase{after: "if not", before: "("}, true
	case "begin", "commit", "truncate", "grant", "revoke", "create":
		return phrase{after: ";"}, true
	case "insert", "update", "delete":
		return phrase{after: "; on for do before after grant revoke", before: "into"}, true
	case "table", "view", "function", "procedure", "trigger", "type", "schema", "index":
		return phrase{after: "create replace drop alter truncate unique temporary temp materialized"}, true
	case "column":
		return phrase{after: "add drop alter rename"}, true
	case "replace":
		return phrase{before: "into view function procedure trigger"}, true
	case "recursive":
		return phrase{after: "with"}, true
	case "cascade", "restrict":
		return phrase{after: "delete update"}, true
	case "for":
		return phrase{before: "each update"}, true
	case "each":
		return phrase{after: "for"}, true
	case "all":
		return phrase{after: "union select grant revoke"}, true
	case "distinct":
		return phrase{after: "select ( is not"}, true
	}
	return phrase{}, false
}

const (
	// These are keywords after an operand, and at the start of a statement.
	clauseWords = "add alter and as asc between check constraint default desc drop else end except from having in intersect into is join " +
		"like limit not null on or over references rename returning set then to union unique using values when where with"
	constants = "null true false default current_date current_timestamp"
	types     = "bigint char decimal double float int integer numeric real smallint varchar"
	functions = "count sum min max avg coalesce cast nullif lower upper now"

	// A name follows these, and never a value.
	beforeName = "from join into table update view function procedure trigger index key type schema database sequence exists references " +
		"column constraint add drop alter rename change modify to as with call declare"
	beforeOperand = beforeName + " select distinct where having on and or not by set when then else between like in is default returning"
)

// isKeyword reports whether the case of a word means nothing.
func (t tokenList) isKeyword(i int) bool {
	previous, word, next := cmp.Or(t.text(i-1), ";"), t[i].text, t.text(i+1)
	namesEngine := kit.Lists("engine format", previous) || (previous == "=" && t.text(i-2) == "engine") // ClickHouse's ENGINE = Null
	if namesEngine {
		return false
	}
	if found, isPhrase := phraseOf(word); isPhrase {
		return kit.Lists(found.after, previous) || kit.Lists(found.before, next)
	}
	switch {
	case word == "select":
		return true
	case word == "offset": // MySQL allows it as an alias.
		return t.text(i-2) == "limit"
	case kit.Lists(types, word):
		followsColumn := !t.expectsOperand(i) && kit.Lists("( , column add", t.text(i-2)) // (a INT)
		return followsColumn || previous == "::" || previous == "returns"
	case kit.Lists(functions, word):
		return next == "(" && previous != "on" && !kit.Lists(beforeName, previous) // INTO count (a) names a table.
	case t.expectsOperand(i):
		return t.startsOperand(i)
	}
	return kit.Lists(clauseWords, word)
}

// expectsOperand reports whether a name could stand at an index.
func (t tokenList) expectsOperand(i int) bool {
	previous := t.text(i - 1)
	switch {
	case i == 0, kit.Lists("; ) ] *", previous):
		return false
	case t[i-1].kind == kindOperator, strings.HasSuffix(previous, "."):
		return true
	}
	isEvent := previous == "update" && kit.Lists("on do", t.text(i-2)) // DO UPDATE SET
	return !isEvent && kit.Lists(beforeOperand, previous)
}

// startsOperand judges a word in the place of a name.
func (t tokenList) startsOperand(i int) bool {
	previous, word, next := t.text(i-1), t[i].text, t.text(i+1)
	switch word {
	case "not":
		return true
	case "in", "like", "between":
		return previous == "not"
	case "unique", "check", "values":
		return next == "(" && !kit.Lists(beforeName, previous)
	case "constraint":
		return kit.Lists("add drop", previous) || kit.Lists("primary foreign unique check", t.text(i+2))
	case "with":
		return kit.Lists("as (", previous) && (next == "recursive" || t.text(i+2) == "as")
	case "case":
		return next == "when" || t.text(i+2) == "when"
	}
	endsValue := kit.Lists(", ) ;", next) || kit.Lists(clauseWords, next) || kit.Lists("order group primary", next) // not in (True INT)
	return kit.Lists(constants, word) && endsValue && !kit.Lists(beforeName, previous)
}
