package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/siftdiff/siftdiff/host"
	"github.com/siftdiff/siftdiff/internal/input"
)

// Command returns a model that runs a shell command, with the prompt on its standard input and
// the answer on its standard output. Its messages go to stderr, which may be nil.
//
// The command gets the environment of [host.WithoutTokens]. That is no sandbox: it can read whatever its user can.
func Command(line string, stderr io.Writer) Model {
	return func(ctx context.Context, prompt string) (string, error) {
		command := exec.CommandContext(ctx, "sh", "-c", line)
		var answer boundedText
		command.Env, command.Stdin, command.Stdout, command.Stderr = host.WithoutTokens(os.Environ()), strings.NewReader(prompt), &answer, stderr
		// A server that the command has started may keep its output open.
		command.WaitDelay = 5 * time.Second
		if err := command.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
			return "", fmt.Errorf("the model's command failed: %w", cmp.Or(answer.err, err))
		}
		return answer.text.String(), nil
	}
}

type boundedText struct {
	text strings.Builder
	err  error
}

func (b *boundedText) Write(data []byte) (int, error) {
	if b.text.Len()+len(data) > input.DefaultLimit {
		b.err = fmt.Errorf("its answer is over %d bytes", input.DefaultLimit)
		return 0, b.err
	}
	return b.text.Write(data)
}
