package jsoninput_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/internal/jsoninput"
)

func TestLimit(t *testing.T) {
	full := strings.Repeat("1", 1<<20)
	data, err := jsoninput.ReadAll(strings.NewReader(full), 1)
	require.NoError(t, err)
	assert.Len(t, data, len(full))
	_, err = jsoninput.ReadAll(strings.NewReader(full+"1"), 1)
	assert.EqualError(t, err, "input is over the limit of 1048576 bytes")
}
