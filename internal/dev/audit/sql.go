package audit

import "context"

func init() {
	register(language{
		name:   "sql",
		corpus: installedCorpus("corpus/postgresql-15"),
		start: func(ctx context.Context, tools Tools) (judge, error) {
			return tools.serveScript(ctx, "python3-debian", "sql_judge.py")
		},
		unformatted: true,
		markers:     []string{"--", "/*", "*/"},
		quotes:      `"'`,
		extras:      []string{"-", "*", "!", "=", ">", ".", ":", "$", "$$", "E", "U&", "''", "\n''", `\`},
	})
}
