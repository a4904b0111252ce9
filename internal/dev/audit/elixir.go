package audit

import "context"

func init() {
	register(language{
		name:   "elixir",
		corpus: installedCorpus("corpus/elixir-lang"),
		start: func(ctx context.Context, tools Tools) (judge, error) {
			s, err := tools.serveScript(ctx, "elixir", "elixir_judge.exs")
			return s.alsoFormatting(), err
		},
		markers: []string{"#"},
		quotes:  `"'`,
		extras:  []string{"&", "-", "?", "!", ":", "_", "@", "()", "not ", "\\\n"},
	})
}
