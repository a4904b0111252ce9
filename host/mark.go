package host

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"
)

// A mark is the hidden first line of each comment that is posted, by which a later run knows it.
// No other line is read as one, so the text that follows cannot forge it.
type mark struct {
	isSummary bool
	// words is a digest of the text.
	words string
	// The lines are those of path at commit, which is the diff's old side if isOld. They are 0 for a whole file.
	isOld        bool
	commit, path string
	start, end   int
}

// A markForm hides a line of Markdown.
type markForm struct{ opening, closing string }

var (
	htmlComment = markForm{"<!-- siftdiff ", " -->"}
	unusedLink  = markForm{"[//]: # (siftdiff ", ")"} // for a host that prints HTML as text
)

// digest is the same for texts that differ only in white space.
func digest(text string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(text), " ")))
	return fmt.Sprintf("%x", sum[:10])
}

func (m mark) String() string {
	if m.isSummary {
		return "summary " + m.words
	}
	side := "new"
	if m.isOld {
		side = "old"
	}
	return fmt.Sprintf("%s %s %d-%d %s:%s", side, m.words, m.start, m.end, url.QueryEscape(m.commit), url.QueryEscape(m.path))
}

// repeats reports whether two marks have the same words on lines that meet.
func (m mark) repeats(other mark) bool {
	linesMeet := m.start <= other.end && other.start <= m.end
	return m.isLike(other) && m.commit == other.commit && m.path == other.path && linesMeet
}

// isLike leaves the place aside.
func (m mark) isLike(other mark) bool {
	return m.words == other.words && m.isSummary == other.isSummary && m.isOld == other.isOld
}

func (p *place) markLine(m mark) string {
	form := htmlComment
	if p.host.EscapesHTML {
		form = unusedLink
	}
	return form.opening + m.String() + " " + p.seal(m) + form.closing
}

// seal shows that a mark was written with this token on this pull request, and tells nothing of the token.
func (p *place) seal(m mark) string {
	mac := hmac.New(sha256.New, []byte(p.Token))
	fmt.Fprintln(mac, "siftdiff mark", strings.ToLower(p.project), p.number, m)
	return fmt.Sprintf("%x", mac.Sum(nil)[:8])
}

// readMark reads the first line of a comment.
func readMark(text string) (m mark, seal string, found bool) {
	line, _, _ := strings.Cut(text, "\n")
	for _, form := range []markForm{htmlComment, unusedLink} {
		inner, opens := strings.CutPrefix(strings.TrimSpace(line), form.opening)
		if inner, closes := strings.CutSuffix(inner, form.closing); opens && closes {
			return parseMark(strings.Fields(inner))
		}
	}
	return mark{}, "", false
}

func parseMark(fields []string) (m mark, seal string, found bool) {
	if len(fields) == 3 && fields[0] == "summary" {
		return mark{isSummary: true, words: fields[1]}, fields[2], true
	}
	if len(fields) != 5 {
		return mark{}, "", false
	}
	m = mark{isOld: fields[0] == "old", words: fields[1]}
	commit, path, _ := strings.Cut(fields[3], ":")
	_, linesErr := fmt.Sscanf(fields[2], "%d-%d", &m.start, &m.end)
	var commitErr, pathErr error
	m.commit, commitErr = url.QueryUnescape(commit)
	m.path, pathErr = url.QueryUnescape(path)
	return m, fields[4], linesErr == nil && commitErr == nil && pathErr == nil
}
