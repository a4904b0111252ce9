package audit

import "context"

func init() {
	register(language{
		name:   "python",
		corpus: namedBy("python3", "-c", "import sysconfig; print(sysconfig.get_path('stdlib'))"),
		start: func(ctx context.Context, tools Tools) (judge, error) {
			s, err := tools.serveScript(ctx, "python3", "python_judge.py")
			return s.alsoFormatting(), err
		},
		markers: []string{"#"},
		quotes:  `"'`,
		extras:  []string{"r", "f", "b", "u", "*", "=", ":", "\\", "()", " \\\n"},
	})
}
