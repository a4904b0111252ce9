package sql

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// No grammar fits the dialects of SQL, and a file does not name its own. The
// tree holds just statements, parentheses and tokens.

const (
	kindStatement = iota + 1
	kindParentheses
	kindCondition // parentheses that open a query's WHERE, HAVING or ON
	kindKeyword
	kindWord
	kindString
	kindCommand // the rest of a line, which some client or dialect reads in its own way
	kindComment
	kindOperator
)

var kindNames = [...]string{
	"script", kindStatement: "statement", kindParentheses: "parentheses", kindCondition: "condition", kindKeyword: "keyword", kindWord: "word",
	kindString: "string", kindCommand: "command", kindComment: "comment", kindOperator: "(,;)",
}

// read leaves the text from the lexer's first doubt on to [findUnsafe].
func read(_, source string, tree *syntax.Sketch) error {
	tokens := lexer{Reading: kit.Reading{Source: source}}
	var isQuery []bool // for the statement and each open parenthesis
	end := 0
	closeAll := func() {
		for ; len(isQuery) > 0; isQuery = isQuery[:len(isQuery)-1] {
			tree.Close(end)
		}
	}
	for opensCondition, previous := false, ""; tokens.next(); {
		if tokens.kind == kindComment {
			tree.Leaf(kindComment, tokens.start, tokens.At)
			end = tokens.At
			continue
		}
		text := tokens.previous
		if len(isQuery) == 0 {
			tree.Open(kindStatement, tokens.start)
			isQuery = append(isQuery, kit.Lists("update delete", text))
		}
		if text == "(" {
			kind := kindParentheses
			if opensCondition {
				kind = kindCondition
			}
			tree.Open(kind, tokens.start)
			isQuery = append(isQuery, false)
		}
		tree.Leaf(tokens.kind, tokens.start, tokens.At)
		end = tokens.At
		inner := len(isQuery) - 1
		switch text {
		case "select":
			isQuery[inner] = true
		case "create", "alter":
			isQuery[inner] = false
		}
		opensJoinCondition := text == "on" && previous != "distinct" // DISTINCT ON (a) needs its parentheses.
		opensCondition = isQuery[inner] && (text == "where" || text == "having" || opensJoinCondition)
		previous = text
		switch {
		case text == ")" && inner > 0:
			tree.Close(end)
			isQuery = isQuery[:inner]
		case text == ";":
			closeAll()
		}
	}
	closeAll()
	return nil
}
