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
	kindColumn    // a result column that is named by its text
	kindKeyword
	kindWord
	kindString
	kindCommand // the rest of a line, which some client or dialect reads in its own way
	kindComment
	kindOperator
)

var kindNames = [...]string{
	"script", kindStatement: "statement", kindParentheses: "parentheses", kindCondition: "condition", kindColumn: "column",
	kindKeyword: "keyword", kindWord: "word", kindString: "string", kindCommand: "command", kindComment: "comment", kindOperator: "(,;)",
}

// A token is any but a comment.
type token struct {
	kind, start, end int
	text             string // as in [lexer.previous]
	closer           int    // the index of the ")" of a "(", or of what ends its statement
	columnEnd        int    // the index after the result column that starts here, if that is named by its text
}

type tokenList []token

// text is empty before the first token, and a semicolon after the last.
func (t tokenList) text(i int) string {
	switch {
	case i < 0:
		return ""
	case i >= len(t):
		return ";"
	}
	return t[i].text
}

// tokenise leaves the text from the lexer's first doubt on to [findUnsafe].
func tokenise(source string) (tokens tokenList, comments []syntax.Extent) {
	var open []int
	closeFrom := func(depth int) {
		for _, opener := range open[depth:] {
			tokens[opener].closer = len(tokens)
		}
		open = open[:depth]
	}
	for l := (lexer{Reading: kit.Reading{Source: source}}); l.next(); {
		switch {
		case l.kind == kindComment:
			comments = append(comments, syntax.Extent{Start: l.start, End: l.At})
			continue
		case l.previous == "(":
			open = append(open, len(tokens))
		case l.previous == ")" && len(open) > 0:
			closeFrom(len(open) - 1)
		case l.previous == ";":
			closeFrom(0)
		}
		tokens = append(tokens, token{kind: l.kind, start: l.start, end: l.At, text: l.previous})
	}
	closeFrom(0)
	return tokens, comments
}

type reader struct {
	tree     *syntax.Sketch
	tokens   tokenList
	comments []syntax.Extent // that wait to be added
	end      int             // of the last token
	isQuery  []bool          // for the statement and each open parenthesis
}

func read(_, source string, tree *syntax.Sketch) error {
	r := reader{tree: tree}
	r.tokens, r.comments = tokenise(source)
	r.tokens.markColumns()
	for i := 0; i < len(r.tokens); {
		if len(r.isQuery) == 0 {
			r.open(kindStatement, i)
			r.isQuery = append(r.isQuery, kit.Lists("update delete", r.tokens.text(i)))
		}
		if end := r.tokens[i].columnEnd; end > 0 {
			r.column(i, end)
			i = end
		} else {
			r.token(i)
			i++
		}
	}
	r.closeTo(0)
	r.addComments(len(source))
	return nil
}

func (r *reader) addComments(before int) {
	for ; len(r.comments) > 0 && r.comments[0].Start < before; r.comments = r.comments[1:] {
		r.tree.Leaf(kindComment, r.comments[0].Start, r.comments[0].End)
	}
}

func (r *reader) open(kind, i int) {
	r.addComments(r.tokens[i].start)
	r.tree.Open(kind, r.tokens[i].start)
}

func (r *reader) leaf(kind, i int) {
	r.open(kind, i)
	r.end = r.tokens[i].end
	r.tree.Close(r.end)
}

func (r *reader) closeTo(depth int) {
	for ; len(r.isQuery) > depth; r.isQuery = r.isQuery[:len(r.isQuery)-1] {
		r.tree.Close(r.end)
	}
}

func (r *reader) column(first, end int) {
	r.open(kindColumn, first)
	for i := first; i < end; i++ {
		r.leaf(r.tokens[i].kind, i)
	}
	r.tree.Close(r.end)
}

func (r *reader) token(i int) {
	kind, text := r.tokens[i].kind, r.tokens[i].text
	if text == "(" {
		r.open(r.parenthesesKind(i), i)
		r.isQuery = append(r.isQuery, false)
	}
	if kind == kindWord && r.tokens.isKeyword(i) {
		kind = kindKeyword
	}
	r.leaf(kind, i)
	switch inner := len(r.isQuery) - 1; {
	case text == "select":
		r.isQuery[inner] = true
	case text == "create", text == "alter":
		r.isQuery[inner] = false
	case text == ")" && inner > 0:
		r.closeTo(inner)
	case text == ";":
		r.closeTo(0)
	}
}

func (r *reader) parenthesesKind(opener int) int {
	keyword := r.tokens.text(opener - 1)
	opensJoinCondition := keyword == "on" && r.tokens.text(opener-2) != "distinct" // DISTINCT ON (a) needs its parentheses.
	if r.isQuery[len(r.isQuery)-1] && (keyword == "where" || keyword == "having" || opensJoinCondition) {
		return kindCondition
	}
	return kindParentheses
}
