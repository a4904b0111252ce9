package audit

import (
	"context"
	"strings"
)

func init() {
	register(language{
		name: "ruby",
		corpus: func(ctx context.Context, tools Tools) ([]string, error) {
			dir, err := tools.output(ctx, "", "ruby", "-e", "puts RbConfig::CONFIG['rubylibdir']")
			return []string{strings.TrimSpace(dir)}, err
		},
		start: func(ctx context.Context, tools Tools) (judge, error) {
			return tools.serveScript(ctx, "ruby", "ruby_judge.rb")
		},
		markers: []string{"#", "=begin", "=end"},
		quotes:  `"'`,
		extras:  []string{"*", "&", "?", ":", "-", "\\", "()", " \\\n", " then", " do", "\n__END__\n"},
	})
}
