package audit

import (
	"context"
	"strings"
)

func init() {
	register(language{
		name:   "kotlin",
		corpus: installedCorpus("kotlin-source"),
		start: func(ctx context.Context, tools Tools) (judge, error) {
			return tools.serveJava(ctx, "KotlinJudge.java", tools.path("conda/kotlin/libexec/kotlin/lib/kotlin-compiler.jar"))
		},
		unformatted: true,
		markers:     []string{"//", "/*", "*/"},
		quotes:      `"'`,
		extras:      []string{"@", "?", "!", "-", "$", "_", "()", "{}", `"""`, "/*\n*/"},
	})
	register(language{
		name:   "scala",
		corpus: installedCorpus("corpus/scala"),
		start: func(ctx context.Context, tools Tools) (judge, error) {
			return tools.serveJava(ctx, "ScalaJudge.java", "/usr/share/java/scala-compiler.jar", "/usr/share/java/scala-reflect.jar", "/usr/share/java/scala-library.jar")
		},
		unformatted: true,
		markers:     []string{"//", "/*", "*/"},
		quotes:      `"'`,
		extras:      []string{"\n\n", "s", "_", "-", ":", "$", "()", "{}", `"""`, "/*\n*/"},
	})
}

// serveJava starts a judge that calls a compiler on the class path.
func (t Tools) serveJava(ctx context.Context, name string, jars ...string) (*server, error) {
	script, err := t.script(name)
	if err != nil {
		return nil, err
	}
	return t.serve(ctx, "java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", strings.Join(append(jars, "/usr/share/java/gson.jar"), ":"), script)
}
