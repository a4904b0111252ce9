package siftdiff_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
)

// Budgets this small end within the parse of a verdict case, each at another token.
func TestParseCanBeCutShortAnywhere(t *testing.T) {
	cases, cut := verdictCases(t), 0
	for i, c := range cases {
		opts := siftdiff.Options{Limits: siftdiff.Limits{ParseTimeout: time.Duration(1 + i*997%30_000)}}
		file := compare(t, c.Path, c.Old, c.New, opts)
		if file.FallbackReason != siftdiff.FallbackTimeout {
			continue
		}
		cut++
		require.Equal(t, file, compare(t, c.Path, c.Old, c.New, opts), c.ID)
		for _, row := range changedRows(file) {
			require.True(t, row.Significant, c.ID)
		}
	}
	assert.Greater(t, cut, len(cases)/10)
	assert.Less(t, cut, len(cases)*9/10)
}
