package audit

import "context"

func init() {
	register(language{
		name:   "ruby",
		corpus: namedBy("ruby", "-e", "puts RbConfig::CONFIG['rubylibdir']"),
		start: func(ctx context.Context, tools Tools) (judge, error) {
			return tools.serveScript(ctx, "ruby", "ruby_judge.rb")
		},
		unformatted: true,
		markers:     []string{"#", "=begin", "=end"},
		quotes:      `"'`,
		extras:      []string{"*", "&", "?", ":", "-", "\\", "()", " \\\n", " then", " do", "\n__END__\n"},
	})
}
