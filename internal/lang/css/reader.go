package css

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The bundled grammar rejects much current CSS and guesses where tokens end.
// This reader follows CSS Syntax Level 3, which needs no list of features.
const (
	kindStylesheet = iota
	kindRule
	kindSelector
	kindQuery
	kindBlock
	kindDeclaration
	kindCustomProperty
	kindAssignment // $gap: 1px, or @gap: 1px
	kindScript     // a preprocessor's own statement, such as "@if $a" or ".mixin(1px)"
	kindInterpolation
	kindGroup
	kindForeign // a function, a prelude or a declaration in a dialect that we do not know
	kindComment
	kindName
	kindCallee  // the name before the arguments or parameters of a script
	kindKeyword // a word of a script that parentheses follow, such as "not"
	kindVariable
	kindNumber
	kindHash
	kindString
	kindURL
	kindColon // the one after a property or a variable that is set
	kindPunctuation
)

var kindNames = []string{
	"stylesheet", "rule", "selector", "query", "block", "declaration", "custom_property", "assignment", "script", "interpolation",
	"group", "foreign", "comment", "name", "callee", "keyword", "variable", "number", "hash", "string", "url", ":", ".",
}

// A reader's place is the end of the last token that it took.
type reader struct {
	lexer
	depth          int
	statementStart int32
	inForeignRule  bool
	// context is the kind of the innermost open node that is not a mere group.
	context int
}

func (d dialect) read(_, source string, tree *syntax.Sketch) error {
	r := reader{lexer: lexer{Reading: kit.Reading{Source: source, Tree: tree}, dialect: d}}
	if err := r.tokenise(); err != nil {
		return err
	}
	if err := r.items(sortEnd); err != nil {
		return err
	}
	r.takeComments()
	return nil
}

// peek is the token that comes after so many others.
func (r *reader) peek(skipped int) token { return r.tokens[min(skipped, len(r.tokens)-1)] }

func (r *reader) textOf(t token) string { return r.Source[t.start:t.end] }

func (r *reader) text() string { return r.textOf(r.tokens[0]) }

func (r *reader) sort() tokenSort { return r.tokens[0].sort }

func (r *reader) failure() error { return r.Problem(syntax.CouldNotParse, int(r.tokens[0].start)) }

func (r *reader) takeComments() {
	for ; len(r.comments) > 0 && r.comments[0].start < r.tokens[0].start; r.comments = r.comments[1:] {
		r.Tree.Leaf(kindComment, int(r.comments[0].start), int(r.comments[0].end))
	}
}

// open starts a node, and returns the context to which [reader.close] goes back.
func (r *reader) open(kind int) (outer int) {
	r.takeComments()
	r.Tree.Open(kind, int(r.tokens[0].start))
	r.depth++
	outer = r.context
	if kind != kindGroup {
		r.context = kind
	}
	return outer
}

func (r *reader) close(outer int) {
	r.Tree.Close(r.At)
	r.depth--
	r.context = outer
}

func (r *reader) takeToken() {
	kind := kindPunctuation
	switch r.sort() {
	case sortName, sortFunction:
		kind = kindName
	case sortAtKeyword:
		kind = kindName
		if r.dialect == less && !r.startsStatement() {
			kind = kindVariable
		}
	case sortVariable:
		kind = kindVariable
	case sortInterpolation:
		kind = kindInterpolation
	case sortNumber:
		kind = kindNumber
	case sortHash:
		kind = kindHash
	case sortString:
		kind = kindString
	case sortURL:
		kind = kindURL
	}
	r.takeAs(kind)
}

func (r *reader) takeAs(kind int) {
	r.takeComments()
	r.At = int(r.tokens[0].start)
	r.Take(kind, int(r.tokens[0].end))
	r.tokens = r.tokens[1:]
}

// items reads rules and declarations up to the closer.
func (r *reader) items(closer tokenSort) (err error) {
	for err == nil && r.sort() != closer {
		if r.sort() == ';' {
			r.takeToken()
		} else {
			r.statementStart = r.tokens[0].start
			err = r.item(closer != sortEnd)
		}
	}
	return err
}

func (r *reader) startsStatement() bool { return r.tokens[0].start == r.statementStart }

func (r *reader) item(inBlock bool) error {
	colon := r.findColon()
	isCustomProperty := colon > 0 && strings.HasPrefix(r.text(), "--")
	switch {
	case inBlock && isCustomProperty:
		return r.declaration(kindCustomProperty, colon)
	case r.dialect == scss:
		return r.scssItem(inBlock, colon)
	case r.dialect == less:
		return r.lessItem(inBlock, colon)
	}
	return r.cssItem(inBlock, colon)
}

func (r *reader) cssItem(inBlock bool, colon int) error {
	if r.sort() == sortAtKeyword || !inBlock || r.opensBlock() {
		return r.cssRule()
	}
	return r.declaration(kindDeclaration, colon)
}

