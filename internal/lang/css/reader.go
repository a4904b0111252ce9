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
	cssStylesheet = iota
	cssRule
	cssSelector
	cssQuery
	cssBlock
	cssDeclaration
	cssCustomProperty
	cssGroup
	cssComment
	cssName
	cssNumber
	cssHash
	cssString
	cssURL
	cssPunctuation
)

var cssKinds = []string{
	"stylesheet", "rule", "selector", "query", "block", "declaration", "custom_property", "group",
	"comment", "name", "number", "hash", "string", "url", ".",
}

type cssToken struct {
	sort       css.TokenType
	start, end int
}

// A cssReader's place is the end of the last token that it took.
type cssReader struct {
	kit.Reading
	// The last of the tokens is an ErrorToken, which stands for the end.
	tokens, comments []cssToken
	depth            int
}

func cssRead(_, source string, tree *syntax.Sketch) error {
	r := cssReader{Reading: kit.Reading{Source: source, Tree: tree}}
	if err := r.tokenise(); err != nil {
		return err
	}
	if err := r.items(css.ErrorToken); err != nil {
		return err
	}
	r.takeComments()
	return nil
}

func (r *cssReader) tokenise() error {
	lexer := css.NewLexer(parse.NewInputString(r.Source))
	for at := 0; ; {
		sort, text := lexer.Next()
		token := cssToken{sort, at, at + len(text)}
		switch rest := r.Source[at:]; {
		case sort == css.WhitespaceToken:
		case sort == css.CommentToken && len(text) >= len("/**/") && strings.HasSuffix(rest[:len(text)], "*/"):
			r.comments = append(r.comments, token)
		case sort == css.CommentToken, sort == css.BadStringToken, sort == css.BadURLToken, sort == css.CDOToken, sort == css.CDCToken,
			strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "#{"), strings.HasPrefix(rest, "${"), sort == css.DelimToken && rest[0] == '\\':
			return r.Problem(kit.SyntaxErrorText, at)
		default:
			if r.tokens = append(r.tokens, token); sort == css.ErrorToken {
				return nil
			}
		}
		at = token.end
	}
}

func (r *cssReader) text() string { return r.Source[r.tokens[0].start:r.tokens[0].end] }

func (r *cssReader) takeComments() {
	for ; len(r.comments) > 0 && r.comments[0].start < r.tokens[0].start; r.comments = r.comments[1:] {
		r.Tree.Leaf(cssComment, r.comments[0].start, r.comments[0].end)
	}
}

func (r *cssReader) open(kind int) {
	r.takeComments()
	r.Tree.Open(kind, r.tokens[0].start)
	r.depth++
}

func (r *cssReader) close() {
	r.Tree.Close(r.At)
	r.depth--
}

func (r *cssReader) takeToken() {
	kind := cssPunctuation
	switch r.tokens[0].sort {
	case css.IdentToken, css.FunctionToken, css.AtKeywordToken, css.CustomPropertyNameToken, css.UnicodeRangeToken:
		kind = cssName
	case css.NumberToken, css.PercentageToken, css.DimensionToken:
		kind = cssNumber
	case css.HashToken:
		kind = cssHash
	case css.StringToken:
		kind = cssString
	case css.URLToken:
		kind = cssURL
	}
	r.takeComments()
	r.At = r.tokens[0].start
	r.Take(kind, r.tokens[0].end)
	r.tokens = r.tokens[1:]
}

// items reads rules and declarations up to the closer.
func (r *cssReader) items(closer css.TokenType) (err error) {
	for err == nil && r.tokens[0].sort != closer {
		switch first := r.tokens[0].sort; {
		case first == css.SemicolonToken:
			r.takeToken()
		case closer != css.ErrorToken && first == css.CustomPropertyNameToken && r.tokens[1].sort == css.ColonToken:
			err = r.values(cssCustomProperty)
		case first == css.AtKeywordToken || closer == css.ErrorToken || r.opensBlock():
			err = r.rule()
		default:
			err = r.values(cssDeclaration)
		}
	}
	return err
}

// opensBlock tells a nested rule from a declaration.
func (r *cssReader) opensBlock() bool {
	for _, token := range r.tokens {
		if token.sort == css.LeftBraceToken || token.sort == css.SemicolonToken || token.sort == css.RightBraceToken {
			return token.sort == css.LeftBraceToken
		}
	}
	return false
}

func (r *cssReader) rule() error {
	r.open(cssRule)
	defer r.close()
	prelude := cssSelector
	if kit.Lists("@media @supports @container @import @custom-media", strings.ToLower(r.text())) {
		prelude = cssQuery
	}
	isStatement := r.tokens[0].sort == css.AtKeywordToken
	if err := r.values(prelude); err != nil {
		return err
	}
	if r.tokens[0].sort != css.LeftBraceToken {
		if isStatement {
			return nil
		}
		return r.Problem(kit.SyntaxErrorText, r.At)
	}
	r.open(cssBlock)
	defer r.close()
	r.takeToken()
	if err := r.items(css.RightBraceToken); err != nil {
		return err
	}
	r.takeToken()
	return nil
}

// values reads a node that ends before a semicolon or a brace.
func (r *cssReader) values(kind int) error {
	r.open(kind)
	defer r.close()
	for {
		if err := r.value(); err != nil {
			return err
		}
		if next := r.tokens[0].sort; next == css.SemicolonToken || next == css.RightBraceToken || next == css.LeftBraceToken && kind != cssCustomProperty {
			return nil
		}
	}
}

// value reads one token, or brackets and what they hold.
func (r *cssReader) value() error {
	if r.depth > kit.MaxReadingDepth {
		return r.Problem(kit.TooDeepText, r.At)
	}
	kind, closer := cssGroup, css.RightParenthesisToken
	switch r.tokens[0].sort {
	case css.ErrorToken, css.RightParenthesisToken, css.RightBracketToken, css.RightBraceToken:
		return r.Problem(kit.SyntaxErrorText, r.tokens[0].start)
	case css.LeftBracketToken:
		closer = css.RightBracketToken
	case css.LeftBraceToken:
		closer = css.RightBraceToken
	case css.FunctionToken, css.LeftParenthesisToken:
		if strings.EqualFold(r.text(), "selector(") {
			kind = cssSelector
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
