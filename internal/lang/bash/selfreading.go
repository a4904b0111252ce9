//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"path"
	"slices"
	"strings"

	sh "mvdan.cc/sh/v3/syntax"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// A selfReading looks for a script that reads its own text, which makes its comments and layout data.
// It follows the script's path through variables and arguments, in whatever order they are set and used.
type selfReading struct {
	fileName string
	// flows lists where the value of each holder goes. A holder is a variable, or the arguments of a command.
	flows map[string][]string
	// functions holds the arguments of each command that the script defines. Any other may read a file that it is given.
	functions map[string]bool
	// parameters is the holder that "$1" stands for here.
	parameters string
}

func argumentsOf(command string) string { return command + "()" }

const (
	ownPath = "0" // as in $0
	// pathCommands print another path of the file that they are given.
	pathCommands = "readlink realpath basename which type echo printf cygpath"
	// nonReaders do not care about a file's comments: they print its name, test it, or run it as a script.
	nonReaders = pathCommands + " dirname test [ : cd ls stat rm chmod logger getopt expr complete source . sh bash dash"
	// launchers run the command that follows their options.
	launchers = "exec sudo env nohup nice setsid unshare"
	// maxPathCommands bounds the nesting of $(realpath $(which $0)).
	maxPathCommands = 4
)

// readsItself reports whether the script's path may reach a command that reads files.
func readsItself(filePath string, statements []*sh.Stmt) bool {
	s := selfReading{fileName: path.Base(filePath), flows: map[string][]string{}, functions: map[string]bool{}}
	for _, statement := range statements {
		sh.Walk(statement, s.visit)
	}
	for holders := []string{ownPath, "BASH_SOURCE", "BASH_ARGV0"}; len(holders) > 0; holders = holders[1:] {
		holder := holders[0]
		if strings.HasSuffix(holder, argumentsOf("")) && !s.functions[holder] {
			return true
		}
		holders = append(holders, s.flows[holder]...)
		delete(s.flows, holder)
	}
	return false
}

func (s *selfReading) visit(node sh.Node) bool {
	switch n := node.(type) {
	case *sh.FuncDecl:
		if n.Name == nil {
			break
		}
		outer := s.parameters
		s.parameters = argumentsOf(n.Name.Value)
		s.functions[s.parameters] = true
		sh.Walk(n.Body, s.visit)
		s.parameters = outer
		return false
	case *sh.Assign:
		if n.Name != nil && n.Value != nil {
			s.flow(n.Value, n.Name.Value)
		}
	case *sh.WordIter:
		for _, item := range n.Items {
			s.flow(item, n.Name.Value)
		}
	case *sh.Redirect:
		if n.Op == sh.RdrIn || n.Op == sh.RdrInOut {
			s.flow(n.Word, argumentsOf("<"))
		}
	case *sh.CallExpr:
		s.noteCall(n)
	}
	return true
}

func (s *selfReading) noteCall(call *sh.CallExpr) {
	name, arguments := commandOf(call)
	for len(arguments) > 0 && kit.Lists(launchers, name) {
		if next := unquoted(arguments[0].Parts); !strings.HasPrefix(next, "-") && !strings.Contains(next, "=") {
			name = path.Base(next)
		}
		arguments = arguments[1:]
	}
	if name == "set" && slices.ContainsFunc(arguments, echoesInput) {
		s.flows[ownPath] = append(s.flows[ownPath], argumentsOf(name))
	}
	isReadlink := strings.HasSuffix(strings.ToLower(name), "readlink") // greadlink, $READLINK
	if !kit.Lists(nonReaders, name) && !isReadlink {
		for _, argument := range arguments {
			s.flow(argument, argumentsOf(name))
		}
	}
}

// echoesInput finds the option in "set -ev" and "set -o verbose", with which the shell prints each line as it reads it.
func echoesInput(word *sh.Word) bool {
	option := word.Lit()
	isShort := strings.HasPrefix(option, "-") && !strings.HasPrefix(option, "--")
	return option == "verbose" || (isShort && strings.Contains(option, "v"))
}

func (s *selfReading) flow(word *sh.Word, holder string) {
	for _, source := range s.sourcesOf(word.Parts, 0) {
		s.flows[source] = append(s.flows[source], holder)
	}
}

// sourcesOf lists the holders whose value may be the file that a word names, which its end decides.
func (s *selfReading) sourcesOf(parts []sh.WordPart, depth int) (holders []string) {
	if len(parts) == 0 || depth > maxPathCommands {
		return nil
	}
	switch last := parts[len(parts)-1].(type) {
	case *sh.Lit: // ./deploy.sh
		if path.Ext(s.fileName) != "" && path.Base(last.Value) == s.fileName {
			holders = []string{ownPath}
		}
	case *sh.SglQuoted:
		holders = s.sourcesOf([]sh.WordPart{&sh.Lit{Value: last.Value}}, depth)
	case *sh.DblQuoted:
		holders = s.sourcesOf(last.Parts, depth)
	case *sh.ParamExp:
		holders = s.sourcesOfExpansion(last, depth)
	case *sh.CmdSubst:
		if len(last.Stmts) == 0 {
			break
		}
		if name, arguments := commandOf(last.Stmts[len(last.Stmts)-1].Cmd); printsPath(name) {
			for _, argument := range arguments {
				holders = append(holders, s.sourcesOf(argument.Parts, depth+1)...)
			}
		}
	}
	if len(holders) > 0 && strings.Contains(unquoted(parts), " ") { // "usage: $0"
		return nil
	}
	return holders
}

func (s *selfReading) sourcesOfExpansion(e *sh.ParamExp, depth int) (holders []string) {
	if e.Length {
		return nil
	}
	if e.Exp != nil && e.Exp.Word != nil {
		cutsEnd := e.Exp.Op == sh.RemSmallSuffix || e.Exp.Op == sh.RemLargeSuffix
		if cutsEnd && e.Exp.Word.Lit() != "/" { // ${0%/*} and ${0%.sh} are other files.
			return nil
		}
		holders = s.sourcesOf(e.Exp.Word.Parts, depth+1) // ${a:-$0}
	}
	name := nameOf(e)
	if name != ownPath && kit.IsOneOf(name[0], "123456789@*") {
		return append(holders, s.parameters)
	}
	return append(holders, name)
}

// printsPath also goes by the names that scripts give their own versions, such as "resolve_link" and "$READLINK".
func printsPath(command string) bool {
	return kit.Lists(pathCommands, command) || kit.HoldsAny(strings.ToLower(command), "link", "path")
}
