package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// The step runs as a runner would run it, with this test's binary as siftdiff.
func TestActionsLastStep(t *testing.T) {
	metadata, err := os.ReadFile("../../action.yml")
	require.NoError(t, err)
	var action struct {
		Runs struct{ Steps []struct{ Run string } }
	}
	require.NoError(t, yaml.Unmarshal(metadata, &action))
	script := action.Runs.Steps[len(action.Runs.Steps)-1].Run

	server, _ := besidePullRequest(t, "github")
	write(t, "the answer", fencedAnswer)
	step := func(variables ...string) {
		bash := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
		bash.Env = append(os.Environ(), "RUNNER_TEMP=.", "GITHUB_OUTPUT=outputs", "GITHUB_STEP_SUMMARY=page", "SIFTDIFF_URL="+server.PullURL)
		bash.Env = append(bash.Env, variables...)
		out, err := bash.CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
	const ask = `SIFTDIFF_ASK=cat "the answer"`

	step(ask, "SIFTDIFF_READ_ONLY=true")
	page, _ := os.ReadFile("page")
	assert.Contains(t, string(page), "a.py")
	assert.Empty(t, server.Comments())

	step()
	assert.Len(t, server.Comments(), 1)

	step(ask, "SIFTDIFF_FLAGS=--pace 0\n--no-mirror\n")
	result, _ := os.ReadFile("siftdiff.json")
	assert.Equal(t, "0 [posted posted present]", fates(t, printed{stdout: string(result)}))
}
