//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"slices"
	"strings"

	sh "mvdan.cc/sh/v3/syntax"
)

func (r *reader) program(statements []*sh.Stmt, hasPayload bool) {
	for i, statement := range statements {
		r.skipLines()
		r.statement(statement)
		r.separator(statements[i:], true)
	}
	if hasPayload && r.endLine() {
		r.payload()
	}
	r.skipLines()
	r.require(r.At == len(r.Source))
}

// payload takes the text after the script's last command as written, since only another program can read it.
func (r *reader) payload() {
	if strings.TrimSpace(r.Source[r.At:]) == "" {
		return
	}
	r.Tree.Open(kindPayload, r.At)
	for line := range strings.Lines(r.Source[r.At:]) {
		r.take(kindPayloadLine, r.At+len(line))
	}
	r.close()
}

// statements takes a list and the line breaks around it, and reports whether a keyword may follow.
// The shell reads and runs some lists by line, and reads the others whole.
func (r *reader) statements(list []*sh.Stmt, runsByLine bool) (isEnded bool) {
	r.skipLines()
	isEnded = true
	for i, statement := range list {
		r.statement(statement)
		isEnded = r.afterCloser
		isEnded = r.separator(list[i:], runsByLine) || isEnded
		isEnded = r.skipLines() || isEnded
	}
	return isEnded
}

// body takes the commands between two keywords.
func (r *reader) body(list []*sh.Stmt) {
	r.require(len(list) > 0)
	r.require(r.statements(list, false))
}

// separator takes the ";" or "&" after the first of the statements, if it has one.
func (r *reader) separator(list []*sh.Stmt, runsByLine bool) (found bool) {
	statement := list[0]
	kind, text := kindOptional, ";"
	if statement.Background {
		kind, text = kindOperator, "&"
	}
	r.skipBlanks()
	found = statement.Semicolon.IsValid()
	next := r.At
	if found {
		r.require(r.Sees(text))
		next = r.pastBlanks(r.At + len(text))
	}
	sharesLine := len(list) > 1 && offsetOf(list[1].Pos()) == next
	r.require(found || !sharesLine)
	// An alias works from the next line on: "alias a=b; a" does not run b.
	if sharesLine && runsByLine && r.At > r.linesCountFrom() {
		kind = kindJoiner
	}
	if found {
		r.token(kind, text)
	}
	return found
}

func (r *reader) statement(s *sh.Stmt) {
	simple := simpleCommandOf(s)
	isWrapped := s.Negated || (simple == nil && len(s.Redirs) > 0)
	if isWrapped {
		r.open(kindStatement)
	}
	if s.Negated {
		r.keyword("!")
	}
	if simple != nil {
		r.simpleCommand(simple)
	} else {
		r.compoundCommand(s.Cmd)
		for _, redirect := range s.Redirs {
			r.redirect(redirect)
		}
	}
	if isWrapped {
		r.close()
	}
}

// A simpleCommand is assignments, words and redirections, in any order.
type simpleCommand struct {
	kind  int
	parts []sh.Node
}

func simpleCommandOf(s *sh.Stmt) *simpleCommand {
	command := simpleCommand{kind: kindCommand}
	switch c := s.Cmd.(type) {
	case nil: // >file
	case *sh.CallExpr:
		command.parts = appendNodes(appendNodes(nil, c.Assigns), c.Args)
		if len(c.Args) == 0 {
			command.kind = kindDeclaration
		}
	case *sh.DeclClause:
		command = simpleCommand{kindDeclaration, appendNodes(append(appendNodes(nil, c.Assigns), c.Variant), c.Args)}
	case *sh.LetClause:
		command.parts = appendNodes([]sh.Node{c}, c.Exprs)
	default:
		return nil
	}
	if len(s.Redirs) > 0 {
		command.parts = appendNodes(command.parts, s.Redirs)
		slices.SortFunc(command.parts, func(a, b sh.Node) int { return offsetOf(a.Pos()) - offsetOf(b.Pos()) })
	}
	return &command
}

func appendNodes[N sh.Node](nodes []sh.Node, more []N) []sh.Node {
	nodes = slices.Grow(nodes, len(more))
	for _, node := range more {
		nodes = append(nodes, node)
	}
	return nodes
}

func (r *reader) simpleCommand(command *simpleCommand) {
	r.open(command.kind)
	for _, part := range command.parts {
		switch part := part.(type) {
		case *sh.Redirect:
			r.redirect(part)
		case *sh.Assign:
			r.assignment(part)
		case *sh.LetClause:
			r.keyword("let")
		default:
			r.word(part)
		}
	}
	r.close()
}

func (r *reader) redirect(redirect *sh.Redirect) {
	r.open(kindRedirect)
	operator := redirect.Op.String()
	if redirect.N != nil {
		r.token(kindDescriptor, redirect.N.Value)
		r.require(r.Sees(operator))
	}
	r.operator(operator)
	r.word(redirect.Word)
	if redirect.Op == sh.Hdoc || redirect.Op == sh.DashHdoc {
		r.awaitHeredoc(redirect)
	}
	r.close()
}

func (r *reader) assignment(a *sh.Assign) {
	if a.Naked { // export a
		r.word(a)
		return
	}
	r.open(kindAssignment)
	r.token(kindName, a.Name.Value)
	r.subscriptAndValue(a.Index, a.Value)
	if a.Array != nil {
		r.require(r.Sees("("))
		r.array(a.Array)
	}
	r.endWord()
	r.close()
}

// subscriptAndValue takes the "[i]+=b" of "a[i]+=b". The subscript stays as written, since it may be a key.
func (r *reader) subscriptAndValue(index sh.ArithmExpr, value *sh.Word) {
	from := r.At
	if index != nil {
		from = max(from, offsetOf(index.End()))
	}
	length := strings.IndexByte(r.Source[from:], '=')
	r.require(length >= 0 && strings.Trim(r.Source[from:from+length], "]+ \t") == "")
	r.take(kindOperator, from+length+len("="))
	if value != nil {
		r.require(offsetOf(value.Pos()) <= r.pastContinuations(r.At))
		r.wordFromHere(value)
	}
}

func (r *reader) array(array *sh.ArrayExpr) {
	r.open(kindArray)
	r.operator("(")
	for _, element := range array.Elems {
		r.skipLines()
		if element.Index == nil {
			r.word(element.Value)
			continue
		}
		r.open(kindConcatenation)
		r.require(r.Sees("["))
		r.subscriptAndValue(element.Index, element.Value)
		r.endWord()
		r.close()
	}
	r.skipLines()
	r.operator(")")
	r.close()
}
