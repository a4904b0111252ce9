package audit

import "context"

func init() {
	register(language{
		name:   "java",
		corpus: func(_ context.Context, tools Tools) ([]string, error) { return []string{tools.path("jdk-source")}, nil },
		start: func(ctx context.Context, tools Tools) (judge, error) {
			s, err := tools.serveJava(ctx, "JavaJudge.java")
			return formatting{s, clangFormat(tools)}, err
		},
		markers: []string{"//", "/*", "*/"},
		quotes:  `"'`,
		extras:  []string{`\u000a`, `\u`, `"""`, "_", "L", "-", "+", ">", "()", "static "},
	})
}
