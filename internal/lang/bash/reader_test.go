//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

func parse(ctx context.Context, source string) (*syntax.Tree, error) {
	language := lang.Named("bash")
	return language.Parse(ctx, language.Prepare(linediff.Split(source)), syntax.Options{Path: "a.bash", MaxDepth: 1000})
}

const everyConstruct = `#!/bin/bash
a=1 b+=2 c[i + 1]=3 d= e+= f=(1 [2]=b # c
	"d")
export g=$(h) i
x=1 command >a 2>&1 b {fd}<c <<<d &
! a | b |& c && d || e
function f { :; }
function g() ( : )
if a; then b; elif c; then d; else e; fi >a
while a; do b; done; until (a) do b; done
for a; do :; done; for a in b c; { :; }; for ((;;)) do :; done; select a in b; do :; done
case a in (a | b) ;; c) d ;& e) f ;;& *) esac
[[ ! -h a && ( b =~ (c d) || e < f ) ]]; ((a++)); let a=1 "b = 2"
time -p a; time; coproc a { b; }; coproc a b
echo "${a:-$(b)}" $'a' $"b" $[1] $((2)) <(a) >(b) @(a|b) ` + "`a` `b \\`c\\``" + ` a\
b
cat <<A <<-'B'
$(a)
A
	b
	B
exit
it's data
`

func TestReadsEveryConstruct(t *testing.T) {
	tree, err := parse(t.Context(), everyConstruct)
	require.NoError(t, err)
	assert.Empty(t, tree.Doubts)
	requireOnlyKnownTokens(t, tree)
}

// requireOnlyKnownTokens fails for text that the reader has left between its tokens.
func requireOnlyKnownTokens(t *testing.T, tree *syntax.Tree) {
	for _, atom := range tree.Atoms {
		isLeftOver := tree.KindName(atom.Node) == "" && atom.Class == syntax.ClassCode && atom.Text != ""
		require.False(t, isLeftOver, "%q", atom.Text)
	}
}

func TestSymbols(t *testing.T) {
	const source = "a=1\nexport b=(2) c\nd=3 run\nf() {\n\tlocal e=4\n\tg() { :; }\n}\nfunction h { :; }\nif x; then i=5; fi\n"
	tree, err := parse(t.Context(), source)
	require.NoError(t, err)
	var found []string
	for _, symbol := range tree.Symbols {
		found = append(found, symbol.Kind+" "+symbol.Name+": "+source[symbol.Start:symbol.BodyStart])
	}
	assert.Equal(t, []string{"variable a: a=", "variable b: b=", "function f: f() ", "function f.g: g() ", "function h: function h "}, found)
}

func TestReasonsForRefusing(t *testing.T) {
	for source, reason := range map[string]model.FallbackReason{
		"if a\n":            model.FallbackParseError,
		"[[ a\n]]\n":        model.FallbackParseError,
		"cat \"$0\"\n":      model.FallbackUnsafeText,
		"alias a='{'\n":     model.FallbackUnsafeText,
		"#!/bin/zsh\na\n":   model.FallbackUnsafeText,
		"a\nb\r\nif\r\nc\n": model.FallbackUnsafeText,
	} {
		_, err := parse(t.Context(), source)
		require.Error(t, err, source)
		assert.Equal(t, reason, fallback.ReasonOf(err), source)
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, level := range [][2]string{{"{ ", "; }"}, {"( ", " )"}, {"a $(", ")"}, {`a "$(`, `)"`}, {"time ", ""}, {"f() ", ""}} {
		for _, depth := range []int{2000, 200_000} {
			_, err := parse(t.Context(), strings.Repeat(level[0], depth)+"a"+strings.Repeat(level[1], depth))
			assert.Equal(t, model.FallbackTooDeep, fallback.ReasonOf(err), level)
		}
	}
	const depth = 200_000
	for _, source := range []string{
		"a " + strings.Repeat("${a:-", depth), "((" + strings.Repeat("(", depth), "((" + strings.Repeat("a+", depth), "[[ " + strings.Repeat("! ", depth),
	} {
		_, err := parse(t.Context(), source)
		assert.Equal(t, model.FallbackTooDeep, fallback.ReasonOf(err), source[:10])
	}
}

func TestLongChainIsNotDeep(t *testing.T) {
	_, err := parse(t.Context(), strings.Repeat("a | b && ", 2000)+"c\n")
	assert.NoError(t, err)
}

func TestCancellationStopsTheParserInsideAToken(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	// A parser that went on to the end would report the unclosed quote.
	_, err := parse(ctx, "a '"+strings.Repeat("b", 1<<20))
	assert.ErrorIs(t, err, context.Canceled)
}

func FuzzReader(f *testing.F) {
	f.Add(everyConstruct)
	for line := range strings.Lines(everyConstruct) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, source string) {
		tree, err := parse(t.Context(), source)
		if err != nil {
			require.NotEqual(t, model.FallbackInternalError, fallback.ReasonOf(err))
			return
		}
		requireOnlyKnownTokens(t, tree)
	})
}
