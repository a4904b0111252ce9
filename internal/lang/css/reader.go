//go:build !siftdiff_no_css && (!siftdiff_only || siftdiff_css)

package css

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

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
	kindGroup
	kindForeign // a function, a prelude or a declaration in a dialect that we do not know
	kindComment
	kindName
	kindNumber
	kindHash
	kindString
	kindURL
	kindPunctuation
)

var kindNames = []string{
	"stylesheet", "rule", "selector", "query", "block", "declaration", "custom_property", "group", "foreign",
	"comment", "name", "number", "hash", "string", "url", ".",
}

type lexeme struct {
	sort       css.TokenType
	start, end int
}

// A reader's place is the end of the last token that it took.
type reader struct {
	kit.Reading
	// The last of the tokens is an ErrorToken, which stands for the end.
	tokens, comments []lexeme
	depth            int
	inForeignRule    bool
}

func read(_, source string, tree *syntax.Sketch) error {
	r := reader{Reading: kit.Reading{Source: source, Tree: tree}}
	if err := r.tokenise(); err != nil {
		return err
	}
	if err := r.items(css.ErrorToken); err != nil {
		return err
	}
	r.takeComments()
	return nil
}

func (r *reader) tokenise() error {
	lexer := css.NewLexer(parse.NewInputString(r.Source))
	for at := 0; ; {
		sort, text := lexer.Next()
		token := lexeme{sort, at, at + len(text)}
		switch rest := r.Source[at:]; {
		case sort == css.WhitespaceToken:
		case sort == css.CommentToken && len(text) >= len("/**/") && strings.HasSuffix(rest[:len(text)], "*/"):
			r.comments = append(r.comments, token)
		case sort == css.CommentToken, isForeign(sort, rest): // Such a comment is not closed.
			return r.Problem(syntax.CouldNotParse, at)
		default:
			r.tokens = append(r.tokens, token)
			if sort == css.ErrorToken {
				return nil
			}
		}
		at = token.end
	}
}

// isForeign reports whether the token at the start of rest is broken, or belongs to another language.
func isForeign(sort css.TokenType, rest string) bool {
	switch sort {
	case css.BadStringToken, css.BadURLToken, css.CDOToken, css.CDCToken: // The last two are <!-- and -->.
		return true
	}
	isStrayBackslash := sort == css.DelimToken && rest[0] == '\\'
	isPreprocessed := strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "#{") || strings.HasPrefix(rest, "${")
	return isStrayBackslash || isPreprocessed
}

func (r *reader) text() string { return r.Source[r.tokens[0].start:r.tokens[0].end] }

func (r *reader) takeComments() {
	for ; len(r.comments) > 0 && r.comments[0].start < r.tokens[0].start; r.comments = r.comments[1:] {
		r.Tree.Leaf(kindComment, r.comments[0].start, r.comments[0].end)
	}
}

func (r *reader) open(kind int) {
	r.takeComments()
	r.Tree.Open(kind, r.tokens[0].start)
	r.depth++
}

func (r *reader) close() {
	r.Tree.Close(r.At)
	r.depth--
}

func (r *reader) takeToken() {
	kind := kindPunctuation
	switch r.tokens[0].sort {
	case css.IdentToken, css.FunctionToken, css.AtKeywordToken, css.CustomPropertyNameToken, css.UnicodeRangeToken:
		kind = kindName
	case css.NumberToken, css.PercentageToken, css.DimensionToken:
		kind = kindNumber
	case css.HashToken:
		kind = kindHash
	case css.StringToken:
		kind = kindString
	case css.URLToken:
		kind = kindURL
	}
	r.takeComments()
	r.At = r.tokens[0].start
	r.Take(kind, r.tokens[0].end)
	r.tokens = r.tokens[1:]
}

// items reads rules and declarations up to the closer.
func (r *reader) items(closer css.TokenType) (err error) {
	inBlock := closer != css.ErrorToken
	for err == nil && r.tokens[0].sort != closer {
		switch first := r.tokens[0].sort; {
		case first == css.SemicolonToken:
			r.takeToken()
		case inBlock && first == css.CustomPropertyNameToken && r.tokens[1].sort == css.ColonToken: // --gap: 1px
			err = r.values(kindCustomProperty)
		case first == css.AtKeywordToken || !inBlock || r.opensBlock():
			err = r.rule()
		default:
			err = r.values(kindDeclaration)
		}
	}
	return err
}

// opensBlock tells a nested rule from a declaration.
func (r *reader) opensBlock() bool {
	for _, token := range r.tokens {
		if token.sort == css.LeftBraceToken || token.sort == css.SemicolonToken || token.sort == css.RightBraceToken {
			return token.sort == css.LeftBraceToken
		}
	}
	return false
}

func (r *reader) rule() error {
	r.open(kindRule)
	defer r.close()
	if !r.inForeignRule && r.startsForeignRule() {
		r.inForeignRule = true
		defer func() { r.inForeignRule = false }()
	}
	prelude := kindSelector
	if kit.Lists("@media @supports @container @import @custom-media", strings.ToLower(r.text())) {
		prelude = kindQuery
	}
	isStatement := r.tokens[0].sort == css.AtKeywordToken // @import "a"; needs no block.
	if err := r.values(prelude); err != nil {
		return err
	}
	if r.tokens[0].sort != css.LeftBraceToken {
		if isStatement {
			return nil
		}
		return r.Problem(syntax.CouldNotParse, r.At)
	}
	r.open(kindBlock)
	defer r.close()
	r.takeToken()
	if err := r.items(css.RightBraceToken); err != nil {
		return err
	}
	r.takeToken()
	return nil
}

// values reads a node that ends before a semicolon or a brace.
func (r *reader) values(kind int) error {
	if r.inForeignRule && kind != kindCustomProperty {
		kind = kindForeign
	}
	r.open(kind)
	defer r.close()
	for {
		if err := r.value(); err != nil {
			return err
		}
		next := r.tokens[0].sort
		startsBlock := next == css.LeftBraceToken && kind != kindCustomProperty // --a: {b} is one value.
		if next == css.SemicolonToken || next == css.RightBraceToken || startsBlock {
			return nil
		}
	}
}

// value reads one token, or brackets and what they hold.
func (r *reader) value() error {
	if r.depth > kit.MaxReadingDepth {
		return r.Problem(kit.TooDeepText, r.At)
	}
	kind, closer := kindGroup, css.RightParenthesisToken
	switch r.tokens[0].sort {
	case css.ErrorToken, css.RightParenthesisToken, css.RightBracketToken, css.RightBraceToken:
		return r.Problem(syntax.CouldNotParse, r.tokens[0].start)
	case css.LeftBracketToken:
		closer = css.RightBracketToken
	case css.LeftBraceToken:
		closer = css.RightBraceToken
	case css.FunctionToken, css.LeftParenthesisToken:
		switch name := bareName(r.text()); {
		case name == "selector": // @supports selector(a > b)
			kind = kindSelector
		case name != "" && !kit.Lists(knownFunctions, name):
			kind = kindForeign
		}
	default:
		r.takeToken()
		return nil
	}
	r.open(kind)
	defer r.close()
	for r.takeToken(); r.tokens[0].sort != closer; {
		if err := r.value(); err != nil {
			return err
		}
	}
	r.takeToken()
	return nil
}
