package audit

import (
	"context"
	"errors"
)

func init() {
	register(language{
		name:    "json",
		corpus:  namedBy("npm", "root", "--global"),
		start:   dataJudges("json"),
		markers: []string{"//", "/*", "*/"},
		quotes:  `"'`,
		extras:  []string{"-", "0", ".", "e", `\`, `\u0041`, "[]", "\f", "\u00a0"},
	})
	register(language{
		name:    "yaml",
		corpus:  namedBy("go", "env", "GOMODCACHE"),
		start:   dataJudges("yaml"),
		markers: []string{"#"},
		quotes:  `"'`,
		extras:  []string{"- ", "-", ": ", ":", "? ", "|", ">", "+", "|2", "&a ", "!t ", "[", "]", "{", "}", `\`, "\\\n", "---\n", "...\n", "\t"},
	})
	register(language{
		name:        "toml",
		corpus:      func(context.Context, Tools) ([]string, error) { return []string{"/usr/share/cargo/registry"}, nil },
		start:       func(ctx context.Context, tools Tools) (judge, error) { return servePythonData(ctx, tools, "toml") },
		unformatted: true,
		markers:     []string{"#"},
		quotes:      `"'`,
		extras:      []string{".", "_", "0", "=", "[", "]", `\`, `""`, "''", "\r"},
	})
}

// Debian's Python is the one that has PyYAML.
func servePythonData(ctx context.Context, tools Tools, name string) (*server, error) {
	return tools.serveScript(ctx, "python3-debian", "data_judge.py", name)
}

// A dataJudge is Python's reader and prettier. For YAML it also asks the yaml
// package, since PyYAML knows only version 1.1.
type dataJudge struct {
	python, node *server
	asksBoth     bool
}

func dataJudges(name string) func(context.Context, Tools) (judge, error) {
	return func(ctx context.Context, tools Tools) (judge, error) {
		python, err := servePythonData(ctx, tools, name)
		if err != nil {
			return nil, err
		}
		node, err := tools.serveScript(ctx, "node", "data_judge.mjs")
		if err != nil {
			return nil, errors.Join(err, python.close())
		}
		return dataJudge{python, node, name == "yaml"}, nil
	}
}

func (j dataJudge) read(ctx context.Context, path, text string) (program, error) {
	first, err := j.python.read(ctx, path, text)
	if err != nil || !first.valid || !j.asksBoth {
		return first, err
	}
	second, err := j.node.read(ctx, path, text)
	if !second.valid {
		return second, err
	}
	return program{true, first.form + second.form}, err
}

func (j dataJudge) format(_ context.Context, path, text string, width int) (string, error) {
	answer, err := j.node.call(request{path, text, width})
	return answer.Text, err
}

func (j dataJudge) close() error { return errors.Join(j.python.close(), j.node.close()) }
