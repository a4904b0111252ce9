//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"errors"
	"strings"
	"sync"

	sh "mvdan.cc/sh/v3/syntax"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

func readScript(path, source string, tree *syntax.Sketch) (err error) {
	r := reader{Reading: kit.Reading{Source: source, Tree: tree}, isBash: isSurelyBash(path, source)}
	defer endRefusal(&err)
	statements, hasPayload := r.parse()
	facts := r.survey(path, statements)
	if facts.distrust != "" {
		return fallback.New(model.FallbackUnsafeText, facts.distrust)
	}
	r.linesCountFrom = sync.OnceValue(func() int { return r.firstSyntaxChange(path, facts) })
	r.program(statements, hasPayload)
	return nil
}

// parse stops where the shell does. What follows is a payload, which need not be shell.
func (r *reader) parse() (statements []*sh.Stmt, hasPayload bool) {
	hasLeft := false
	for statement, err := range sh.NewParser().StmtsSeq(r.metered(r.Source)) {
		if err != nil {
			r.refuseUnparsed(err)
		}
		statements = append(statements, statement)
		if hasLeft = hasLeft || leavesScript(statement); !hasLeft {
			continue
		}
		// The shell still reads the rest of the line: "exit; a".
		end := r.Skip(offsetOf(statement.End()), " \t")
		if r.ByteAt(end) == '\n' || r.ByteAt(end) == '#' {
			return statements, true
		}
	}
	return statements, false
}

// leavesScript finds "exit" and "exec program".
func leavesScript(statement *sh.Stmt) bool {
	name, arguments := commandOf(statement.Cmd)
	return !statement.Background && (name == "exit" || (name == "exec" && len(arguments) > 0))
}

func (r *reader) refuseUnparsed(err error) {
	offset := 0
	if fault, isFault := errors.AsType[sh.ParseError](err); isFault {
		if strings.HasPrefix(fault.Text, "nesting is deeper") {
			panic(refusal{fallback.New(model.FallbackTooDeep, kit.TooDeepText)})
		}
		offset = offsetOf(fault.Pos)
	} else if foreign, isForeign := errors.AsType[sh.LangError](err); isForeign {
		offset = offsetOf(foreign.Pos)
	}
	panic(refusal{r.Problem(syntax.CouldNotParse, offset)})
}

func offsetOf(position sh.Pos) int { return int(position.Offset()) }

// A refusal is a panic that leaves the reader's recursion.
type refusal struct{ why error }

// endRefusal, when deferred, turns a refusal into the function's error.
func endRefusal(err *error) {
	switch cause := recover().(type) {
	case nil:
	case refusal:
		*err = cause.why
	default:
		panic(cause)
	}
}

// stepsPerByte is what mvdan.cc/sh takes for a dense script.
const stepsPerByte = 50

// A meteredText charges for what the parser reads, a kilobyte at a time, which lets the caller stop it.
type meteredText struct {
	text *strings.Reader
	tree *syntax.Sketch
}

func (r *reader) metered(text string) meteredText {
	return meteredText{strings.NewReader(text), r.Tree}
}

func (m meteredText) Read(buffer []byte) (int, error) {
	length, err := m.text.Read(buffer)
	m.tree.Spend(length * stepsPerByte)
	return length, err
}
