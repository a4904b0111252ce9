package tokencmd_test

import (
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/internal/tokencmd"
)

func TestCountsOneTextALine(t *testing.T) {
	counter, err := tokencmd.Start(t.Context(), `while read -r line; do printf '%s\r\n' ${#line}; done`, time.Minute, io.Discard)
	require.NoError(t, err)
	assert.Equal(t, len(`"a\nb"`), counter.Count("a\nb"))
	assert.Equal(t, len(`""`), counter.Count(""))
	assert.NoError(t, counter.Close())
}

func TestFailures(t *testing.T) {
	for _, c := range []struct {
		command  string
		patience time.Duration
		want     string
	}{
		{"exit 1", time.Minute, "ended without an answer"},
		{"read line; echo many", time.Minute, `"many" is not a count`},
		{"cat >/dev/null", time.Millisecond, "it must flush each line"},
	} {
		counter, err := tokencmd.Start(t.Context(), c.command, c.patience, io.Discard)
		require.NoError(t, err)
		assert.Zero(t, counter.Count("a")+counter.Count("b"))
		assert.ErrorContains(t, counter.Close(), c.want)
	}
}
