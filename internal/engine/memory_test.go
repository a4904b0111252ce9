package engine

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

const workers = 16

// mostAtOnce compares files whose sides have so many bytes together, until it has seen
// enough. It returns how many were parsed at the same time. A deadlock fails the test.
func mostAtOnce(t *testing.T, bytes, enough int) (most int) {
	var mu sync.Mutex
	running := 0
	count := func(step int) {
		mu.Lock()
		defer mu.Unlock()
		running += step
		most = max(most, running)
	}
	slow := &syntax.Language{Reader: &syntax.Reader{Kinds: []string{"file"}, Read: func(string, string, *syntax.Sketch) error {
		count(1)
		time.Sleep(time.Second) // The test's clock moves only once every worker waits.
		count(-1)
		return nil
	}}}
	line := strings.Repeat("a", bytes/2-2)
	pairs := make([]model.Pair, 2*workers)
	for i := range pairs {
		pairs[i] = model.Pair{NewPath: fmt.Sprint(i, ".json"), Old: []byte(line + "\n1"), New: []byte(line + "\n2")}
	}
	synctest.Test(t, func(t *testing.T) {
		seen := 0
		for result := range CompareInOrder(t.Context(), pairs, Options{Options: model.Options{Jobs: workers}, Rules: slow}) {
			require.Equal(t, pairs[seen].NewPath, result.NewPath)
			if seen++; seen == enough {
				break
			}
		}
		require.Equal(t, enough, seen)
	})
	return most
}

func TestWorkersShareTheMemoryForTrees(t *testing.T) {
	const fillsIt = treeAllowance / bytesPerParsedByte
	assert.Equal(t, workers, mostAtOnce(t, 100, 2*workers), "small files")
	assert.Contains(t, []int{3, 4}, mostAtOnce(t, fillsIt/3-100, 2*workers), "three fit, and the oldest needs no room")
	assert.Equal(t, 1, mostAtOnce(t, fillsIt+100, 4), "none fits, and the caller leaves while they wait")
}
