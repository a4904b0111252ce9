package audit

import (
	"context"
	"strings"
)

func init() {
	register(language{
		name:   "notebook",
		corpus: installedCorpus("corpus/python3-nbclient", "corpus/python-nbsphinx-doc"),
		start: func(ctx context.Context, tools Tools) (judge, error) {
			s, err := tools.serveScript(ctx, "python3-debian", "notebook_judge.py")
			return s.alsoFormatting(), err
		},
		markers: []string{"#"},
		quotes:  `'`,
		// The mutants are made in the JSON, so a cell's line breaks and quotes are escapes.
		extras: []string{`\n`, `\n`, `\n    `, `\n",` + "\n" + `    "`, `",` + "\n" + `    "`, `\"`, `\\`, `\t`, "%", "%%time ", "!", "?", ";"},
		// Jupyter indents the strings of a source by four spaces.
		isFiller: func(line string) bool { return !strings.HasPrefix(line, `    "`) },
	})
}
