package sql

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// No grammar fits the dialects of SQL, and a file does not name its own. The
// tree holds just statements, parentheses and tokens.

const (
	sqlStatement = iota + 1
	sqlParentheses
	sqlCondition // parentheses that open a query's WHERE, HAVING or ON
	sqlKeyword
	sqlWord
	sqlString
	sqlCommand // the rest of a line, which some client or dialect reads in its own way
	sqlComment
	sqlOperator
)

var sqlKinds = [...]string{
	"script", sqlStatement: "statement", sqlParentheses: "parentheses", sqlCondition: "condition", sqlKeyword: "keyword", sqlWord: "word",
	sqlString: "string", sqlCommand: "command", sqlComment: "comment", sqlOperator: "(,;)",
}

// readSQL leaves the text from the lexer's first doubt on to [sqlUnsafe].
func readSQL(_, source string, tree *syntax.Sketch) error {
	lexer := sqlLexer{Reading: kit.Reading{Source: source}}
	var isQuery []bool // for the statement and each open parenthesis
	end := 0
	closeAll := func() {
		for ; len(isQuery) > 0; isQuery = isQuery[:len(isQuery)-1] {
			tree.Close(end)
		}
	}
	for opensCondition, previous := false, ""; lexer.next(); {
		if lexer.kind == sqlComment {
			tree.Leaf(sqlComment, lexer.start, lexer.At)
			end = lexer.At
			continue
		}
		text := lexer.previous
		if len(isQuery) == 0 {
			tree.Open(sqlStatement, lexer.start)
			isQuery = append(isQuery, kit.Lists("update delete", text))
		}
		if text == "(" {
			kind := sqlParentheses
			if opensCondition {
				kind = sqlCondition
			}
			tree.Open(kind, lexer.start)
			isQuery = append(isQuery, false)
		}
		tree.Leaf(lexer.kind, lexer.start, lexer.At)
		end = lexer.At
		inner := len(isQuery) - 1
		isQuery[inner] = text == "select" || isQuery[inner] && text != "create" && text != "alter"
		opensCondition = isQuery[inner] && (text == "where" || text == "having" || text == "on" && previous != "distinct")
		switch previous = text; {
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
