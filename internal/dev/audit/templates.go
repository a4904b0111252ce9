package audit

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/template/parse"
)

func init() {
	jinjaExtras := []string{"{{", "}}", "{%", "%}", "-", "+", "{{-", "-}}", "-%}", "{% raw %}", "{% endraw %}", "{#- a #}", "{# a -#}", "{# a #}\n", ".", "|", "[", "]", "~"}
	register(language{
		name:        "helm",
		takesFrom:   []string{"yaml", ""},
		corpus:      installedCorpus("corpus/helm"),
		start:       func(context.Context, Tools) (judge, error) { return helmJudge{}, nil },
		unformatted: true,
		markers:     []string{"/*", "*/", "#"},
		quotes:      "\"'`",
		extras:      []string{"{{", "}}", "-", "- ", " -", "{{- /* a */}}", "{{/* a */ -}}", "{{/* a */}}", "\n{{- /* a */}}", ".", "$", "|", "=", ":="},
	})
	register(language{
		name:      "jinja",
		takesFrom: []string{"yaml"},
		corpus:    installedCorpus("corpus/ansible"),
		start: func(ctx context.Context, tools Tools) (judge, error) {
			return tools.serveScript(ctx, "python3-debian", "jinja_judge.py", "jinja")
		},
		unformatted: true,
		markers:     []string{"{#", "#}", "#"},
		quotes:      `"'`,
		extras:      jinjaExtras,
	})
	register(language{
		name:      "ansible",
		takesFrom: []string{"yaml"},
		corpus:    installedCorpus("corpus/ansible"),
		start:     startAnsibleJudge,
		markers:   []string{"#"},
		quotes:    `"'`,
		extras:    append([]string{"- ", ": ", ">", "!unsafe ", `\`}, jinjaExtras...),
	})
}

func startAnsibleJudge(ctx context.Context, tools Tools) (judge, error) {
	python, err := tools.serveScript(ctx, "python3-debian", "jinja_judge.py", "ansible")
	if err != nil {
		return nil, err
	}
	prettier, err := tools.serveScript(ctx, "node", "data_judge.mjs")
	if err != nil {
		return nil, errors.Join(err, python.close())
	}
	return dataJudge{python: python, node: prettier}, nil
}

// helmJudge is text/template/parse, which Helm uses.
type helmJudge struct{}

func (helmJudge) close() error { return nil }

func (helmJudge) read(_ context.Context, file, text string) (program, error) {
	const rootName = "the file"
	root, trees := parse.New(rootName), map[string]*parse.Tree{}
	root.Mode = parse.SkipFuncCheck
	if _, err := root.Parse(text, "", "", trees); err != nil {
		return program{}, nil
	}
	// Helm renders no file whose name starts with "_".
	if strings.HasPrefix(path.Base(file), "_") && parse.IsEmptyTree(root.Root) {
		delete(trees, rootName)
	}
	var form strings.Builder
	for _, name := range slices.Sorted(maps.Keys(trees)) {
		requoteStrings(trees[name].Root)
		form.WriteString(strconv.Quote(name) + strconv.Quote(trees[name].Root.String()))
	}
	return program{true, form.String()}, nil
}

// requoteStrings makes a tree print the value of each string, and not its spelling.
func requoteStrings(node parse.Node) {
	var children []parse.Node
	switch n := node.(type) {
	case *parse.StringNode:
		n.Quoted = strconv.Quote(n.Text)
	case *parse.ListNode:
		if n != nil {
			children = n.Nodes
		}
	case *parse.PipeNode:
		for i := 0; n != nil && i < len(n.Cmds); i++ {
			children = append(children, n.Cmds[i].Args...)
		}
	case *parse.ActionNode:
		children = []parse.Node{n.Pipe}
	case *parse.TemplateNode:
		children = []parse.Node{n.Pipe}
	case *parse.ChainNode:
		children = []parse.Node{n.Node}
	case *parse.IfNode:
		children = []parse.Node{n.Pipe, n.List, n.ElseList}
	case *parse.RangeNode:
		children = []parse.Node{n.Pipe, n.List, n.ElseList}
	case *parse.WithNode:
		children = []parse.Node{n.Pipe, n.List, n.ElseList}
	}
	for _, child := range children {
		requoteStrings(child)
	}
}
