package sql

import "github.com/siftdiff/siftdiff/internal/lang/kit"

// markColumns finds the result columns that have no alias. SQLite and MySQL name one by its text, so
// a program that asks for row["count(*)"] depends on its case and its spaces.
func (t tokenList) markColumns() {
	first := 0 // of the statement
	for i := range t {
		switch {
		case t[i].text == ";":
			first = i + 1
		case t[i].text == "returning", t[i].text == "select" && t.showsNames(i, first):
			t.markList(i + 1)
		}
	}
}

// showsNames reports whether the names of a SELECT's columns can reach a program.
func (t tokenList) showsNames(keyword, statement int) bool {
	isPrivilege := kit.Lists("on , to using", t.text(keyword+1))                                // GRANT SELECT ON t
	isTest := t.text(keyword-1) == "(" && kit.Lists("exists in = < > <= >=", t.text(keyword-2)) // a IN (SELECT b + 1)
	feedsTable := t.text(statement) == "insert" && t.text(keyword-1) != "("                     // INSERT INTO t SELECT a + 1
	return !isPrivilege && !isTest && !feedsTable
}

func (t tokenList) markList(first int) {
	if kit.Lists("distinct all", t.text(first)) {
		first++
	}
	for i := first; ; i++ {
		isLast := t.endsList(i)
		switch {
		case isLast, t[i].text == ",":
			hasAlias := i-first > 2 && t.text(i-2) == "as"
			if i > first && !hasAlias {
				t[first].columnEnd = i
			}
			if isLast {
				return
			}
			first = i + 1
		case t[i].text == "(":
			if i = t[i].closer; t.text(i) != ")" {
				i--
			}
		}
	}
}

func (t tokenList) endsList(i int) bool {
	switch text := t.text(i); text {
	case "from":
		return t.text(i-1) != "distinct" // a IS DISTINCT FROM b
	case "group", "order":
		return t.text(i+1) == "by" // not WITHIN GROUP
	case "limit":
		return !t.expectsOperand(i)
	default:
		return kit.Lists("; ) select returning into where having union except intersect", text)
	}
}
