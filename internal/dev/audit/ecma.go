package audit

import "context"

func init() {
	for name, packages := range map[string][]string{
		"javascript": {"postcss/lib", "css-tree/lib", "codemirror/addon", "codemirror/mode"},
		"typescript": {"rxjs/src", "@tanstack/react-router/src"},
		"tsx":        {"@tanstack/react-router/src"},
	} {
		register(language{
			name:    name,
			corpus:  nodeCorpus(packages...),
			start:   nodeJudge("ecma_judge.mjs"),
			markers: []string{"//", "/*", "*/"},
			quotes:  "\"'`",
			extras:  []string{"()", "!", "?", "|", "&", "<", "/", "*", "=", "{}", `{" "}`, "async ", "new ", "get ", "\\", "\n;"},
		})
	}
}

// nodeCorpus is the code in directories of installed npm packages.
func nodeCorpus(dirs ...string) func(context.Context, Tools) ([]string, error) {
	return func(_ context.Context, tools Tools) (paths []string, err error) {
		for _, dir := range dirs {
			paths = append(paths, tools.path("node_modules", dir))
		}
		return paths, nil
	}
}

// nodeJudge starts a script that also formats. It may import the loop that answers, and the canonical forms of JavaScript and CSS.
func nodeJudge(script string) func(context.Context, Tools) (judge, error) {
	return func(ctx context.Context, tools Tools) (judge, error) {
		for _, module := range []string{"serve.mjs", "ecma_form.mjs", "css_form.mjs"} {
			if _, err := tools.script(module); err != nil {
				return nil, err
			}
		}
		s, err := tools.serveScript(ctx, "node", script)
		return s.alsoFormatting(), err
	}
}
