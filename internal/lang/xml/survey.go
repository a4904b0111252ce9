package xml

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A content says what lies directly in an element. It decides what white space means
// there, so it must be known at the start tag.
type content struct{ hasText, hasBlank, hasChildren bool }

// survey checks that the elements nest, and finds the vocabulary and the content of each element.
func (r *reader) survey() error {
	type openTag struct {
		name  string
		index int // in r.contents
	}
	var open []openTag
	for at := 0; at < len(r.Source); {
		p := pieceAt(r.Source, at)
		written := r.Source[p.start:p.end]
		isOutside := len(open) == 0
		parent := &content{}
		if !isOutside {
			parent = &r.contents[open[len(open)-1].index]
		}
		isSound := true
		switch p.sort {
		case malformed:
			isSound = false
		case blank:
			parent.hasBlank = true
		case text:
			parent.hasText, isSound = true, !isOutside
		case instruction:
			parent.hasText = parent.hasText || strings.HasPrefix(written, "<?php") || strings.HasPrefix(written, "<?=")
		case doctype:
			// A DTD can give the attribute a default.
			r.keepsAllSpace, isSound = strings.Contains(written, "xml:space"), len(r.contents) == 0
		case startTag, emptyTag:
			name := nameAt(written, len("<"))
			if isOutside {
				r.vocabulary, isSound = vocabularyOf(written), len(r.contents) == 0
			}
			isLink := name == "a" && !r.vocabulary.isData && strings.Contains(written, "href")
			parent.hasChildren = true
			parent.hasText = parent.hasText || isLink || r.vocabulary.isInline(name)
			if p.sort == startTag {
				open = append(open, openTag{name, len(r.contents)})
			}
			r.contents = append(r.contents, content{})
		case endTag:
			name := strings.TrimRight(written[len("</"):len(written)-len(">")], spaces)
			isSound = !isOutside && name == open[len(open)-1].name
			open = open[:max(len(open)-1, 0)]
		}
		switch {
		case !isSound:
			return r.Problem(syntax.CouldNotParse, at)
		case len(open) > kit.MaxReadingDepth:
			return r.Problem(kit.TooDeepText, at)
		}
		at = p.end
	}
	if len(open) > 0 || len(r.contents) == 0 {
		return r.Problem(syntax.CouldNotParse, len(r.Source))
	}
	return nil
}
