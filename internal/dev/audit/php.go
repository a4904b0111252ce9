package audit

import "context"

func init() {
	register(language{
		name:   "php",
		corpus: func(context.Context, Tools) ([]string, error) { return []string{"/usr/share/php"}, nil },
		start: func(ctx context.Context, tools Tools) (judge, error) {
			return tools.serveScript(ctx, "php", "php_judge.php")
		},
		unformatted: true,
		markers:     []string{"//", "/*", "*/", "#", "?>", "<?php"},
		quotes:      `"'`,
		extras:      []string{"$", "&", "?", ".", "\\", "()", "b", "[", "@"},
	})
}
