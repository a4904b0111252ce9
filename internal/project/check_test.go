package project

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/astdiff"
	"github.com/siftdiff/siftdiff/internal/lang"
	_ "github.com/siftdiff/siftdiff/internal/lang/all"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
)

// unmarked aligns two texts and flags nothing, as if every rule for marking had failed.
func unmarked(t *testing.T, before, after string) *projection {
	in := Input{
		Language: lang.Named("json"), Before: linediff.Split(before), After: linediff.Split(after),
		Ignore: Format | Style | Comment, Parse: syntax.Options{MaxDepth: 100}, MaxBytes: 1000,
	}
	in.Blocks = linediff.Lines(in.Before, in.After, linediff.Options{}).Blocks
	p := &projection{Input: in}
	require.NoError(t, p.parse(t.Context()))
	changes, err := astdiff.Match(t.Context(), p.before.Tree, p.after.Tree, astdiff.Options{MaxVertices: 1000})
	require.NoError(t, err)
	p.before.adopt(changes.Old)
	p.after.adopt(changes.New)
	return p
}

func TestCheckAloneFindsAMissedChange(t *testing.T) {
	p := unmarked(t, "[1 ,\n2,\n3]\n", "[1,\n2,\n4]\n")
	applied, err := p.check(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []bool{false, true}, applied)
	assert.True(t, p.after.significant(2))
	assert.False(t, p.after.significant(0))
}

func TestCheckGivesUpLoudlyOnManyMissedChanges(t *testing.T) {
	const before = "[0,\n\"a\",\n0,\n\"b\",\n0,\n\"c\",\n0,\n\"d\",\n0]\n"
	p := unmarked(t, before, strings.ReplaceAll(before, "0", "1"))
	applied, err := p.check(t.Context())
	require.NoError(t, err)
	assert.NotContains(t, applied, false)
	assert.True(t, p.after.significant(8))
	assert.Len(t, p.fallbacks, 1)
}

func TestMixtureThatDoesNotParseIsWrong(t *testing.T) {
	p := unmarked(t, "[\n1\n]\n", "[[\n1\n]]\n")
	line, err := p.firstWrongLine(t.Context(), []bool{true, false})
	require.NoError(t, err)
	assert.EqualValues(t, 0, line)
}

func TestCrossedPartnersAreRefused(t *testing.T) {
	p := unmarked(t, "[1, 1]\n", "[1,  1]\n")
	require.True(t, p.partnersAscend())
	slices.Reverse(p.before.partner[1:4])
	slices.Reverse(p.after.partner[1:4])
	assert.False(t, p.partnersAscend())
}
