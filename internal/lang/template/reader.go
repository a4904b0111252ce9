package template

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

const (
	kindSection    = iota + 1 // a line of text and the deeper lines below it
	kindDefinition            // define or macro, up to its end
	kindRaw
	kindText // what lies between white space and tags on one line
	kindName
	kindTag
	kindOpener
	kindCloser
	kindWord
	kindString
	kindComment
	kindPunctuation
	kindOptional
	kindTie // has no text, and keeps a cut from parting its neighbours
)

var kindNames = [...]string{
	"template", kindSection: "section", kindDefinition: "definition", kindRaw: "raw", kindText: "text", kindName: "name", kindTag: "tag",
	kindOpener: "{{", kindCloser: "}}", kindWord: "identifier", kindString: "string", kindComment: "comment",
	kindPunctuation: "|", kindOptional: ",", kindTie: "_",
}

const (
	space           = " \t\r\n"
	symbolDepth     = 3
	maxSectionDepth = 100
)

// A dialect is what differs between the readers of Helm and Jinja.
type dialect struct {
	nextTag func(*kit.TagScanner) bool
	// roleOf says how the latest tag nests.
	roleOf func(*kit.TagScanner) role
}

// A role is the part of a tag in the nesting of definitions.
type role uint8

const (
	standsAlone role = iota
	opensDefinition
	opensRaw
	opensBlock
	closesBlock
)

// A reader leaves conditions and loops flat, because they cross the nesting of the text. Sections
// follow that nesting, but only for symbols and cuts: the rules keep them out of the normal form.
type reader struct {
	kit.Reading
	hasKeys   bool
	end       int // of the latest token or comment
	lineStart int
	// indents are those of the open sections.
	indents []int
	// blocks counts what is open of a definition or a raw block, itself included.
	blocks int
	// trimsAhead says that the latest tag trims the white space after it.
	trimsAhead bool
	// nextText caches the first line of text below a run of tags.
	nextText struct{ start, indent int }
}

func (d dialect) read(path, source string, tree *syntax.Sketch) error {
	if mayBeParsedFirst(path, tree.Whole()) {
		return fallback.New(model.FallbackUnsafeText, "only one version of the file is certain to be a template")
	}
	r := reader{Reading: kit.Reading{Source: source, Tree: tree}, hasKeys: kit.HoldsAny(strings.ToLower(path), ".yaml", ".yml", ".sls")}
	tags := kit.TagScanner{Reading: kit.Reading{Source: source}}
	for d.nextTag(&tags) {
		r.text(tags.Tag.Start)
		r.tag(tags.Tag, d.roleOf(&tags))
	}
	if tags.IsBroken {
		return r.Problem(syntax.CouldNotParse, tags.Tag.Start)
	}
	r.text(len(source))
	if r.blocks == 0 {
		r.closeSections(0)
	}
	return nil
}

// text adds a token for each line, without the white space around it, up to the next tag.
func (r *reader) text(limit int) {
	for r.skipToToken(); r.At < limit; r.skipToToken() {
		line, _, _ := strings.Cut(r.Source[r.At:limit], "\n")
		line = trimSpaceRight(line)
		indent, startsLine := r.indent()
		opensSection := startsLine && r.blocks == 0 && line[0] != '#'
		if opensSection {
			r.closeSections(indent)
		}
		r.tie()
		opensSection = opensSection && len(r.indents) < maxSectionDepth
		if opensSection {
			r.indents = append(r.indents, indent)
			r.Tree.Open(kindSection, r.At)
		}
		r.Tree.Open(kindText, r.At)
		if opensSection && r.hasKeys && len(r.indents) <= symbolDepth {
			r.addKey(line)
		}
		r.At += len(line)
		r.Tree.Close(r.At)
		r.end = r.At
	}
}

// skipToToken moves past white space, and notes where the last line in it starts.
func (r *reader) skipToToken() {
	for ; ; r.At++ {
		switch r.At = r.SkipIndent(r.At); r.ByteAt(r.At) {
		case '\n':
			r.lineStart = r.At + 1
		case '\t', '\r':
		default:
			return
		}
	}
}

