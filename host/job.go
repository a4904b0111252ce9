package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/mirror"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

// A job is the work on one request.
type job struct {
	config  Config
	request Request
	place   *place
	forge   forge.Forge
	// pull has no Number if two commits are compared.
	pull forge.Pull

	// mirrorMu makes the files that need the mirror wait for one fetch.
	mirrorMu sync.Mutex
	mirror   *mirror.Mirror
	fetched  map[string]error // by commit

	mu       sync.Mutex
	progress Progress
	cleanups []func() error
}

func newJob(config Config, request Request, place *place) *job {
	j := &job{config: config, request: request, place: place, fetched: map[string]error{}}
	api := &rest.Client{
		Root: place.api, Header: place.apiHeader(), Redact: place.redactor(), Quirks: place.host.Quirks,
		Transport: config.Transport, Timeout: config.Timeout, MaxWait: config.MaxWait, Backoff: config.RetryDelay,
		Pace: cmp.Or(config.Pace, place.host.Pace),
		OnLimit: func(pause time.Duration) {
			j.report(fmt.Sprintf("waiting %s for the rate limit", max(pause, time.Second).Round(time.Second)), 0, 0)
		},
	}
	j.forge = place.host.Open(api, place.project)
	return j
}

// report adds to the counts of files.
func (j *job) report(stage string, done, total int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.progress = Progress{stage, j.progress.Done + done, j.progress.Total + total}
	if j.request.Progress != nil {
		j.request.Progress(j.progress)
	}
}

func (j *job) onClose(cleanup func() error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.cleanups = append(j.cleanups, cleanup)
}

// close loses no result for a file that it cannot remove.
func (j *job) close() {
	for _, cleanup := range slices.Backward(j.cleanups) {
		_ = cleanup()
	}
}

// pullRefs names the refs that the host keeps for the pull request, where it does.
func (j *job) pullRefs() (head, merge string) {
	number := strconv.Itoa(j.place.number)
	return strings.ReplaceAll(j.place.host.HeadRef, "{number}", number), strings.ReplaceAll(j.place.host.MergeRef, "{number}", number)
}

// mirrorWith returns the mirror once it has the commits. A fetch that failed is not tried again.
func (j *job) mirrorWith(ctx context.Context, commits ...string) (*mirror.Mirror, error) {
	j.mirrorMu.Lock()
	defer j.mirrorMu.Unlock()
	if err := j.openMirror(ctx); err != nil {
		return nil, err
	}
	var missing []string
	for _, commit := range commits {
		if err, tried := j.fetched[commit]; err != nil {
			return nil, err
		} else if !tried {
			missing = append(missing, commit)
		}
	}
	if len(missing) == 0 {
		return j.mirror, nil
	}
	var origins []mirror.Origin
	if j.pull.Fork != "" {
		origins = append(origins, mirror.Origin{URL: j.place.cloneURL(j.pull.Fork), Ref: "refs/heads/*"})
	}
	if ref := cmp.Or(j.pullRefs()); ref != "" && j.place.number != 0 {
		origins = append(origins, mirror.Origin{Ref: ref})
	}
	j.report("fetching into the mirror", 0, 0)
	err := j.mirror.Need(ctx, missing, append(origins, mirror.Origin{Ref: "refs/heads/*"}))
	for _, commit := range missing {
		j.fetched[commit] = err
	}
	return j.mirror, err
}

func (j *job) openMirror(ctx context.Context) (err error) {
	if j.config.NoMirror {
		return errors.New("turned off")
	}
	if j.mirror != nil {
		return nil
	}
	store := mirror.Store{Dir: j.config.MirrorDir, MaxBytes: j.config.MirrorBytes}
	if home, err := os.UserCacheDir(); store.Dir == "" && err == nil {
		store.Dir = filepath.Join(home, "siftdiff", "mirrors")
	}
	if store.Dir == "" {
		if store.Dir, err = j.tempDir(); err != nil {
			return err
		}
	}
	j.mirror, err = store.Open(ctx, mirror.Remote{
		URL: j.place.cloneURL(j.place.project), Root: j.place.web.String(),
		Authorization: j.place.gitAuthorization(), Redact: j.place.redactor(), Timeout: j.config.Timeout,
	})
	if err == nil {
		j.onClose(j.mirror.Close)
	}
	return err
}

func (j *job) tempDir() (string, error) {
	dir, err := os.MkdirTemp("", "siftdiff-")
	if err == nil {
		j.onClose(func() error { return os.RemoveAll(dir) })
	}
	return dir, err
}

// bothFailed tells why neither the API nor the mirror gave something.
func bothFailed(api, mirror error) error {
	return fmt.Errorf("%w; mirror: %s", api, rest.OneLine(mirror.Error()))
}
