package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// DirectiveLines picks the lines that a tool reads out of comments that are mostly
// for people, so that the prose around them is free. Code samples are prose, and so
// is a line that starts with a tag for which isProseTag holds.
func DirectiveLines(language *syntax.Language, group syntax.Group, isProseTag func(tag string) bool) (code []syntax.Extent, decided bool) {
	var inSample, inTag bool
	for _, comment := range group.Comments {
		end := comment.Start()
		for line := range strings.Lines(comment.Text()) {
			start := end + len(line) - len(strings.TrimLeft(line, " \t"))
			end += len(line)
			line = strings.TrimSpace(line)
			body := strings.TrimLeft(line, "/*!< \t")
			tag, isTag := strings.CutPrefix(body, "@")
			inSample = inSample || HoldsAny(line, "<pre", "<code>", "{@snippet", "<example>", `\code`) || isTag && strings.HasPrefix(tag, "code")
			attribute, _, _ := strings.Cut(body, `="`)
			isProse := inSample || Lists("href cref name id class style scope src alt", attribute) || isTag && isProseTag(tag)
			inSample = inSample && !HoldsAny(line, "</pre>", "</code>", "</example>", "endcode", "*/")
			switch {
			case HoldsAny(line, "NOLINT", "@generated", "NOSONAR", "NOPMD") || inSample && strings.HasPrefix(body, "@deprecated"):
				return nil, false
			case isProse || !language.IsDirectiveLine(line):
				// A tag's value may go on below it.
				if inTag = inTag && !isTag && body != ""; !inTag {
					continue
				}
			case !group.Comments[0].StartsLine() || HoldsAny(strings.ToLower(line), "next", "suppress", "coverity", "inspection", "semgrep"):
				return nil, false // It governs a line, so its place counts.
			case strings.Count(line, "-*-") > 1:
				start, line = start+strings.Index(line, "-*-"), line[strings.Index(line, "-*-"):strings.LastIndex(line, "-*-")]
			default:
				inTag = isTag && !strings.HasPrefix(tag, "deprecated")
			}
			code = append(code, syntax.Extent{Start: start, End: start + len(line)})
		}
	}
	return code, true
}

// SaysFallThrough knows the remark that compilers and linters want between two cases.
func SaysFallThrough(comment string) bool {
	lower := strings.ToLower(comment)
	return strings.Contains(lower, "fall") && strings.Contains(lower, "thr")
}
