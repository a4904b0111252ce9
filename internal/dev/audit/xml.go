package audit

import (
	"context"
	"strings"
)

func init() {
	register(language{
		name:   "xml",
		corpus: installedCorpus("corpus/maven", "corpus/android-platform-frameworks-data-binding", "corpus/libplist"),
		start: func(ctx context.Context, tools Tools) (judge, error) {
			s, err := tools.serveScript(ctx, "python3-debian", "xml_judge.py")
			return formatting{s, formatFunc(tools.formatXML)}, err
		},
		markers: []string{"<!--", "-->"},
		quotes:  `"'`,
		extras:  []string{"<!-- c -->", "/", "<", ">", "&", "&#32;", "&#10;", "<![CDATA[", "]]>", "<![CDATA[]]>", "<b/>", ` xml:space="preserve"`, "\t"},
	})
}

// formatXML runs xmllint, which has no width, so that picks the indent. It always writes a declaration, so the text keeps its own.
func (t Tools) formatXML(ctx context.Context, _, text string, width int) (string, error) {
	indent := "XMLLINT_INDENT=" + strings.Repeat(" ", 1+width/50)
	formatted, ok, err := t.filter(ctx, text, "env", indent, "xmllint", "--nonet", "--format", "--encode", "UTF-8", "-")
	if !ok {
		return "", err
	}
	_, formatted, _ = strings.Cut(formatted, "\n")
	if start, _, _ := strings.Cut(text, "?>"); strings.HasPrefix(strings.TrimPrefix(start, "\ufeff"), "<?xml ") {
		formatted = start + "?>\n" + formatted
	}
	return formatted, nil
}
