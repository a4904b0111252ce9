//go:build !siftdiff_no_yaml && (!siftdiff_only || siftdiff_yaml)

package rules

import (
	"strings"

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
	reading
	end        int // of the last token
	lineStart  int
	startsLine bool
	depth      int
	err        error
}

func readYAML(_, source string, tree *syntax.Sketch) error {
	r := yamlReader{reading: reading{source: source, tree: tree}}
	r.advance()
	for first := true; r.at < len(source); first = false {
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
		r.err = r.problem(what, offset)
	}
	r.at, r.end, r.startsLine = len(r.source), len(r.source), true
}

func (r *yamlReader) reject(offset int) { r.fail("invalid or unportable syntax", offset) }

// advance finds the token that follows one which ended at r.at.
func (r *yamlReader) advance() {
	r.end, r.startsLine = r.at, r.at == 0 || r.byteAt(r.at-1) == '\n'
	if r.startsLine {
		r.lineStart = r.at
	}
	for ; r.at < len(r.source); r.at++ {
		switch r.source[r.at] {
		case ' ':
		case '\n':
			r.lineStart, r.startsLine = r.at+1, true
		case '\t':
			r.reject(r.at)
			return
		case '#':
			if !r.isBlank(r.at - 1) {
				r.reject(r.at)
				return
			}
			r.at = r.lineEnd(r.at) - 1
		default:
			return
		}
	}
	r.startsLine = true
}

func (r *yamlReader) addComments() {
	for r.end < r.at {
		start := r.skip(r.end, " \n")
		if r.end = r.at; start < r.at {
			r.end = r.lineEnd(start)
			r.tree.Leaf(yamlComment, start, r.end)
		}
	}
}

func (r *yamlReader) token(kind, end int) {
	if r.err != nil {
		return
	}
	r.addComments()
	r.take(kind, end)
	r.advance()
}

func (r *yamlReader) open(kind int) {
	r.addComments()
	r.tree.Open(kind, r.at)
}

func (r *yamlReader) close() { r.tree.Close(r.end) }

// nest opens a collection, which unnest closes.
func (r *yamlReader) nest(kind int) {
	if r.depth++; r.depth > maxReadingDepth {
		r.fail(tooDeepText, r.at)
	}
	r.open(kind)
}

func (r *yamlReader) unnest() {
	r.depth--
	r.close()
}

func (r *yamlReader) isBlank(offset int) bool {
	c := r.byteAt(offset)
	return c == ' ' || c == '\n' || c == '\t' || c == 0
}

func (r *yamlReader) seesIndicator(c byte) bool { return r.byteAt(r.at) == c && r.isBlank(r.at+1) }

func (r *yamlReader) isMarker(lineStart int) bool {
	rest := r.source[lineStart:]
	return (strings.HasPrefix(rest, "---") || strings.HasPrefix(rest, "...")) && r.isBlank(lineStart+3)
}

func (r *yamlReader) column() int {
	if r.at >= len(r.source) || r.at == r.lineStart && r.isMarker(r.at) {
		return yamlOutside
	}
	return r.at - r.lineStart
}

func (r *yamlReader) isAt(column int) bool {
	return r.startsLine && r.at < len(r.source) && r.column() == column
}

// leaves reports whether the next token is outside the block that is indented so far.
func (r *yamlReader) leaves(indent int) bool { return r.startsLine && r.column() <= indent }

// staysEmpty reports whether no node follows the indicator that comes next.
func (r *yamlReader) staysEmpty(length, indent int) bool {
	ahead := *r
	ahead.at += length
	ahead.advance()
	return ahead.leaves(indent)
}

