// Package host compares a pull request, or two commits, on GitHub, GitLab, Bitbucket Cloud,
// Azure DevOps, Gitea or Forgejo, with the result that a local clone would give, and posts a review.
//
// It reads both versions of each file from the host's API. What the API will not
// give comes from a bare mirror, for which the git program is needed. Only
// [Service.Post] writes to a host.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/cache"
	"github.com/siftdiff/siftdiff/host/internal/rest"
	"github.com/siftdiff/siftdiff/source"
)

// A Kind is a kind of code host.
type Kind = comment.Host

// The kinds of host.
const (
	GitHub    = comment.GitHub
	GitLab    = comment.GitLab
	Bitbucket = comment.Bitbucket
	Azure     = comment.Azure
	Gitea     = comment.Gitea // and Forgejo
)

// Causes of failure, for [errors.Is].
var (
	ErrUnauthorized = rest.ErrUnauthorized
	ErrForbidden    = rest.ErrForbidden
	ErrNotFound     = rest.ErrNotFound
	ErrRateLimited  = rest.ErrRateLimited
)

// NoPace as [Config.Pace] writes as fast as the host answers.
const NoPace time.Duration = -1

// Config tunes a [Service]. The zero value reads public repositories.
type Config struct {
	// Servers are the hosts that have a token or an unusual API root. Any other
	// host that a URL names is asked without a token.
	Servers []Server
	// Getenv, usually [os.Getenv], adds the servers and tokens that the usual
	// environment variables name. If it is nil, none is read.
	Getenv func(name string) string
	// Transport makes the API's requests. The mirror uses git's own settings.
	Transport http.RoundTripper

	// Concurrency is the number of files that one request fetches at once.
	Concurrency int
	// Timeout is the longest that a host may stay silent.
	Timeout time.Duration
	// MaxWait is the longest that a rate limit is waited out.
	MaxWait time.Duration
	// RetryDelay is the pause before the first of five retries. It doubles each time.
	RetryDelay time.Duration
	// Pace is the least time between two writes: what the host asks for if zero, and none if [NoPace].
	Pace time.Duration

	// MemoryBytes caps the results that are kept in memory.
	MemoryBytes int64
	// CacheDir, if set, keeps up to CacheBytes of results on disk too.
	CacheDir   string
	CacheBytes int64
	// MirrorDir holds up to MirrorBytes of mirrors. If it is empty,
	// siftdiff/mirrors in the user's cache directory does.
	MirrorDir   string
	MirrorBytes int64
	// NoMirror keeps to the API. What it will not give is listed with the reason.
	NoMirror bool
}

// WithDefaults returns the configuration with each zero number set to its default.
func (c Config) WithDefaults() Config {
	c.Concurrency = cmp.Or(c.Concurrency, 20)
	c.Timeout = cmp.Or(c.Timeout, 30*time.Second)
	c.MaxWait = cmp.Or(c.MaxWait, time.Minute)
	c.RetryDelay = cmp.Or(c.RetryDelay, 150*time.Millisecond)
	c.MemoryBytes = cmp.Or(c.MemoryBytes, 64<<20)
	c.CacheBytes = cmp.Or(c.CacheBytes, 512<<20)
	c.MirrorBytes = cmp.Or(c.MirrorBytes, 10<<30)
	return c
}

// A Request says what to compare.
type Request struct {
	// URL is the web address of a pull request or, with From and To, of a repository.
	URL string
	// Kind is needed only if neither the URL's shape nor a [Server] tells it.
	Kind Kind
	// APIURL, if set, is the API to ask whatever host the URL names. The token
	// that [Config.Getenv] has for this kind of host is sent there.
	APIURL string

	// From and To are commits, branches or tags.
	From, To string
	// Baseline chooses the old side: the merge base if empty, a pull request's
	// first commit, or, if explicit, From itself.
	Baseline siftdiff.BaselineKind
	// Since is an earlier head of the pull request, or the number of a GitLab
	// version or Azure DevOps iteration. The result is then the interdiff.
	Since string

	Options siftdiff.Options
	// Source tunes renames. A threshold other than the hosts' own, or copies, need the mirror.
	Source source.Options
	// Include and Exclude are as in [source.Set.Filter]. Other files are not fetched.
	Include, Exclude []string
	// References fills in the diff's references and definitions, for which the new
	// side is fetched into the mirror. Without the mirror the diff says that they are incomplete.
	References bool
	// Progress, if set, is called from one goroutine at a time.
	Progress func(Progress)
}

