package yaml

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The bundled grammar keeps rows and columns in single bytes, so it fails on
// long keys and long scalars, and deep nesting overruns its buffer. This reader
// takes only the layouts on which YAML 1.1 and 1.2 parsers agree.

const (
	yamlDocument = iota + 1
	yamlMapping
	yamlPair
	yamlSequence
	yamlItem
	yamlBlock
	yamlPlain
	yamlQuoted
	yamlName
	yamlDisputed // a plain scalar that only some parsers allow where it stands
	yamlLine
	yamlWord
	yamlUnendedLine
	yamlReference
	yamlComment
	yamlIndicator
	yamlOptional // an indicator that says no more than the tree does
)

var yamlKinds = [...]string{
	"stream", yamlDocument: "document", yamlMapping: "mapping", yamlPair: "pair", yamlSequence: "sequence", yamlItem: "item",
	yamlBlock: "block_scalar", yamlPlain: "scalar", yamlQuoted: "string", yamlName: "name", yamlDisputed: "disputed_scalar",
	yamlLine: "string_line", yamlWord: "string_word", yamlUnendedLine: "unended_string_line", yamlReference: "anchor_alias_or_tag",
	yamlComment: "comment", yamlIndicator: ":", yamlOptional: "-",
}

const (
	yamlSymbolDepth = 3
	// Parsers look no further than 1024 characters for the colon after a key.
	yamlMaxKeyLength = 1000
	// yamlOutside is the column of a document marker and of the end of the file.
	yamlOutside = -1
)

// A yamlReader stands at its next token. The comments before that are added
// only with the token, so that they stay out of the nodes that end above them.
type yamlReader struct {
	kit.Reading
	end        int // of the last token
	lineStart  int
	startsLine bool
	depth      int
	err        error
}

func readYAML(_, source string, tree *syntax.Sketch) error {
	r := yamlReader{Reading: kit.Reading{Source: source, Tree: tree}}
	r.advance()
	for first := true; r.At < len(source); first = false {
		r.document(first)
	}
	if r.err == nil {
		r.addComments()
	}
	return r.err
}

// fail skips to the end of the file, which ends every loop.
func (r *yamlReader) fail(what string, offset int) {
	if r.err == nil {
		r.err = r.Problem(what, offset)
	}
	r.At, r.end, r.startsLine = len(r.Source), len(r.Source), true
}

func (r *yamlReader) reject(offset int) { r.fail("invalid or unportable syntax", offset) }

// advance finds the token that follows one which ended at r.at.
func (r *yamlReader) advance() {
	r.end, r.startsLine = r.At, r.At == 0 || r.ByteAt(r.At-1) == '\n'
	if r.startsLine {
		r.lineStart = r.At
	}
	for ; r.At < len(r.Source); r.At++ {
		switch r.Source[r.At] {
		case ' ':
		case '\n':
			r.lineStart, r.startsLine = r.At+1, true
		case '\t':
			r.reject(r.At)
			return
		case '#':
			if !r.isBlank(r.At - 1) {
				r.reject(r.At)
				return
			}
			r.At = r.LineEnd(r.At) - 1
		default:
			return
		}
	}
	r.startsLine = true
}

func (r *yamlReader) addComments() {
	for r.end < r.At {
		start := r.Skip(r.end, " \n")
		if r.end = r.At; start < r.At {
			r.end = r.LineEnd(start)
			r.Tree.Leaf(yamlComment, start, r.end)
		}
	}
}

func (r *yamlReader) token(kind, end int) {
	if r.err != nil {
		return
	}
	r.addComments()
	r.Take(kind, end)
	r.advance()
}

func (r *yamlReader) open(kind int) {
	r.addComments()
	r.Tree.Open(kind, r.At)
}

func (r *yamlReader) close() { r.Tree.Close(r.end) }

// nest opens a collection, which unnest closes.
func (r *yamlReader) nest(kind int) {
	if r.depth++; r.depth > kit.MaxReadingDepth {
		r.fail(kit.TooDeepText, r.At)
	}
	r.open(kind)
}

func (r *yamlReader) unnest() {
	r.depth--
	r.close()
}