func (r *yamlReader) document(first bool) {
	r.open(yamlDocument)
	hasDirectives := false
	for r.isAt(0) && r.sees("%") {
		hasDirectives = true
		r.token(yamlReference, r.lineEnd(r.at))
	}
	switch {
	case r.isAt(yamlOutside) && r.sees("---"):
		kind := yamlIndicator
		if first && !hasDirectives && !r.staysEmpty(len("---"), yamlOutside) {
			kind = yamlOptional
		}
		r.token(kind, r.at+len("---"))
	case !first || hasDirectives:
		r.reject(r.at)
	}
	r.blockNode(yamlOutside, yamlInLine)
	if r.isAt(yamlOutside) && r.sees("...") {
		r.token(yamlIndicator, r.at+len("..."))
	}
	if !r.startsLine || r.sees("%") && r.source[max(0, r.end-3):r.end] != "..." {
		r.reject(r.at)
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
			r.token(yamlReference, r.referenceEnd(r.at, false))
			continue
		case r.sees("|"), r.sees(">"):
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
		r.token(kind, r.at+1)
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
	r.token(yamlIndicator, r.at+1)
	r.blockNode(column, yamlCompact|yamlInPair)
	if r.isAt(column) && r.seesIndicator(':') {
		r.token(yamlIndicator, r.at+1)
		r.blockNode(column, yamlCompact|yamlInPair)
	}
}

func (r *yamlReader) seesProperty() bool { return r.sees("&") || r.sees("!") }

// seesKey reports whether a scalar and a colon follow on this line.
func (r *yamlReader) seesKey(inFlow bool) bool {
	start := r.at
	for c := r.byteAt(start); (c == '&' || c == '!') && start-r.at < yamlMaxKeyLength; c = r.byteAt(start) {
		start = r.skip(r.referenceEnd(start, inFlow), " ")
	}
	kind, end := r.scalarAt(start, yamlOneLine, inFlow)
	colon := r.skip(end, " ")
	return end > start && colon-r.at < yamlMaxKeyLength && r.byteAt(colon) == ':' && (r.isBlank(colon+1) || inFlow && kind == yamlQuoted)
}

// key reads what seesKey saw.
func (r *yamlReader) key(inFlow bool) {
	for r.seesProperty() {
		r.token(yamlReference, r.referenceEnd(r.at, inFlow))
	}
	if kind, end := r.scalarAt(r.at, yamlOneLine, inFlow); r.depth <= yamlSymbolDepth && (kind == yamlPlain || kind == yamlQuoted) {
		r.takeKey(kind, yamlName, end)
		r.advance()
	} else {
		r.token(kind, end)
	}
	r.token(yamlIndicator, r.at+1)
}

func (r *yamlReader) flowNode(indent int, inFlow bool) {
	for inFlow && r.seesProperty() && !r.leaves(indent) {
		r.token(yamlReference, r.referenceEnd(r.at, inFlow))
	}
	switch {
	case r.leaves(indent):
		r.reject(r.at)
	case r.sees("["):
		r.flowCollection(yamlSequence, "]", indent, inFlow)
	case r.sees("{"):
		r.flowCollection(yamlMapping, "}", indent, inFlow)
	default:
		kind, end := r.scalarAt(r.at, indent, inFlow)
		if end == r.at {
			r.reject(r.at)
		}
		r.token(kind, end)
	}
}

func (r *yamlReader) flowCollection(kind int, closer string, indent int, inFlow bool) {
	r.nest(kind)
	// Only the brackets show that an empty collection is there.
	ahead, brackets := *r, yamlOptional
	ahead.at = min(r.at+1, len(r.source))
	if ahead.advance(); ahead.sees(closer) {
		brackets = yamlIndicator
	}
	r.token(brackets, r.at+1)
	for r.err == nil && !r.sees(closer) {
		if kind == yamlMapping {
			r.flowPair(indent)
		} else {
			r.flowItem(indent)
		}
		if r.sees(",") && !r.leaves(indent) {
			r.token(yamlOptional, r.at+1)
		} else if !r.sees(closer) {
			r.reject(r.at)
		}
	}
	// The outermost bracket may line up with its key.
	if r.leaves(indent) && (inFlow || r.column() < indent) {
		r.reject(r.at)
	}
	r.token(brackets, r.at+1)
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
	if !hasKey || !r.sees(",") && !r.sees("}") && !r.sees("]") {
		r.flowNode(indent, true)
	}
	r.close()
}
