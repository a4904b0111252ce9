package host_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host"
	"github.com/siftdiff/siftdiff/internal/dev/history"
	"github.com/siftdiff/siftdiff/internal/dev/standin"
	"github.com/siftdiff/siftdiff/source"
)

const replayedCommits = 10

// replay makes a pull request of each of a history's latest commits. Their own history
// is left behind, so that a shallow clone will do and there is little to push.
func replay(t *testing.T, from history.Repo) (fixtures []fixture) {
	repo := standin.NewRepo(t, from.Dir)
	commits := repo.Git("rev-list", "--min-parents=1", "--no-merges", fmt.Sprint("--max-count=", replayedCommits), "HEAD")
	for i, commit := range strings.Fields(commits) {
		f := fixture{repo: repo, base: repo.Git("commit-tree", "-m", "Before", commit+"^^{tree}")}
		f.head = repo.Git("commit-tree", "-m", "After", "-p", f.base, commit+"^{tree}")
		f.target = repo.Commit(fmt.Sprint("replayed-", i), f.base, standin.Files{"upstream.txt": "not the author's\n"})
		fixtures = append(fixtures, f)
	}
	require.GreaterOrEqual(t, len(fixtures), from.Floor(replayedCommits))
	return fixtures
}

// significantLines makes remarks on up to n of them, evenly spread.
func significantLines(diff *siftdiff.Diff, n int) (remarks []comment.Remark) {
	var all []comment.Remark
	for _, file := range diff.Files {
		if file.Encoding != "" || file.OldMode == siftdiff.ModeSubmodule || file.NewMode == siftdiff.ModeSubmodule {
			continue // No host shows their lines.
		}
		for side, ranges := range [][]siftdiff.Range{file.Ranges, file.OldRanges} {
			for _, lines := range ranges {
				for line := lines.Start; line <= lines.End; line++ {
					all = append(all, comment.Remark{Path: file.Path(), Old: side == 1, Start: line, End: line, Body: fmt.Sprint("Finding ", len(all))})
				}
			}
		}
	}
	for i := range min(n, len(all)) {
		remarks = append(remarks, all[i*len(all)/min(n, len(all))])
	}
	return remarks
}

// A fault answers one request in place of the host.
type fault struct {
	name   string
	answer func(server *standin.Server, w http.ResponseWriter, r *http.Request)
	// isRefusal says that asking again is not expected, so a run may fail or a comment fall back.
	isRefusal bool
}