func (r *yamlReader) isBlank(offset int) bool {
	c := r.ByteAt(offset)
	return c == ' ' || c == '\n' || c == '\t' || c == 0
}

func (r *yamlReader) seesIndicator(c byte) bool { return r.ByteAt(r.At) == c && r.isBlank(r.At+1) }

func (r *yamlReader) isMarker(lineStart int) bool {
	rest := r.Source[lineStart:]
	return (strings.HasPrefix(rest, "---") || strings.HasPrefix(rest, "...")) && r.isBlank(lineStart+3)
}

func (r *yamlReader) column() int {
	if r.At >= len(r.Source) || r.At == r.lineStart && r.isMarker(r.At) {
		return yamlOutside
	}
	return r.At - r.lineStart
}

func (r *yamlReader) isAt(column int) bool {
	return r.startsLine && r.At < len(r.Source) && r.column() == column
}

// leaves reports whether the next token is outside the block that is indented so far.
func (r *yamlReader) leaves(indent int) bool { return r.startsLine && r.column() <= indent }

// staysEmpty reports whether no node follows the indicator that comes next.
func (r *yamlReader) staysEmpty(length, indent int) bool {
	ahead := *r
	ahead.At += length
	ahead.advance()
	return ahead.leaves(indent)
}

func (r *yamlReader) document(first bool) {
	r.open(yamlDocument)
	hasDirectives := false
	for r.isAt(0) && r.Sees("%") {
		hasDirectives = true
		r.token(yamlReference, r.LineEnd(r.At))
	}
	switch {
	case r.isAt(yamlOutside) && r.Sees("---"):
		kind := yamlIndicator
		if first && !hasDirectives && !r.staysEmpty(len("---"), yamlOutside) {
			kind = yamlOptional
		}
		r.token(kind, r.At+len("---"))
	case !first || hasDirectives:
		r.reject(r.At)
	}
	r.blockNode(yamlOutside, yamlInLine)
	if r.isAt(yamlOutside) && r.Sees("...") {
		r.token(yamlIndicator, r.At+len("..."))
	}
	if !r.startsLine || r.Sees("%") && r.Source[max(0, r.end-3):r.end] != "..." {
		r.reject(r.At)
	}
	r.close()
}

// A yamlPlace says what may follow an indicator.
type yamlPlace uint8

const (
	yamlInLine  yamlPlace = 0
	yamlCompact yamlPlace = 1 << iota // a collection may start on the same line
	yamlInPair                        // a sequence may line up with the key
)

// blockNode reads the node, if any, that belongs to a collection at this indentation.
func (r *yamlReader) blockNode(indent int, place yamlPlace) {
	for ; ; place &^= yamlCompact {
		linesUp := place&yamlInPair != 0 && r.isAt(indent) && r.seesIndicator('-')
		if r.leaves(indent) && !linesUp {
			return
		}
		mayNest := r.startsLine || place&yamlCompact != 0
		switch {
		case mayNest && r.seesIndicator('-'):
			r.blockSequence()
		case mayNest && r.seesPair():
			r.blockMapping()
		case r.seesProperty():
			r.token(yamlReference, r.referenceEnd(r.At, false))
			continue
		case r.Sees("|"), r.Sees(">"):
			r.blockScalar(indent)
		default:
			r.flowNode(indent, false)
		}
		return
	}
}

func (r *yamlReader) blockSequence() {
	column := r.column()
	r.nest(yamlSequence)
	for more := true; more; more = r.isAt(column) && r.seesIndicator('-') {
		kind := yamlOptional
		if r.staysEmpty(1, column) {
			kind = yamlIndicator
		}
		r.open(yamlItem)
		r.token(kind, r.At+1)
		r.blockNode(column, yamlCompact)
		r.close()
	}
	r.unnest()
}

func (r *yamlReader) seesPair() bool { return r.seesIndicator('?') || r.seesKey(false) }

func (r *yamlReader) blockMapping() {
	column := r.column()
	r.nest(yamlMapping)
	for more := true; more; more = r.isAt(column) && r.seesPair() {
		r.open(yamlPair)
		if r.seesIndicator('?') {
			r.explicitPair(column)
		} else {
			r.key(false)
			r.blockNode(column, yamlInPair)
		}
		r.close()
	}
	r.unnest()
}

