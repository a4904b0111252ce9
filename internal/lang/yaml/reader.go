package yaml

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

// The bundled grammar keeps rows and columns in single bytes, so it fails on
// long keys and long scalars, and deep nesting overruns its buffer. This reader
// takes only the layouts on which YAML 1.1 and 1.2 parsers agree.

const (
	kindDocument = iota + 1
	kindMapping
	kindPair
	kindSequence
	kindItem
	kindBlock
	kindPlain
	kindQuoted
	kindName
	kindDisputed // a plain scalar that may be read otherwise between brackets
	kindLine
	kindWord
	kindUnendedLine
	kindReference
	kindComment
	kindIndicator
	kindOptional // an indicator that says no more than the tree does
)

var kindNames = [...]string{
	"stream", kindDocument: "document", kindMapping: "mapping", kindPair: "pair", kindSequence: "sequence", kindItem: "item",
	kindBlock: "block_scalar", kindPlain: "scalar", kindQuoted: "string", kindName: "name", kindDisputed: "disputed_scalar",
	kindLine: "string_line", kindWord: "string_word", kindUnendedLine: "unended_string_line", kindReference: "anchor_alias_or_tag",
	kindComment: "comment", kindIndicator: ":", kindOptional: "-",
}

const (
	symbolDepth = 3
	// Parsers look no further than 1024 characters for the colon after a key.
	maxKeyLength = 1000
	// outside is the column of a document marker and of the end of the file.
	outside = -1
)

// A reader stands at its next token. The comments before that are added
// only with the token, so that they stay out of the nodes that end above them.
type reader struct {
	kit.Reading
	end        int // of the last token
	lineStart  int
	startsLine bool
	depth      int
	// endsInBlock says that the last token belongs to a block scalar.
	endsInBlock bool
	err         error
}

