package audit

import "context"

func init() {
	register(language{
		name:   "groovy",
		corpus: installedCorpus("corpus/gradle", "corpus/groovy"),
		start: func(ctx context.Context, tools Tools) (judge, error) {
			return tools.serveJava(ctx, "GroovyJudge.java", tools.path("conda/groovy/libexec/groovy/lib/groovy-4.0.28.jar"))
		},
		unformatted: true,
		markers:     []string{"//", "/*", "*/"},
		quotes:      `"'`,
		extras:      []string{"$", "/", "-", "?", ":", ".", "@", "()", "{}", `"""`, "'''", "\\\n", "/*\n*/"},
	})
}