// Progress is what a request is busy with.
type Progress struct {
	// Stage is a few words for people.
	Stage string
	// Done and Total count files. Total is 0 until they are known.
	Done, Total int
}

// A Service answers requests and remembers the results. It is safe for concurrent use.
type Service struct {
	config Config
	cache  *cache.Cache
}

// New checks the configuration. It touches neither the network nor the disk.
func New(config Config) (*Service, error) {
	c := config.WithDefaults()
	if c.Concurrency < 0 || min(c.Timeout, c.MaxWait, c.RetryDelay) < 0 || min(c.MemoryBytes, c.CacheBytes, c.MirrorBytes) < 0 {
		return nil, errors.New("the concurrency, a time or a size is negative")
	}
	if c.Getenv == nil {
		c.Getenv = func(string) string { return "" }
	}
	if standard, ok := http.DefaultTransport.(*http.Transport); ok && c.Transport == nil {
		transport := standard.Clone()
		transport.MaxIdleConnsPerHost = c.Concurrency
		c.Transport = transport
	}
	return &Service{config: c, cache: cache.New(c.MemoryBytes, c.CacheDir, c.CacheBytes)}, nil
}

// Diff returns a diff that the caller may modify. It always asks the host which
// commits are meant, but fetches no file for a result that it remembers. A file
// that cannot be had is no error: it is listed with the reason, and the diff is
// marked as truncated.
func (s *Service) Diff(ctx context.Context, request Request) (*siftdiff.Diff, error) {
	if err := request.validate(); err != nil {
		return nil, err
	}
	place, err := s.config.locate(request)
	if err != nil {
		return nil, err
	}
	if err := request.validateFor(place); err != nil {
		return nil, err
	}
	j := newJob(s.config, request, place)
	defer j.close()
	diff, err := s.cached(ctx, j)
	if err == nil && request.References {
		err = j.findReferences(ctx, diff)
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), place.advise(err, place.host.Advice.Scope))
	}
	return diff, nil
}

func (r Request) validate() error {
	switch r.Baseline {
	case "", siftdiff.BaselineMergeBase, siftdiff.BaselineEarliestCommit, siftdiff.BaselineExplicit:
	default:
		return fmt.Errorf("unknown baseline %q: choose from merge-base, earliest-mr-commit and explicit", r.Baseline)
	}
	if r.Since != "" && r.Baseline == siftdiff.BaselineEarliestCommit {
		return errors.New("since has its own baseline: it cannot be combined with earliest-mr-commit")
	}
	return cmp.Or(r.Options.Validate(), new(source.Set).Filter(r.Include, r.Exclude))
}

func (r Request) validateFor(place *place) error {
	switch isPull := place.number != 0; {
	case isPull && (r.From != "" || r.To != "" || r.Baseline == siftdiff.BaselineExplicit):
		return errors.New("from, to and the explicit baseline need the URL of a repository, not of a pull request")
	case !isPull && (r.From == "" || r.To == ""):
		return fmt.Errorf("%s is not a pull request: %s, or name a repository and the commits to compare from and to", place.shown, hosts.PullShapes())
	case !isPull && (r.Since != "" || r.Baseline == siftdiff.BaselineEarliestCommit):
		return errors.New("since and the earliest-mr-commit baseline need the URL of a pull request")
	default:
		return nil
	}
}