func read(_, source string, tree *syntax.Sketch) error {
	r := reader{Reading: kit.Reading{Source: source, Tree: tree}}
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
func (r *reader) fail(what string, offset int) {
	if r.err == nil {
		r.err = r.Problem(what, offset)
	}
	r.At, r.end, r.startsLine = len(r.Source), len(r.Source), true
}

// failAsTemplate refuses "a: {{ b }}", though YAML allows a mapping as a key.
func (r *reader) failAsTemplate() {
	if r.err == nil {
		r.err = fallback.New(model.FallbackUnsafeText, kit.TemplatedText)
	}
	r.reject(r.At)
}

func (r *reader) reject(offset int) { r.fail(syntax.CouldNotParse, offset) }

// advance finds the token that follows one which ended at r.At.
func (r *reader) advance() {
	r.end, r.startsLine = r.At, r.At == 0 || r.ByteAt(r.At-1) == '\n'
	if r.startsLine {
		r.lineStart = r.At
	}
	for ; r.At < len(r.Source); r.At++ {
		switch r.Source[r.At] {
		case ' ':
		case '\n':
			r.lineStart, r.startsLine = r.At+1, true
			r.At = r.SkipIndent(r.lineStart) - 1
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

func (r *reader) addComments() {
	for r.end < r.At {
		start := r.skipBlankLines(r.end)
		r.end = r.At
		if start < r.At {
			r.end = r.LineEnd(start)
			r.Tree.Leaf(kindComment, start, r.end)
		}
	}
}

// skipBlankLines returns the first offset from this one on that holds no space or line feed.
func (r *reader) skipBlankLines(offset int) int {
	for offset = r.SkipIndent(offset); r.ByteAt(offset) == '\n'; {
		offset = r.SkipIndent(offset + 1)
	}
	return offset
}

func (r *reader) token(kind, end int) {
	if r.err != nil {
		return
	}
	r.addComments()
	r.endsInBlock = false
	r.Take(kind, end)
	r.advance()
}

func (r *reader) open(kind int) {
	r.addComments()
	if r.endsInBlock {
		// An empty token rules out a cut here, after which the scalar might take in a comment from further down.
		r.Tree.Leaf(kindOptional, r.At, r.At)
		r.endsInBlock = false
	}
	r.Tree.Open(kind, r.At)
}

func (r *reader) close() { r.Tree.Close(r.end) }

// nest opens a collection, which unnest closes.
func (r *reader) nest(kind int) {
	r.depth++
	if r.depth > kit.MaxReadingDepth {
		r.fail(kit.TooDeepText, r.At)
	}
	r.open(kind)
}

func (r *reader) unnest() {
	r.depth--
	r.close()
}

func (r *reader) isBlank(offset int) bool {
	c := r.ByteAt(offset)
	return c == ' ' || c == '\n' || c == '\t' || c == 0
}

func (r *reader) seesIndicator(c byte) bool { return r.ByteAt(r.At) == c && r.isBlank(r.At+1) }

func (r *reader) isMarker(lineStart int) bool {
	rest := r.Source[lineStart:]
	return (strings.HasPrefix(rest, "---") || strings.HasPrefix(rest, "...")) && r.isBlank(lineStart+3)
}

func (r *reader) column() int {
	if r.At >= len(r.Source) || (r.At == r.lineStart && r.isMarker(r.At)) {
		return outside
	}
	return r.At - r.lineStart
}

func (r *reader) isAt(column int) bool {
	return r.startsLine && r.At < len(r.Source) && r.column() == column
}

// leaves reports whether the next token is outside the block that is indented so far.
func (r *reader) leaves(indent int) bool { return r.startsLine && r.column() <= indent }

// staysEmpty reports whether no node follows the indicator that comes next.
func (r *reader) staysEmpty(length, indent int) bool {
	ahead := *r
	ahead.At += length
	ahead.advance()
	return ahead.leaves(indent)
}

func (r *reader) document(first bool) {
	r.open(kindDocument)
	hasDirectives := false
	for r.isAt(0) && r.Sees("%") {
		hasDirectives = true
		r.token(kindReference, r.LineEnd(r.At))
	}
	switch {
	case r.isAt(outside) && r.Sees("---"):
		kind := kindIndicator
		if first && !hasDirectives && !r.staysEmpty(len("---"), outside) {
			kind = kindOptional
		}
		r.token(kind, r.At+len("---"))
	case !first || hasDirectives:
		r.reject(r.At)
	}
	r.blockNode(outside, inLine)
	if r.isAt(outside) && r.Sees("...") {
		r.token(kindIndicator, r.At+len("..."))
	}
	// "%YAML 1.2" may only follow a document that was ended by "...".
	isStrayDirective := r.Sees("%") && !strings.HasSuffix(r.Source[:r.end], "...")
	if !r.startsLine || isStrayDirective {
		r.reject(r.At)
	}
	r.close()
}

// A placement says what may follow an indicator.
type placement uint8

const (
	inLine  placement = 0
	compact placement = 1 << iota // a collection may start on the same line
	inPair                        // a sequence may line up with the key
)

// blockNode reads the node, if any, that belongs to a collection at this indentation.
func (r *reader) blockNode(indent int, place placement) {
	for ; ; place &^= compact {
		linesUp := place&inPair != 0 && r.isAt(indent) && r.seesIndicator('-')
		if r.leaves(indent) && !linesUp {
			return
		}
		mayNest := r.startsLine || place&compact != 0
		switch {
		case mayNest && r.seesIndicator('-'):
			r.blockSequence()
		case mayNest && r.seesPair():
			r.blockMapping()
		case r.seesProperty():
			r.token(kindReference, r.referenceEnd(r.At, false))
			continue
		case r.Sees("|"), r.Sees(">"):
			r.blockScalar(indent)
		default:
			r.flowNode(indent, false)
		}
		return
	}
}

func (r *reader) blockSequence() {
	column := r.column()
	r.nest(kindSequence)
	for more := true; more; more = r.isAt(column) && r.seesIndicator('-') {
		kind := kindOptional
		if r.staysEmpty(1, column) {
			kind = kindIndicator
		}
		r.open(kindItem)
		r.token(kind, r.At+1)
		r.blockNode(column, compact)
		r.close()
	}
	r.unnest()
}

func (r *reader) seesPair() bool { return r.seesIndicator('?') || r.seesKey(false) }

func (r *reader) blockMapping() {
	column := r.column()
	r.nest(kindMapping)
	for more := true; more; more = r.isAt(column) && r.seesPair() {
		r.open(kindPair)
		if r.seesIndicator('?') {
			r.explicitPair(column)
		} else {
			r.key(false)
			r.blockNode(column, inPair)
		}
		r.close()
	}
	r.unnest()
}

func (r *reader) explicitPair(column int) {
	r.token(kindIndicator, r.At+1)
	r.blockNode(column, compact|inPair)
	if r.isAt(column) && r.seesIndicator(':') {
		r.token(kindIndicator, r.At+1)
		r.blockNode(column, compact|inPair)
	}
}

// seesProperty finds an &anchor or a !tag.
func (r *reader) seesProperty() bool { return r.Sees("&") || r.Sees("!") }

// seesKey reports whether a scalar and a colon follow on this line.
func (r *reader) seesKey(inFlow bool) bool {
	start := r.At
	for c := r.ByteAt(start); (c == '&' || c == '!') && start-r.At < maxKeyLength; c = r.ByteAt(start) {
		start = r.Skip(r.referenceEnd(start, inFlow), " ")
	}
	kind, end := r.scalarAt(start, oneLine, inFlow)
	colon := r.Skip(end, " ")
	if end <= start || colon-r.At >= maxKeyLength || r.ByteAt(colon) != ':' {
		return false
	}
	isLikeJSON := inFlow && kind == kindQuoted // {"a":1}
	return isLikeJSON || r.isBlank(colon+1)
}

// key reads what seesKey saw.
func (r *reader) key(inFlow bool) {
	for r.seesProperty() {
		r.token(kindReference, r.referenceEnd(r.At, inFlow))
	}
	kind, end := r.scalarAt(r.At, oneLine, inFlow)
	isSymbol := r.depth <= symbolDepth && (kind == kindPlain || kind == kindQuoted)
	if isSymbol {
		r.TakeKey(kind, kindName, end)
		r.advance()
	} else {
		r.token(kind, end)
	}
	r.token(kindIndicator, r.At+1)
}

func (r *reader) flowNode(indent int, inFlow bool) {
	for inFlow && r.seesProperty() && !r.leaves(indent) {
		r.token(kindReference, r.referenceEnd(r.At, inFlow))
	}
	switch {
	case r.leaves(indent):
		r.reject(r.At)
	case r.Sees("["):
		r.flowCollection(kindSequence, "]", indent, inFlow)
	case r.Sees("{{"), r.Sees("{%"):
		r.failAsTemplate()
	case r.Sees("{"):
		r.flowCollection(kindMapping, "}", indent, inFlow)
	default:
		kind, end := r.scalarAt(r.At, indent, inFlow)
		if end == r.At {
			r.reject(r.At)
		}
		r.token(kind, end)
	}
}

func (r *reader) flowCollection(kind int, closer string, indent int, inFlow bool) {
	r.nest(kind)
	// Only the brackets show that an empty collection is there.
	ahead, brackets := *r, kindOptional
	ahead.At = min(r.At+1, len(r.Source))
	ahead.advance()
	if ahead.Sees(closer) {
		brackets = kindIndicator
	}
	r.token(brackets, r.At+1)
	for r.err == nil && !r.Sees(closer) {
		if kind == kindMapping {
			r.flowPair(indent)
		} else {
			r.flowItem(indent)
		}
		if r.Sees(",") && !r.leaves(indent) {
			r.token(kindOptional, r.At+1)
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

func (r *reader) flowItem(indent int) {
	r.open(kindItem)
	if r.seesKey(true) {
		r.nest(kindMapping)
		r.flowPair(indent)
		r.unnest()
	} else {
		r.flowNode(indent, true)
	}
	r.close()
}

func (r *reader) flowPair(indent int) {
	r.open(kindPair)
	hasKey := !r.leaves(indent) && r.seesKey(true)
	if hasKey {
		r.key(true)
	}
	lacksValue := hasKey && kit.IsOneOf(r.ByteAt(r.At), ",}]") // {a: , b: 1}
	if !lacksValue {
		r.flowNode(indent, true)
	}
	r.close()
}