func (r *yamlReader) explicitPair(column int) {
	r.token(yamlIndicator, r.At+1)
	r.blockNode(column, yamlCompact|yamlInPair)
	if r.isAt(column) && r.seesIndicator(':') {
		r.token(yamlIndicator, r.At+1)
		r.blockNode(column, yamlCompact|yamlInPair)
	}
}

func (r *yamlReader) seesProperty() bool { return r.Sees("&") || r.Sees("!") }

// seesKey reports whether a scalar and a colon follow on this line.
func (r *yamlReader) seesKey(inFlow bool) bool {
	start := r.At
	for c := r.ByteAt(start); (c == '&' || c == '!') && start-r.At < yamlMaxKeyLength; c = r.ByteAt(start) {
		start = r.Skip(r.referenceEnd(start, inFlow), " ")
	}
	kind, end := r.scalarAt(start, yamlOneLine, inFlow)
	colon := r.Skip(end, " ")
	return end > start && colon-r.At < yamlMaxKeyLength && r.ByteAt(colon) == ':' && (r.isBlank(colon+1) || inFlow && kind == yamlQuoted)
}

// key reads what seesKey saw.
func (r *yamlReader) key(inFlow bool) {
	for r.seesProperty() {
		r.token(yamlReference, r.referenceEnd(r.At, inFlow))
	}
	if kind, end := r.scalarAt(r.At, yamlOneLine, inFlow); r.depth <= yamlSymbolDepth && (kind == yamlPlain || kind == yamlQuoted) {
		r.TakeKey(kind, yamlName, end)
		r.advance()
	} else {
		r.token(kind, end)
	}
	r.token(yamlIndicator, r.At+1)
}

func (r *yamlReader) flowNode(indent int, inFlow bool) {
	for inFlow && r.seesProperty() && !r.leaves(indent) {
		r.token(yamlReference, r.referenceEnd(r.At, inFlow))
	}
	switch {
	case r.leaves(indent):
		r.reject(r.At)
	case r.Sees("["):
		r.flowCollection(yamlSequence, "]", indent, inFlow)
	case r.Sees("{"):
		r.flowCollection(yamlMapping, "}", indent, inFlow)
	default:
		kind, end := r.scalarAt(r.At, indent, inFlow)
		if end == r.At {
			r.reject(r.At)
		}
		r.token(kind, end)
	}
}

func (r *yamlReader) flowCollection(kind int, closer string, indent int, inFlow bool) {
	r.nest(kind)
	// Only the brackets show that an empty collection is there.
	ahead, brackets := *r, yamlOptional
	ahead.At = min(r.At+1, len(r.Source))
	if ahead.advance(); ahead.Sees(closer) {
		brackets = yamlIndicator
	}
	r.token(brackets, r.At+1)
	for r.err == nil && !r.Sees(closer) {
		if kind == yamlMapping {
			r.flowPair(indent)
		} else {
			r.flowItem(indent)
		}
		if r.Sees(",") && !r.leaves(indent) {
			r.token(yamlOptional, r.At+1)
		} else if !r.Sees(closer) {
			r.reject(r.At)
		}
	}
	// The outermost bracket may line up with its key.
	if r.leaves(indent) && (inFlow || r.column() < indent) {
		r.reject(r.At)
	}
	r.token(brackets, r.At+1)
	r.unnest()
}

func (r *yamlReader) flowItem(indent int) {
	r.open(yamlItem)
	if r.seesKey(true) {
		r.nest(yamlMapping)
		r.flowPair(indent)
		r.unnest()
	} else {
		r.flowNode(indent, true)
	}
	r.close()
}

func (r *yamlReader) flowPair(indent int) {
	r.open(yamlPair)
	hasKey := !r.leaves(indent) && r.seesKey(true)
	if hasKey {
		r.key(true)
	}
	if !hasKey || !r.Sees(",") && !r.Sees("}") && !r.Sees("]") {
		r.flowNode(indent, true)
	}
	r.close()
}