// findColon counts the tokens of a name that a colon follows, such as "*zoom" or "a-#{$b}". Without one it is 0.
func (r *reader) findColon() int {
	interpolations := 0
	for i, t := range r.tokens {
		switch {
		case t.sort == sortInterpolationStart && (interpolations > 0 || i == 0 || t.start == r.tokens[i-1].end):
			interpolations++
		case t.sort == '}' && interpolations > 0:
			interpolations--
		case interpolations > 0:
		case t.sort == ':':
			return i
		case i > 0 && t.start > r.tokens[i-1].end, t.sort == sortFunction, kit.IsOneOf(byte(t.sort), "{}()[];,"):
			return 0
		}
	}
	return 0
}

// opensBlock tells a nested rule from a declaration.
func (r *reader) opensBlock() bool {
	depth := 0
	for i, t := range r.tokens {
		switch t.sort {
		case '{', '}', ';':
			if depth <= 0 {
				r.Tree.Spend(i) // Less nests blocks in arguments, which are passed again for each level.
				return t.sort == '{'
			}
		}
		switch t.sort {
		case '{', '(', sortFunction, sortInterpolationStart:
			depth++
		case '}', ')':
			depth--
		}
	}
	return false
}

func (r *reader) cssRule() error {
	if !r.inForeignRule && r.startsForeignRule() {
		r.inForeignRule = true
		defer func() { r.inForeignRule = false }()
	}
	isAtRule, prelude := r.sort() == sortAtKeyword, kindSelector
	if isAtRule && kit.Lists("@media @supports @container @import @custom-media", strings.ToLower(r.text())) {
		prelude = kindQuery
	}
	return r.rule(!isAtRule, func() error { return r.values(prelude, r.value) }) // @import "a"; needs no block.
}

// rule reads a prelude and the block after it.
func (r *reader) rule(needsBlock bool, prelude func() error) error {
	defer r.close(r.open(kindRule))
	switch err := prelude(); {
	case err != nil:
		return err
	case r.sort() == '{':
		return r.block()
	case needsBlock:
		return r.Problem(syntax.CouldNotParse, r.At)
	}
	return nil
}

func (r *reader) block() error {
	if r.depth > kit.MaxReadingDepth {
		return r.Problem(kit.TooDeepText, r.At)
	}
	defer r.close(r.open(kindBlock))
	r.takeToken()
	if err := r.items('}'); err != nil {
		return err
	}
	r.takeToken()
	return nil
}

// declaration reads a name and a value. The colon between them comes after so many tokens, if that is not 0.
func (r *reader) declaration(kind, colon int) error {
	colonStart := r.peek(colon).start
	return r.values(kind, func() error {
		if colon == 0 || r.tokens[0].start != colonStart {
			return r.value()
		}
		r.takeAs(kindColon)
		return nil
	})
}

// values reads a node that ends before a semicolon or a brace, one part at a time.
func (r *reader) values(kind int, part func() error) error {
	if r.inForeignRule && kind != kindCustomProperty {
		kind = kindForeign
	}
	defer r.close(r.open(kind))
	for {
		if err := part(); err != nil {
			return err
		}
		if kind == kindCustomProperty && r.seesLineComment() { // --home: https://a.example;
			return r.failure()
		}
		next := r.sort()
		startsBlock := next == '{' && kind != kindCustomProperty // --a: {b} is one value.
		endsFile := next == sortEnd && r.dialect == scss
		if next == ';' || next == '}' || startsBlock || endsFile {
			return nil
		}
	}
}

// seesLineComment reports whether one lies before the next token.
func (r *reader) seesLineComment() bool {
	for _, comment := range r.comments {
		if comment.start > r.tokens[0].start {
			break
		}
		if strings.HasPrefix(r.textOf(comment), "//") {
			return true
		}
	}
	return false
}

// value reads one token, or brackets and what they hold.
func (r *reader) value() error {
	if r.depth > kit.MaxReadingDepth {
		return r.Problem(kit.TooDeepText, r.At)
	}
	switch r.sort() {
	case sortEnd, ')', ']', '}':
		return r.failure()
	case '[':
		return r.group(kindGroup, ']')
	case '{':
		if r.dialect == less && r.evaluates() { // .mixin({ color: red; })
			return r.block()
		}
		return r.group(kindGroup, '}')
	case sortInterpolationStart:
		return r.group(kindInterpolation, '}')
	case '(':
		return r.group(kindGroup, ')')
	case sortFunction:
		return r.group(r.kindOfFunction(), ')')
	}
	r.takeToken()
	return nil
}

func (r *reader) group(kind int, closer tokenSort) error {
	defer r.close(r.open(kind))
	for r.takeToken(); ; {
		if r.copiesBrackets() && r.seesLineComment() {
			return r.failure()
		}
		if r.sort() == closer {
			r.takeToken()
			return nil
		}
		if err := r.value(); err != nil {
			return err
		}
	}
}