func trimSpaceRight(text string) string {
	for text != "" && text[len(text)-1] <= ' ' && kit.IsOneOf(text[len(text)-1], space) {
		text = text[:len(text)-1]
	}
	return text
}

// indent is the column of what comes next, if that starts its line. An item counts as deeper than the key that it lines up with.
func (r *reader) indent() (indent int, startsLine bool) {
	indent = r.At - r.lineStart
	if r.Sees("- ") {
		indent++
	}
	return indent, r.lineStart >= r.end
}

func (r *reader) addKey(line string) {
	key, rest, hasColon := strings.Cut(line, ":")
	if hasColon && key != "" && !strings.Contains(key, " ") && (rest == "" || rest[0] == ' ') {
		r.Tree.Leaf(kindName, r.At, r.At+len(key))
	}
}

func (r *reader) closeSections(indent int) {
	for last := len(r.indents) - 1; last >= 0 && r.indents[last] >= indent; last-- {
		r.indents = r.indents[:last]
		r.Tree.Close(r.end)
	}
}

// tie rules out a cut below "-}}", which would then trim white space that it does not reach in the file.
func (r *reader) tie() {
	if r.trimsAhead {
		r.Tree.Leaf(kindTie, r.At, r.At)
	}
	r.trimsAhead = false
}

func (r *reader) tag(tag kit.Tag, role role) {
	r.At = tag.Start
	if indent, startsLine := r.indent(); startsLine && r.blocks == 0 {
		// The indentation of a tag is often arbitrary.
		r.closeSections(max(indent, r.indentOfNextText()))
	}
	if len(tag.Tokens) == 0 {
		r.Tree.Leaf(kindComment, tag.Start, tag.End)
	} else {
		r.tie()
		r.openBlock(role)
		r.addTokens(tag)
		r.closeBlock(role, tag.End)
	}
	r.At, r.end = tag.End, tag.End
	r.trimsAhead = r.trimsAhead || r.Source[tag.End-len("-}}")] == '-'
}

func (r *reader) indentOfNextText() int {
	if next := &r.nextText; next.start <= r.At {
		lineFeed := r.At
		for next.start <= r.At || (next.start < len(r.Source) && kit.IsOneOf(r.Source[next.start], "{#\r\n")) {
			lineFeed = r.LineEnd(max(next.start, r.At))
			next.start = r.Skip(lineFeed+1, " \t")
		}
		next.indent = next.start - (lineFeed + 1)
	}
	return r.nextText.indent
}

func (r *reader) openBlock(role role) {
	switch {
	case role == standsAlone, role == closesBlock:
	case r.blocks > 0:
		r.blocks++
	case role == opensDefinition:
		r.blocks++
		r.Tree.Open(kindDefinition, r.At)
	case role == opensRaw:
		r.blocks++
		r.Tree.Open(kindRaw, r.At)
	}
}

func (r *reader) closeBlock(role role, end int) {
	if role != closesBlock || r.blocks == 0 {
		return
	}
	if r.blocks--; r.blocks == 0 {
		r.Tree.Close(end)
	}
}

func (r *reader) addTokens(tag kit.Tag) {
	r.Tree.Open(kindTag, tag.Start)
	for i, token := range tag.Tokens {
		kind, text := kindPunctuation, r.Source[token.Start:token.End]
		switch {
		case i == 0:
			kind = kindOpener
		case i == len(tag.Tokens)-1:
			kind = kindCloser
		case token.IsOptional:
			kind = kindOptional
		case kit.IsOneOf(text[0], "\"'`"):
			r.Tree.Open(kindString, token.Start)
			r.Tree.Leaf(kindName, token.Start+1, token.End-1)
			r.Tree.Close(token.End)
			continue
		case syntax.IsWordByte(text[len(text)-1]):
			kind = kindWord
		}
		r.Tree.Leaf(kind, token.Start, token.End)
	}
	r.Tree.Close(tag.End)
}
