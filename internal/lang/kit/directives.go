package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// HeaderDirectives picks the comments that a tool reads only at the top of a
// file, where isHeader holds. The rest of their group is judged line by line.
func HeaderDirectives(language *syntax.Language, isHeader func(syntax.Raw) bool) func(syntax.Group) ([]syntax.Extent, bool) {
	return func(group syntax.Group) (code []syntax.Extent, decided bool) {
		if !isHeader(group.Comments[0]) {
			return nil, false
		}
		for _, comment := range group.Comments {
			if isHeader(comment) || language.IsDirectiveLine(comment.Text()) {
				code = append(code, syntax.Extent{Start: comment.Start(), End: comment.End()})
			}
		}
		return code, true
	}
}

// SaysFallThrough knows the remark that compilers and linters want between two cases.
func SaysFallThrough(comment string) bool {
	lower := strings.ToLower(comment)
	return strings.Contains(lower, "fall") && strings.Contains(lower, "thr")
}

// DirectiveLines picks the lines that a tool reads out of comments that are mostly
// for people, so that the prose around them is free. Code samples are prose, and so
// is a line that starts with a tag for which isProseTag holds.
func DirectiveLines(language *syntax.Language, group syntax.Group, isProseTag func(tag string) bool) (code []syntax.Extent, decided bool) {
	const modeMark = "-*-" // Emacs reads what lies between two of them.
	var inSample, inTag bool
	for _, comment := range group.Comments {
		lineEnd := comment.Start()
		for line := range strings.Lines(comment.Text()) {
			start := lineEnd + len(line) - len(strings.TrimLeft(line, " \t"))
			lineEnd += len(line)
			line = strings.TrimSpace(line)
			body := strings.TrimLeft(line, "/*!< \t")
			tag, isTag := strings.CutPrefix(body, "@")

			inSample = inSample || opensSample(line, body)
			isProse := inSample || startsWithAttribute(body) || (isTag && isProseTag(tag))
			inSample = inSample && !closesSample(line)
			isReadEvenInProse := HoldsAny(line, "NOLINT", "@generated", "NOSONAR", "NOPMD") ||
				(inSample && strings.HasPrefix(body, "@deprecated"))
			switch shape := language.ShapeOf(directive.Split(line)); {
			case isReadEvenInProse, shape == directive.Block:
				return nil, false
			case isProse || shape == directive.None:
				// A tag's value may go on below it, up to the next tag or empty line.
				inTag = inTag && !isTag && body != ""
				if !inTag {
					continue
				}
			case !group.Comments[0].StartsLine() || mayGovernLine(line):
				return nil, false // Its place counts.
			case strings.Count(line, modeMark) > 1:
				first, last := strings.Index(line, modeMark), strings.LastIndex(line, modeMark)
				start, line = start+first, line[first:last]
			default:
				inTag = isTag && !strings.HasPrefix(tag, "deprecated") // whose value is prose
			}
			code = append(code, syntax.Extent{Start: start, End: start + len(line)})
		}
	}
	return code, true
}

func opensSample(line, body string) bool {
	return HoldsAny(line, "<pre", "<code>", "{@snippet", "<example>", `\code`) || strings.HasPrefix(body, "@code")
}

func closesSample(line string) bool {
	return HoldsAny(line, "</pre>", "</code>", "</example>", "endcode", "*/")
}

// startsWithAttribute finds the rest of a wrapped HTML tag, such as href="a">, which looks like a setting.
func startsWithAttribute(body string) bool {
	name, _, _ := strings.Cut(body, `="`)
	return Lists("href cref name id class style scope src alt", name)
}

// mayGovernLine finds a directive such as "cppcheck-suppress nullPointer", which applies to the line below.
func mayGovernLine(line string) bool {
	return HoldsAny(strings.ToLower(line), "next", "suppress", "coverity", "inspection", "semgrep")
}

// IsAnnotationLine finds an annotation or a decorator that was commented out: "// @Override", "# @app.get("/")".
func IsAnnotationLine(line directive.Line) bool {
	text, isTag := strings.CutPrefix(line.Body, "@")
	name := directive.Name(text)
	hasArguments := strings.HasPrefix(text[len(name):], "(")
	isTypeName := name != "" && name[:1] != strings.ToLower(name[:1]) && name != strings.ToUpper(name)
	isAlone := name == text && (isTypeName || strings.Contains(name, "."))
	return isTag && line.IsPlain() && name != "" && (hasArguments || isAlone)
}
