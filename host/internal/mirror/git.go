package mirror

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/siftdiff/siftdiff/internal/git"
)

// errUnreachable is a remote that gives nothing, whatever is asked for.
var errUnreachable = errors.New("git")

// A Remote is a repository on a code host.
type Remote struct {
	URL string
	// Authorization, if set, is that header's value for URLs below Root.
	Root, Authorization string
	// Redact removes credentials from what git says.
	Redact *strings.Replacer
	// Timeout is the longest that the host may stay silent.
	Timeout time.Duration
}

// environment passes the credentials, which thus are in no argument and no file.
func (r Remote) environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		logsCredentials := strings.HasPrefix(name, "GIT_TRACE") || name == "GIT_CURL_VERBOSE"
		return logsCredentials || git.NamesRepository(name)
	})
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	set := func(key, value string) {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, value))
		count++
	}
	set("maintenance.auto", "false") // It would repack under those who read.
	set("http.lowSpeedLimit", "1")
	set("http.lowSpeedTime", strconv.Itoa(max(int(r.Timeout.Seconds()), 1)))
	// Git would take the header along to wherever a redirect points. The setting for the longest URL wins.
	set("http.followRedirects", "false")
	set("http."+r.URL+".followRedirects", "false")
	if r.Authorization != "" {
		set("credential.helper", "")
		set("http."+r.Root+".extraHeader", "Authorization: "+r.Authorization)
	}
	return append(env, "GIT_CONFIG_COUNT="+strconv.Itoa(count), "LC_ALL=C", "GIT_TRACE2=0", "GIT_TRACE2_EVENT=0", "GIT_TRACE2_PERF=0",
		"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "GCM_INTERACTIVE=never")
}

func (m *Mirror) git(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--git-dir=" + m.Dir}, args...)...)
	var stderr strings.Builder
	cmd.Env, cmd.Stderr = m.remote.environment(), &stderr
	// An interrupted git removes its lock files and ends its helpers; a killed one does not.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, time.Second/2
	out, err := cmd.Output()
	if err == nil || ctx.Err() != nil {
		return strings.TrimSpace(string(out)), ctx.Err()
	}
	reason := ""
	for line := range strings.Lines(m.remote.Redact.Replace(stderr.String())) {
		if kind, text, _ := strings.Cut(strings.TrimSpace(line), ": "); kind == "fatal" || kind == "error" {
			reason = cmp.Or(reason, text)
		}
	}
	switch {
	case strings.HasPrefix(reason, "could not read Username"):
		return "", fmt.Errorf("%w: not authenticated", errUnreachable)
	case strings.HasPrefix(reason, "unable to access"):
		return "", fmt.Errorf("%w: %s", errUnreachable, reason)
	default:
		return "", fmt.Errorf("git: %s", cmp.Or(reason, err.Error()))
	}
}
