//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"slices"
	"strings"

	sh "mvdan.cc/sh/v3/syntax"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// facts is what a script's commands tell of how its text is read.
type facts struct {
	// syntaxChangesAt is the offset of the first command that may define an alias or set an option of the parser.
	syntaxChangesAt int
	// syntaxChanges counts all such commands.
	syntaxChanges int
	// distrust says why the tree does not stand for the script, if it does not.
	distrust string
}

func (r *reader) survey(path string, statements []*sh.Stmt) facts {
	found := facts{syntaxChangesAt: len(r.Source)}
	for _, statement := range statements {
		sh.Walk(statement, func(node sh.Node) bool {
			name, arguments := commandOf(node)
			if changesSyntax(name, arguments) {
				found.syntaxChangesAt = min(found.syntaxChangesAt, offsetOf(node.Pos()))
				found.syntaxChanges++
			}
			if name == "alias" && slices.ContainsFunc(arguments, r.definesSyntax) {
				found.distrust = "an alias changes the syntax of the script"
			}
			return true
		})
	}
	if readsItself(path, statements) {
		found.distrust = "the script reads its own text"
	}
	return found
}

// firstSyntaxChange is the offset from which the syntax may have changed. If the source is
// an excerpt that lacks such a command, that is where it first departs from its file.
func (r *reader) firstSyntaxChange(path string, own facts) int {
	whole := reader{Reading: kit.Reading{Source: r.Tree.Whole(), Tree: r.Tree}}
	if whole.Source == r.Source {
		return own.syntaxChangesAt
	}
	statements, _ := whole.parse()
	if whole.survey(path, statements).syntaxChanges == own.syntaxChanges {
		return own.syntaxChangesAt
	}
	same := 0
	for same < own.syntaxChangesAt && r.Source[same] == whole.ByteAt(same) {
		same++
	}
	return same
}

// commandOf names the command that a node calls, without its directory, or "command" before it.
func commandOf(node sh.Node) (name string, arguments []*sh.Word) {
	call, isCall := node.(*sh.CallExpr)
	if !isCall {
		return "", nil
	}
	for i, word := range call.Args {
		name = unquoted(word.Parts)
		if i > 0 && name == "-v" { // command -v
			name = "which"
		}
		if !kit.Lists("command builtin -p --", name) {
			return name[strings.LastIndexByte(name, '/')+1:], call.Args[i+1:]
		}
	}
	return "", nil
}

// unquoted is a word's value, as far as the script shows it. An expansion stays in short, as "$name" or "$_".
func unquoted(parts []sh.WordPart) string {
	var value strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *sh.Lit:
			for i := 0; i < len(part.Value); i++ {
				if part.Value[i] == '\\' && i+1 < len(part.Value) {
					i++
				}
				value.WriteByte(part.Value[i])
			}
		case *sh.SglQuoted:
			value.WriteString(part.Value)
		case *sh.DblQuoted:
			value.WriteString(unquoted(part.Parts))
		case *sh.ParamExp:
			value.WriteString("$" + nameOf(part))
		default:
			value.WriteString("$_")
		}
	}
	return value.String()
}

func nameOf(expansion *sh.ParamExp) string {
	if expansion.Param == nil || expansion.Param.Value == "" {
		return "_"
	}
	return expansion.Param.Value
}

func changesSyntax(name string, arguments []*sh.Word) bool {
	switch name {
	case "alias", "unalias", "shopt", "source", ".", "eval":
		return true
	case "set":
		return slices.ContainsFunc(arguments, func(word *sh.Word) bool { return kit.Lists("posix history histexpand -H", unquoted(word.Parts)) })
	}
	return false
}

// definesSyntax finds an alias that is not whole commands, such as c='#', begin='{' or skip='cat <<END'.
func (r *reader) definesSyntax(definition *sh.Word) bool {
	_, value, _ := strings.Cut(unquoted(definition.Parts), "=")
	if strings.TrimSpace(value) == "" {
		return false
	}
	_, err := sh.NewParser().Parse(r.metered("{ "+value+"; }"), "")
	return err != nil || strings.Contains(strings.ReplaceAll(value, "<<<", ""), "<<")
}
