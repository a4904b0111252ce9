package xml

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Words: []string{
			"<!--#", "<![endif]", "<!--[if", // .NET's templates, and mail for Outlook
			"x-version-", "x-release-please", "published-with-gradle-metadata", // release tools, and Gradle in a POM
			"@hide", "@deprecated", "@removed", "@SystemApi", "@TestApi", // aapt2 copies these to the class R.
			"CHAR LIMIT", "CHAR_LIMIT", "$NON-NLS", "NOSONAR", "${", "{{",
		},
		IsRead: isSuppression,
		IsCode: isMarkup,
	}
}

// isSuppression finds IntelliJ's "<!--suppress UnusedProperty -->".
func isSuppression(line directive.Line) bool {
	first, rest := directive.CutWord(line.Body)
	return line.Mark == "<!--" && first == "suppress" && rest != "" && rest[:1] != strings.ToLower(rest[:1])
}

// isMarkup finds a tag or an attribute that was commented out.
func isMarkup(line directive.Line) bool {
	if tag, isTag := strings.CutPrefix(line.Body, "<"); isTag {
		return nameAt(strings.TrimPrefix(tag, "/"), 0) != ""
	}
	name := nameAt(line.Body, 0)
	isInsideComment := line.Mark == ""
	return isInsideComment && name != "" && strings.HasPrefix(line.Body[len(name):], `="`) // android:text="a"
}
