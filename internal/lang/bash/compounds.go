//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"slices"

	sh "mvdan.cc/sh/v3/syntax"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

func (r *reader) compoundCommand(command sh.Command) {
	switch c := command.(type) {
	case *sh.BinaryCmd:
		r.chain(c)
		return
	case *sh.FuncDecl:
		r.function(c)
		return
	}
	r.open(kindCompound)
	switch c := command.(type) {
	case *sh.Block:
		r.enclosed("{", c.Stmts, "}")
	case *sh.Subshell:
		r.subshell(c)
	case *sh.IfClause:
		r.ifClause(c)
	case *sh.WhileClause:
		r.keyword(choose(c.Until, "until", "while"))
		r.body(c.Cond)
		r.enclosed("do", c.Do, "done")
	case *sh.ForClause:
		r.forClause(c)
	case *sh.CaseClause:
		r.caseClause(c)
	case *sh.TestClause:
		r.keyword("[[")
		r.test(c.X)
		r.closer("]]")
	case *sh.ArithmCmd:
		r.skipBlanks()
		r.arithmetic(choose(r.isBash, kindArithmetic, kindDoubleSubshell), offsetOf(c.End()))
		r.afterCloser = true
	case *sh.TimeClause:
		r.timeClause(c)
	case *sh.CoprocClause:
		r.keyword("coproc")
		if c.Name != nil {
			r.word(c.Name)
		}
		r.statement(c.Stmt)
	default:
		r.require(false)
	}
	r.close()
}

func choose[T string | int](condition bool, ifSo, ifNot T) T {
	if condition {
		return ifSo
	}
	return ifNot
}

// chain takes "a && b || c" or "a | b | c" as one flat node, so that a long one is not deep.
func (r *reader) chain(last *sh.BinaryCmd) {
	isPipe := func(link *sh.BinaryCmd) bool { return link.Op == sh.Pipe || link.Op == sh.PipeAll }
	links := []*sh.BinaryCmd{last}
	for first := last.X; !first.Negated && len(first.Redirs) == 0; {
		link, isLink := first.Cmd.(*sh.BinaryCmd)
		if !isLink || isPipe(link) != isPipe(last) {
			break
		}
		links, first = append(links, link), link.X
	}
	slices.Reverse(links)
	r.open(choose(isPipe(last), kindPipeline, kindList))
	r.statement(links[0].X)
	for _, link := range links {
		r.operator(link.Op.String())
		r.skipLines()
		r.statement(link.Y)
	}
	r.close()
}

func (r *reader) function(f *sh.FuncDecl) {
	r.require(f.Name != nil)
	r.open(kindFunction)
	if f.RsrvWord {
		r.keyword("function")
	}
	r.token(kindName, f.Name.Value)
	if f.Parens {
		startsPattern := kit.IsOneOf(r.ByteAt(r.At-1), "?*+@!=") && r.ByteAt(r.pastContinuations(r.At)) == '(' // f+()
		r.require(!startsPattern)
		r.operator("(")
		r.operator(")")
	} else {
		r.endWord()
	}
	r.skipLines()
	r.statement(f.Body)
	r.close()
}

func (r *reader) enclosed(opener string, list []*sh.Stmt, closer string) {
	r.keyword(opener)
	r.body(list)
	r.closer(closer)
}

func (r *reader) subshell(subshell *sh.Subshell) {
	r.opener(kindOperator, "(")
	r.require(len(subshell.Stmts) > 0)
	r.statements(subshell.Stmts, false)
	r.closer(")")
}

// opener takes the token before some commands. Two parentheses that touch could start arithmetic.
func (r *reader) opener(kind int, text string) {
	r.token(kind, text)
	r.require(text == "`" || !r.Sees("("))
}

func (r *reader) ifClause(first *sh.IfClause) {
	for clause := first; clause != nil; clause = clause.Else {
		if clause.ThenPos.IsValid() {
			r.keyword(choose(clause == first, "if", "elif"))
			r.body(clause.Cond)
		}
		r.keyword(choose(clause.ThenPos.IsValid(), "then", "else"))
		r.body(clause.Then)
	}
	r.closer("fi")
}

func (r *reader) forClause(clause *sh.ForClause) {
	r.keyword(choose(clause.Select, "select", "for"))
	switch loop := clause.Loop.(type) {
	case *sh.CStyleLoop:
		r.skipBlanks()
		r.arithmetic(kindArithmetic, offsetOf(loop.End()))
	case *sh.WordIter:
		r.word(loop.Name)
		if loop.InPos.IsValid() {
			r.skipLines()
			r.keyword("in")
		}
		for _, item := range loop.Items {
			r.word(item)
		}
	}
	if r.comesNext(";") {
		r.token(kindOptional, ";")
	}
	r.skipLines()
	r.enclosed(choose(clause.Braces, "{", "do"), clause.Do, choose(clause.Braces, "}", "done"))
}

func (r *reader) caseClause(clause *sh.CaseClause) {
	r.keyword("case")
	r.word(clause.Word)
	r.skipLines()
	r.keyword("in")
	r.skipLines()
	for i, item := range clause.Items {
		r.caseItem(item, i == len(clause.Items)-1)
		r.skipLines()
	}
	r.closer("esac")
}

func (r *reader) caseItem(item *sh.CaseItem, isLast bool) {
	r.open(kindCaseItem)
	if item.Lparen.IsValid() {
		// Bash 3 needs it inside "$(…)".
		r.token(choose(r.inSubstitution, kindOperator, kindOptional), "(")
	}
	for i, pattern := range item.Patterns {
		r.word(pattern)
		r.operator(choose(i < len(item.Patterns)-1, "|", ")"))
	}
	isEnded := r.statements(item.Stmts, false)
	if item.OpPos.IsValid() {
		r.token(choose(isLast && item.Op == sh.Break, kindOptional, kindOperator), item.Op.String())
	} else {
		r.require(isEnded)
	}
	// Without ";;", the comments before "esac" have been taken.
	r.Tree.Close(r.At)
}

func (r *reader) timeClause(clause *sh.TimeClause) {
	r.keyword("time")
	if clause.PosixFormat {
		r.keyword("-p")
	}
	if clause.Stmt != nil {
		r.statement(clause.Stmt)
	}
}

// test takes the inside of "[[ ]]". A line may end before and after a whole test, but not after a lone word.
func (r *reader) test(expression sh.TestExpr) {
	r.skipLines()
	switch e := expression.(type) {
	case *sh.Word:
		r.word(e)
		return
	case *sh.ParenTest:
		r.operator("(")
		r.test(e.X)
		r.operator(")")
	case *sh.UnaryTest:
		r.testOperator()
		if e.Op == sh.TsNot {
			r.test(e.X)
			return
		}
		r.word(e.X)
	case *sh.BinaryTest:
		if e.Op == sh.AndTest || e.Op == sh.OrTest {
			r.test(e.X)
			r.operator(e.Op.String())
			r.test(e.Y)
			return
		}
		r.word(e.X)
		if e.Op == sh.TsBefore || e.Op == sh.TsAfter {
			r.operator(e.Op.String())
		} else {
			r.testOperator()
		}
		r.word(e.Y)
	}
	r.skipLines()
}

// testOperator takes such as "-f" or "==" as written: the tree has one name for "-h" and "-L".
func (r *reader) testOperator() {
	r.skipBlanks()
	r.take(kindOperator, r.WordEnd(r.Skip(r.At, "-=!~")))
	r.endWord()
}
