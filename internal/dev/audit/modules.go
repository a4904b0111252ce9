package audit

import "context"

// The judges of these languages are in internal/dev/judges.
func init() {
	for _, l := range []language{
		{
			name:    "dockerfile",
			corpus:  installedCorpus("corpus/grpc"),
			markers: []string{"#"},
			quotes:  `"'`,
			extras:  []string{`\`, " \\\n", "\\\n\n", "$", "=", "[", "]", "`", "&", "<<EOF"},
		},
		{
			name:    "hcl",
			corpus:  installedCorpus("corpus/golang-github-hashicorp-hcl-v2", "corpus/golang-github-hashicorp-terraform-json"),
			markers: []string{"#", "//", "/*", "*/"},
			quotes:  `"`,
			extras:  []string{"-", "!", ".", ":", "=", "$", "~", "...", "[]", ".0", " + 1", " ? 1 : 2", "/*\n*/"},
		},
		{
			name:    "protobuf",
			corpus:  installedCorpus("corpus/grpc"),
			markers: []string{"//", "/*", "*/"},
			quotes:  `"'`,
			extras:  []string{".", "-", "0", ":", `\`, `""`, "{}"},
		},
	} {
		l.unformatted = true
		l.start = func(ctx context.Context, tools Tools) (judge, error) {
			return tools.serve(ctx, "siftdiff-judges", l.name)
		}
		register(l)
	}
}
