package engine

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/astdiff"
	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

// unmarked aligns two texts and flags nothing, as if every rule for marking had failed.
func unmarked(t *testing.T, before, after string) *verdict {
	both := texts{before: linediff.Split(before), after: linediff.Split(after)}
	both.blocks = linediff.Lines(both.before, both.after, linediff.Options{}).Blocks
	parser := newParser(lang.Named("json"), "a.json", both, Options{Options: model.Options{Limits: model.Limits{}.WithDefaults()}})
	pair, err := parser.parsePair(t.Context())
	require.NoError(t, err)
	v, err := match(t.Context(), parser, pair)
	require.NoError(t, err)
	return v
}

func TestCheckAloneFindsAMissedChange(t *testing.T) {
	v := unmarked(t, "[1 ,\n2,\n3]\n", "[1,\n2,\n4]\n")
	require.NoError(t, v.check(t.Context()))
	assert.Equal(t, []bool{false, true}, v.applied)
	assert.True(t, v.marks.New.Significant(2))
	assert.False(t, v.marks.New.Significant(0))
}

func TestCheckGivesUpLoudlyOnManyMissedChanges(t *testing.T) {
	const before = "[0,\n\"a\",\n0,\n\"b\",\n0,\n\"c\",\n0,\n\"d\",\n0]\n"
	v := unmarked(t, before, strings.ReplaceAll(before, "0", "1"))
	require.NoError(t, v.check(t.Context()))
	assert.NotContains(t, v.applied, false)
	assert.True(t, v.marks.New.Significant(8))
	assert.Equal(t, model.FallbackCheckFailed, v.fallbackReason)
}

func TestMixtureThatDoesNotParseIsWrong(t *testing.T) {
	v := unmarked(t, "[\n1\n]\n", "[[\n1\n]]\n")
	v.applied = []bool{true, false}
	line, err := v.firstWrongLine(t.Context())
	require.NoError(t, err)
	assert.EqualValues(t, 0, line)
}

func TestCrossedPartnersAreRefused(t *testing.T) {
	pair := unmarked(t, "[1, 1]\n", "[1,  1]\n").pair
	changes := astdiff.ChangeMap{Old: pair.Old.NodePartner, New: pair.New.NodePartner}
	require.NoError(t, pair.Adopt(changes))
	first, second := pair.Old.Atoms[1].Node, pair.Old.Atoms[3].Node
	for _, partners := range [][]int32{changes.Old, changes.New} {
		partners[first], partners[second] = partners[second], partners[first]
	}
	assert.Equal(t, model.FallbackCheckFailed, fallback.ReasonOf(pair.Adopt(changes)))
}

func TestPanicInARuleCostsOnlyTheSyntax(t *testing.T) {
	faulty := &syntax.Language{Reader: lang.Named("json").Reader, Gap: func(syntax.Gap) string { panic("boom") }}
	result := Compare(t.Context(), model.Pair{NewPath: "a.json", Old: []byte("[1]\n"), New: []byte("[ 1]\n")}, Options{Rules: faulty})
	assert.Equal(t, model.FallbackInternalError, result.FallbackReason)
	require.Len(t, result.Hunks, 1)
	assert.True(t, result.Hunks[0].Significant())
}