func withStatus(code int) func(*standin.Server, http.ResponseWriter, *http.Request) {
	return func(_ *standin.Server, w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

var faults = []fault{
	{"refusal", withStatus(http.StatusUnprocessableEntity), true},
	{"denial", withStatus(http.StatusForbidden), true},
	{"5xx", withStatus(http.StatusInternalServerError), false},
	{"5xx after the write", func(server *standin.Server, w http.ResponseWriter, r *http.Request) {
		server.Answer(httptest.NewRecorder(), r)
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(http.StatusServiceUnavailable)
	}, false},
	{"lost reply", func(server *standin.Server, _ http.ResponseWriter, r *http.Request) {
		server.Answer(httptest.NewRecorder(), r)
		panic(http.ErrAbortHandler)
	}, false},
	{"rate limit", func(server *standin.Server, w http.ResponseWriter, _ *http.Request) { server.Limit(w, 0) }, false},
}

// withEachFault runs work once for each fault at each request that it makes.
func (p *pull) withEachFault(faults []fault, work func(f fault, at string)) (runs int) {
	for _, f := range faults {
		for target, reached := int32(1), true; reached; target++ {
			var requests atomic.Int32
			p.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
				isTarget := !standin.IsGit(r.URL.Path) && requests.Add(1) == target
				if isTarget {
					f.answer(p.Server, w, r)
				}
				return isTarget
			}
			work(f, fmt.Sprintf("%s at request %d", f.name, target))
			if reached = requests.Load() >= target; reached {
				runs++
			}
		}
	}
	p.Intercept = nil
	return runs
}

// requireSaidOnce allows one comment to have left its lines, if the host refused it there.
func (p *pull) requireSaidOnce(want []comment.Remark, f fault, at string) {
	got := landed(p.Comments())
	require.Len(p.t, p.Comments(), len(want)+1, at)
	require.Len(p.t, got, len(want), at)
	require.Empty(p.t, p.Drafts(), at)
	moved := 0
	for _, remark := range want {
		if !slices.Contains(got, remark) {
			moved++
			require.True(p.t, slices.ContainsFunc(got, func(r comment.Remark) bool { return r.Body == remark.Body && r.End == 0 }), "%s: %v in %v", at, remark, got)
		}
	}
	require.LessOrEqual(p.t, moved, map[bool]int{true: 1}[f.isRefusal], at)
}

// postThroughFault runs again, as a user would, only after a refusal.
func (p *pull) postThroughFault(request host.PostRequest, f fault, at string) {
	_, err := p.try(request)
	if p.Intercept = nil; err != nil && f.isRefusal {
		_, err = p.try(request)
	}
	require.NoError(p.t, err, at)
}

func TestHistoryIsPostedOnceThroughAnyFault(t *testing.T) {
	t.Parallel()
	history.Each(t, func(t *testing.T, repo history.Repo) {
		var runs, comments int
		for i, f := range replay(t, repo) {
			chosen := faults
			if repo.Made { // Its commits are much alike.
				chosen = faults[i%len(faults):][:1]
			}
			want := f.local(t, source.Options{})
			request := host.PostRequest{Remarks: significantLines(want, 3), Summary: true}
			comments += len(request.Remarks)
			f.onEachPull(t, func(t *testing.T, p *pull) {
				for i, file := range p.diff.Files {
					if p.kind == host.Bitbucket && file.Similarity == 100 { // A patch gives no mode for a pure rename.
						p.diff.Files[i].OldMode, p.diff.Files[i].NewMode = want.Files[i].OldMode, want.Files[i].NewMode
					}
				}
				assertSame(t, want, p.diff)
				runs += p.withEachFault(chosen, func(f fault, at string) {
					p.clear()
					p.postThroughFault(request, f, at)
					p.requireSaidOnce(request.Remarks, f, at)
					writes := p.countWrites()
					_, err := p.try(request)
					require.NoError(t, err, at)
					require.Zero(t, *writes, at)
				})
			})
		}
		assert.GreaterOrEqual(t, comments, repo.Floor(25))
		t.Logf("%d runs with a fault", runs)
	})
}

// A second run has more to lose: it reads earlier comments, follows them and edits the summary.
func TestLaterPushIsPostedOnceThroughAnyFault(t *testing.T) {
	t.Parallel()
	f := payment(t)
	later := f.repo.Commit("topic", f.head, standin.Files{"pay (1).py": "import os\n" + payAfter})
	f.onEachPull(t, func(t *testing.T, p *pull) {
		p.post(payRemarks[1])
		p.summarize()
		earlier := p.Comments()
		p.Push(f.target, later)
		p.compare()
		fresh := []comment.Remark{{Path: "pay (1).py", Start: 1, End: 1, Body: "Unused."}, {Path: "pay (1).py", Start: 7, End: 8, Body: "Untested."}}
		request := host.PostRequest{Summary: true, Remarks: append(fresh, comment.Remark{Path: "pay (1).py", Start: 4, Body: payRemarks[1].Body})}
		p.withEachFault(faults, func(f fault, at string) {
			p.clear()
			p.Add(earlier...)
			p.postThroughFault(request, f, at)
			p.requireSaidOnce(append(fresh, payRemarks[1]), f, at)
			require.NotEqual(t, earlier[1].Text, p.Comments()[1].Text, at)
		})
	})
}

// A refusal may cost the diff, but must never change it unnoticed.
func TestDiffEqualsACloneThroughAnyFault(t *testing.T) {
	t.Parallel()
	f := payment(t)
	want := f.local(t, source.Options{})
	f.onEachPull(t, func(t *testing.T, p *pull) {
		config := host.Config{MirrorDir: t.TempDir()}
		p.withEachFault(faults, func(f fault, at string) {
			got, err := newService(t, p.kind, p.Server, config).Diff(t.Context(), host.Request{URL: p.PullURL})
			if err == nil || !f.isRefusal {
				require.NoError(t, err, at)
				assertSame(t, want, got)
			}
		})
	})
}
