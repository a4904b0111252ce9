package audit

import "context"

func init() {
	register(language{
		name:   "csharp",
		corpus: installedCorpus("corpus/keepass2"),
		start: func(ctx context.Context, tools Tools) (judge, error) {
			return tools.serve(ctx, tools.path("conda/dotnet/lib/dotnet/dotnet"), tools.path("csharp/judge.dll"))
		},
		unformatted: true,
		markers:     []string{"///", "//", "/*", "*/"},
		quotes:      `"'`,
		extras:      []string{"@", "$", "?", "!", "-", ">", "_", "#", "L", "()", `"""`},
	})
}
