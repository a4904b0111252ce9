package audit

import (
	"context"
	"strings"
)

func init() {
	register(language{
		name: "python",
		corpus: func(ctx context.Context, tools Tools) ([]string, error) {
			dir, err := tools.output(ctx, "", "python3", "-c", "import sysconfig; print(sysconfig.get_path('stdlib'))")
			return []string{strings.TrimSpace(dir)}, err
		},
		start: func(ctx context.Context, tools Tools) (judge, error) {
			s, err := tools.serveScript(ctx, "python3", "python_judge.py")
			return s.alsoFormatting(), err
		},
		markers: []string{"#"},
		quotes:  `"'`,
		extras:  []string{"r", "f", "b", "u", "*", "=", ":", "\\", "()", " \\\n"},
	})
}
