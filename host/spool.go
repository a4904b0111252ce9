package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/internal/git"
)

// A spool fetches each file once and keeps it on disk. Fetching can thus run
// ahead of comparing, at its own pace, without filling the memory.
type spool struct {
	job   *job
	dir   string
	limit int
	slots chan struct{} // one for each request in flight

	mu        sync.Mutex
	downloads map[forge.Blob]func() (path string, err error)
	mirror    *git.Repo
}

func (j *job) newSpool() (*spool, error) {
	dir, err := j.tempDir()
	return &spool{
		job: j, dir: dir, limit: j.request.Options.Limits.WithDefaults().MaxFileBytes,
		slots: make(chan struct{}, j.config.Concurrency), downloads: map[forge.Blob]func() (string, error){},
	}, err
}

// prefetch downloads the blobs in order, in the background, until stop is called.
func (s *spool) prefetch(ctx context.Context, blobs []forge.Blob) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	queue := make(chan forge.Blob, len(blobs))
	for _, blob := range blobs {
		queue <- blob
	}
	close(queue)
	var workers sync.WaitGroup
	for range min(cap(s.slots), len(blobs)) {
		workers.Go(func() {
			for blob := range queue {
				if ctx.Err() == nil && needsDownload(blob) {
					_, _ = s.download(ctx, blob) // Whoever reads the blob gets the error.
				}
			}
		})
	}
	return func() { cancel(); workers.Wait() }
}

func needsDownload(blob forge.Blob) bool {
	return blob.Path != "" && blob.Mode != siftdiff.ModeSubmodule
}

func (s *spool) download(ctx context.Context, blob forge.Blob) (path string, err error) {
	key := blob
	if blob.ID != "" {
		key = forge.Blob{ID: blob.ID} // Two revisions share most of their files.
	}
	s.mu.Lock()
	once := s.downloads[key]
	if once == nil {
		once = sync.OnceValues(func() (path string, err error) {
			s.slots <- struct{}{}
			defer func() { <-s.slots }()
			err = s.job.forge.Read(ctx, blob, func(body io.Reader) (err error) {
				path, err = s.save(body)
				return err
			})
			return path, err
		})
		s.downloads[key] = once
	}
	s.mu.Unlock()
	return once()
}

func (s *spool) save(body io.Reader) (path string, err error) {
	file, err := os.CreateTemp(s.dir, "")
	if err != nil {
		return "", err
	}
	size, err := io.Copy(file, io.LimitReader(body, int64(s.limit)))
	if extra, _ := io.CopyN(io.Discard, body, 1); extra > 0 && err == nil {
		err = &overLimitError{size}
	}
	return file.Name(), errors.Join(err, file.Close())
}

// read returns a file from the API or, failing that, from the mirror. If it may
// be absent, the API's word for that is taken and the error is [os.ErrNotExist].
func (s *spool) read(ctx context.Context, blob forge.Blob, mayBeAbsent bool) ([]byte, error) {
	switch {
	case blob.Path == "":
		return nil, nil
	case !needsDownload(blob) && blob.ID == "":
		return nil, errors.New("the host does not name the submodule's commit")
	case !needsDownload(blob):
		return []byte("Subproject commit " + blob.ID + "\n"), nil
	}
	path, apiErr := s.download(ctx, blob)
	if _, tooLarge := errors.AsType[*overLimitError](apiErr); tooLarge {
		return nil, apiErr
	}
	switch {
	case apiErr == nil:
		return os.ReadFile(path)
	case mayBeAbsent && errors.Is(apiErr, ErrNotFound):
		return nil, os.ErrNotExist
	}
	data, err := s.readMirror(ctx, blob)
	switch {
	case err == nil:
		return data, nil
	case mayBeAbsent && errors.Is(err, git.ErrMissing):
		return nil, os.ErrNotExist
	default:
		return nil, bothFailed(apiErr, err)
	}
}

func (s *spool) readMirror(ctx context.Context, blob forge.Blob) ([]byte, error) {
	m, err := s.job.mirrorWith(ctx, blob.Commit)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	if s.mirror == nil {
		s.mirror = git.OpenGitDir(m.Dir)
		s.job.onClose(s.mirror.Close)
	}
	s.mu.Unlock()
	object, err := s.mirror.Object(ctx, cmp.Or(blob.ID, blob.Commit+":"+blob.Path), s.limit)
	return object.Data, err
}

// An overLimitError is a download that was stopped, so its size is unknown.
type overLimitError struct{ limit int64 }

func (e *overLimitError) Error() string {
	return fmt.Sprintf("file is over the limit of %d bytes", e.limit)
}
