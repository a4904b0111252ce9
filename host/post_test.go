package host_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host"
	"github.com/siftdiff/siftdiff/internal/dev/standin"
	"github.com/siftdiff/siftdiff/source"
)

const (
	payBefore = "def pay(user, cents):\n    check_owner(user)\n    log(user)\n    charge(user, cents)\n\n\ndef refund(user, cents):\n    credit(user, cents)\n"
	payAfter  = "def pay(user, cents):\n    log(user)\n    charge(user, cents * 2)\n\n\ndef refund(user, cents):\n    credit(user, cents * 2)\n"
)

func payment(t testing.TB) fixture {
	return newFixture(t, standin.Files{"pay (1).py": payBefore}, standin.Files{"pay (1).py": payAfter})
}

var payRemarks = []comment.Remark{
	{Path: "pay (1).py", Old: true, Start: 2, End: 2, Body: "The check is gone."},
	{Path: "pay (1).py", Start: 3, End: 3, Body: "Twice the price."},
	{Path: "pay (1).py", Start: 7, End: 7, Body: "Twice the price."},
	{Path: "pay (1).py", Body: "It has no test."},
}

// A pull is a stand-in's pull request, ready to be posted on.
type pull struct {
	*standin.Server
	t       *testing.T
	kind    host.Kind
	service *host.Service
	diff    *siftdiff.Diff
}

func (f fixture) onEachPull(t *testing.T, test func(t *testing.T, p *pull)) {
	f.onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		p := &pull{Server: server, t: t, kind: kind, service: newService(t, kind, server, host.Config{})}
		p.compare()
		test(t, p)
		assert.Empty(t, server.Mishaps())
	})
}

func (p *pull) compare() { p.diff = pullDiff(p.t, p.kind, p.Server, host.Config{}) }

func (p *pull) try(request host.PostRequest) (host.PostResult, error) {
	request.URL, request.Diff = p.PullURL, p.diff
	return p.service.Post(p.t.Context(), request)
}

func (p *pull) post(remarks ...comment.Remark) []host.Outcome {
	p.t.Helper()
	result, err := p.try(host.PostRequest{Remarks: remarks})
	require.NoError(p.t, err)
	return outcomes(result)
}

func (p *pull) summarize() host.Outcome {
	p.t.Helper()
	result, err := p.try(host.PostRequest{Summary: true})
	require.NoError(p.t, err)
	return result.Summary.Outcome
}

// countWrites counts from now on.
func (p *pull) countWrites() (count *int) {
	count = new(int)
	p.Intercept = func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method != http.MethodGet && !standin.IsGit(r.URL.Path) {
			*count++
		}
		return false
	}
	return count
}

func (p *pull) clear() { p.Remove(func(standin.Comment) bool { return true }) }

func outcomes(result host.PostResult) (all []host.Outcome) {
	for _, c := range result.Comments {
		all = append(all, c.Outcome)
	}
	return all
}

func times(n int, outcome host.Outcome) []host.Outcome {
	return slices.Repeat([]host.Outcome{outcome}, n)
}

// landed reads comments back as remarks, each with its last paragraph. It leaves out the summary.
func landed(comments []standin.Comment) (remarks []comment.Remark) {
	for _, c := range comments {
		if !isSummary(c) {
			body := c.Text[strings.LastIndex(c.Text, "\n")+1:]
			remarks = append(remarks, comment.Remark{Path: c.Path, Old: c.Old, Start: c.Start, End: c.End, Body: body})
		}
	}
	return remarks
}

func isSummary(c standin.Comment) bool { return strings.Contains(c.Text, "\n### siftdiff") }

func TestPostingTwiceSaysEachThingOnce(t *testing.T) {
	t.Parallel()
	payment(t).onEachPull(t, func(t *testing.T, p *pull) {
		twice := append(slices.Clone(payRemarks), comment.Remark{Path: "pay (1).py", Start: 3, Body: "Twice  the price.\r\n"})
		assert.Equal(t, append(times(4, host.OutcomePosted), host.OutcomePresent), p.post(twice...))
		assert.ElementsMatch(t, payRemarks, landed(p.Comments()))

		writes := p.countWrites()
		assert.Equal(t, times(5, host.OutcomePresent), p.post(twice...))
		assert.Zero(t, *writes)
		assert.Equal(t, times(1, host.OutcomePosted), p.post(comment.Remark{Path: "pay (1).py", Start: 3, Body: "It may overflow."}))
	})
}

func TestLongReviewIsPostedInBatches(t *testing.T) {
	t.Parallel()
	const n = 130 // over a page of comments
	var remarks []comment.Remark
	for line := 1; line <= n; line++ {
		remarks = append(remarks, comment.Remark{Path: "f", Start: line, End: line, Body: fmt.Sprint("Line ", line)})
	}
	newFixture(t, standin.Files{"f": ""}, standin.Files{"f": numbered("", n)}).onEachPull(t, func(t *testing.T, p *pull) {
		writes := p.countWrites()
		p.post(remarks...)
		assert.Equal(t, remarks, landed(p.Comments()))
		assert.Equal(t, map[host.Kind]int{host.GitHub: 5, host.GitLab: n + 5, host.Bitbucket: n, host.Azure: n}[p.kind], *writes)
		assert.Equal(t, times(n, host.OutcomePresent), p.post(remarks...))
	})
}

func TestCommentsAreFollowedThroughLaterPushes(t *testing.T) {
	t.Parallel()
	tail := numbered("setting = ", 20) // With it, git sees the rename.
	f := newFixture(t, standin.Files{"pay (1).py": payBefore + tail}, standin.Files{"pay (1).py": payAfter + tail})
	const header = "import os\nimport sys\n\n\n"
	shifted := func(path string, oldBy, newBy int) []comment.Remark {
		remarks := slices.Clone(payRemarks)
		for i := range remarks {
			if r := &remarks[i]; r.Start > 0 {
				r.Start += map[bool]int{true: oldBy, false: newBy}[r.Old]
			}
			remarks[i].Path, remarks[i].End = path, 0
		}
		return remarks
	}
	base2 := f.repo.Commit("main", f.target, standin.Files{"pay (1).py": header + payBefore + tail})
	rebased := f.repo.Commit("topic", base2, standin.Files{"pay (1).py": header + strings.ReplaceAll(payAfter, " * ", "*") + tail})
	const third = "\n\ndef tip(user, cents):\n    give(user, cents * 2)\n"
	renamed := f.repo.Commit("topic", base2, standin.Files{"pay (1).py": standin.Deleted, "shop.py": "import re\n" + header + payAfter + third + tail})
	f.onEachPull(t, func(t *testing.T, p *pull) {
		p.post(payRemarks...)
		// Line 7, on which one comment was made, now holds the code of line 3.
		p.Push(base2, rebased)
		p.compare()
		assert.Equal(t, times(4, host.OutcomePresent), p.post(shifted("pay (1).py", 4, 4)...))

		p.Push(base2, renamed)
		p.compare()
		onNewCode := comment.Remark{Path: "shop.py", Start: 16, Body: "Twice the price."}
		assert.Equal(t, append(times(4, host.OutcomePresent), host.OutcomePosted), p.post(append(shifted("shop.py", 4, 5), onNewCode)...))
	})
}

func TestCommentThatCannotBeFollowedIsNotRepeated(t *testing.T) {
	t.Parallel()
	f := payment(t)
	later := f.repo.Commit("topic", f.base, standin.Files{"pay (1).py": "import os\n" + payAfter})
	f.onEachPull(t, func(t *testing.T, p *pull) {
		p.post(payRemarks[1])
		p.Push(f.target, later)
		p.compare()
		for _, lost := range []string{f.head, later} {
			p.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
				isLost := standin.IsContent(r.URL.Path) && strings.Contains(r.URL.String(), lost)
				return (isLost || standin.IsGit(r.URL.Path)) && answering(anyPath, status(http.StatusNotFound))(w, r)
			}
			result, err := p.try(host.PostRequest{Remarks: []comment.Remark{{Path: "pay (1).py", Start: 4, Body: payRemarks[1].Body}}})
			require.NoError(t, err)
			assert.Equal(t, times(1, host.OutcomePresent), outcomes(result))
			assert.Contains(t, strings.Join(result.Notices, ""), "could not be followed")
		}
	})
}

func TestSummaryIsKeptUpToDate(t *testing.T) {
	t.Parallel()
	f := payment(t)
	later := f.repo.Commit("topic", f.head, standin.Files{"later.py": numbered("x = ", 9000)})
	f.onEachPull(t, func(t *testing.T, p *pull) {
		assert.Equal(t, host.OutcomePosted, p.summarize())
		assert.Equal(t, host.OutcomePresent, p.summarize())
		p.Push(f.target, later)
		p.compare()
		assert.Equal(t, host.OutcomeUpdated, p.summarize())
		require.Len(t, p.Comments(), 1)
		text := p.Comments()[0].Text
		assert.Contains(t, text, "later.py")
		assert.NotContains(t, text, "cut to the host's limit")
		assert.Equal(t, p.kind != host.Bitbucket, strings.Contains(text, "<"), "Bitbucket prints HTML as text")
	})
}

func TestMarksCountOnlyAtTheStartOfOurOwnComments(t *testing.T) {
	t.Parallel()
	payment(t).onEachPull(t, func(t *testing.T, p *pull) {
		p.post(payRemarks[1])
		p.summarize()
		genuine := p.Comments()

		p.clear()
		for _, c := range genuine {
			c.Author = "visitor"
			p.Add(c)
			p.post(comment.Remark{Path: "pay (1).py", Start: 7, Body: c.Text}) // as a model might be told to
		}
		forged := p.Comments()
		assert.Equal(t, times(1, host.OutcomePosted), p.post(payRemarks[1]))
		assert.Equal(t, host.OutcomePosted, p.summarize())
		assert.Equal(t, forged, p.Comments()[:len(forged)])
	})
}

func TestTokenThatMayNotAskWhoseItIs(t *testing.T) {
	t.Parallel()
	payment(t).onEachPull(t, func(t *testing.T, p *pull) {
		p.IsApp = true
		p.post(payRemarks[1])
		assert.Equal(t, times(1, host.OutcomePresent), p.post(payRemarks[1]))

		// Without the token, a visitor can write all of a mark but its seal. So does an app's earlier run.
		unsealed := p.Comments()[0]
		seal := strings.Trim(strings.Fields(unsealed.Text[strings.Index(unsealed.Text, ".py "):])[1], ")")
		unsealed.Text = strings.Replace(unsealed.Text, seal, "0", 1)
		for author, want := range map[string]host.Outcome{"visitor": host.OutcomePosted, standin.Account: host.OutcomePresent} {
			if author == standin.Account && p.kind == host.GitLab {
				continue // It has no apps.
			}
			p.clear()
			unsealed.Author = author
			p.Add(unsealed)
			assert.Equal(t, times(1, want), p.post(payRemarks[1]), author)
		}
	})
}

func TestRefusedCommentFallsBackAndLosesNoOther(t *testing.T) {
	t.Parallel()
	payment(t).onEachPull(t, func(t *testing.T, p *pull) {
		remarks := slices.Clone(payRemarks)
		remarks[1].Body = "```suggestion\nx\n```\nUnwanted."
		for _, c := range []struct {
			refuses func(standin.Comment) bool
			want    []comment.Remark
		}{
			{func(c standin.Comment) bool { return c.End > 0 }, []comment.Remark{{Path: "pay (1).py", Body: "Unwanted."}}},
			{func(c standin.Comment) bool { return c.Path != "" }, []comment.Remark{{Body: "Unwanted."}}},
			{func(standin.Comment) bool { return true }, nil},
		} {
			for _, p.IsOld = range []bool{false, true} {
				p.clear()
				p.Refuses = func(made standin.Comment) bool { return strings.Contains(made.Text, "Unwanted") && c.refuses(made) }
				result, err := p.try(host.PostRequest{Remarks: remarks})
				assert.ElementsMatch(t, append(c.want, remarks[0], remarks[2], remarks[3]), landed(p.Comments()))
				assert.Empty(t, p.Drafts())
				if c.want == nil {
					require.ErrorContains(t, err, "1 of 4 comments could not be posted")
					assert.Contains(t, result.Comments[1].Error, "not wanted")
					continue
				}
				require.NoError(t, err)
				assert.Len(t, result.Notices, 1)
				moved := slices.DeleteFunc(p.Comments(), func(c standin.Comment) bool { return !strings.Contains(c.Text, "Unwanted") })
				assert.Contains(t, moved[0].Text, "About line 3 of `pay (1).py`.\n\n```\nx")
				assert.Equal(t, times(4, host.OutcomePresent), p.post(remarks...))
			}
		}
	})
}

func TestGitLabDrafts(t *testing.T) {
	t.Parallel()
	server := payment(t).serve(t, "gitlab")
	p := &pull{Server: server, t: t, kind: host.GitLab, service: newService(t, host.GitLab, server, host.Config{})}
	p.compare()
	p.Intercept = answering(func(path string) bool { return strings.HasSuffix(path, "/bulk_publish") }, status(http.StatusUnauthorized))
	_, err := p.try(host.PostRequest{Remarks: append(slices.Clone(payRemarks), comment.Remark{Path: "pay (1).py", Start: 3, Body: "Stale."})})
	require.ErrorIs(t, err, host.ErrUnauthorized)
	require.Len(t, p.Drafts(), 4)

	p.Intercept = nil
	_, err = p.try(host.PostRequest{Remarks: payRemarks, DryRun: true})
	require.NoError(t, err)
	require.Len(t, p.Drafts(), 4)

	p.Add(standin.Comment{Text: "A thought of my own.", IsDraft: true})
	p.post(payRemarks...)
	assert.ElementsMatch(t, payRemarks, landed(p.Comments()), "neither the failed run's drafts nor the person's are published")
	assert.Equal(t, []comment.Remark{{Body: "A thought of my own."}}, landed(p.Drafts()))

	p.clear()
	p.Intercept = answering(func(path string) bool { return strings.Contains(path, "/draft_notes") }, status(http.StatusNotFound))
	p.post(payRemarks...)
	assert.ElementsMatch(t, payRemarks, landed(p.Comments()), "a server without drafts")
}

func TestMovedHeadIsRefused(t *testing.T) {
	t.Parallel()
	f := payment(t)
	later := f.repo.Commit("topic", f.head, standin.Files{"pay (1).py": "import os\n" + payAfter})
	f.onEachPull(t, func(t *testing.T, p *pull) {
		pushed := false
		p.Intercept = func(_ http.ResponseWriter, r *http.Request) bool {
			if isUser := strings.HasSuffix(r.URL.Path, "/user") || strings.HasSuffix(r.URL.Path, "/connectionData"); isUser && !pushed {
				p.Push(f.target, later)
				pushed = true
			}
			return false
		}
		for _, request := range []host.PostRequest{{Remarks: payRemarks}, {Remarks: payRemarks, Summary: true}, {Remarks: payRemarks, DryRun: true}} {
			result, err := p.try(request)
			require.ErrorIs(t, err, host.ErrHeadMoved)
			assert.Equal(t, times(4, host.OutcomeFailed), outcomes(result))
			assert.Empty(t, p.Comments())
		}
	})
}

func TestDryRunWritesNothing(t *testing.T) {
	t.Parallel()
	payment(t).onEachPull(t, func(t *testing.T, p *pull) {
		p.post(payRemarks[0])
		writes := p.countWrites()
		result, err := p.try(host.PostRequest{Remarks: payRemarks, Summary: true, DryRun: true})
		require.NoError(t, err)
		assert.Zero(t, *writes)
		assert.Equal(t, append(times(1, host.OutcomePresent), times(3, host.OutcomePlanned)...), outcomes(result))
		for _, planned := range append(result.Comments[1:], *result.Summary) {
			require.NoError(t, p.Post(t, planned.Placement.Endpoint, planned.Request))
		}
		assert.ElementsMatch(t, payRemarks, landed(p.Comments()))
	})
}

func TestDiffOfACloneIsAnchoredToTheHosts(t *testing.T) {
	t.Parallel()
	f := ambiguous(t)
	local := f.local(t, source.Options{})
	f.onEachPull(t, func(t *testing.T, p *pull) {
		p.diff = local
		result, err := p.try(host.PostRequest{Remarks: significantLines(local, 150)})
		require.NoError(t, err)
		assert.Empty(t, result.Notices, "nothing was refused")
		assert.Nil(t, local.Span.PullRequest)
		assert.Nil(t, local.Files[0].HostFile)
	})
}

func TestTokenThatCannotPostStopsEarlyAndSaysWhy(t *testing.T) {
	t.Parallel()
	f := many(t, 20)
	f.onEachPull(t, func(t *testing.T, p *pull) {
		writes := 0
		p.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
			if r.Method != http.MethodGet {
				writes++
				w.WriteHeader(http.StatusForbidden)
			}
			return r.Method != http.MethodGet
		}
		result, err := p.try(host.PostRequest{Remarks: significantLines(p.diff, 40)})
		require.ErrorIs(t, err, host.ErrForbidden)
		assert.Regexp(t, "write access|api scope|Read & write", err.Error())
		assert.Equal(t, times(40, host.OutcomeFailed), outcomes(result))
		assert.LessOrEqual(t, writes, 10)
	})
}

func TestPostRefusesWhatCannotBeRight(t *testing.T) {
	t.Parallel()
	server := payment(t).serve(t, "github")
	diff := pullDiff(t, host.GitHub, server, host.Config{})
	anonymous, err := host.New(host.Config{})
	require.NoError(t, err)
	_, err = anonymous.Post(t.Context(), host.PostRequest{URL: server.PullURL, Diff: diff, Remarks: payRemarks})
	require.ErrorContains(t, err, "no token was sent")
	requests := server.Count(anyPath)
	for want, request := range map[string]host.PostRequest{
		"is not a pull request":         {URL: server.RepoURL, Diff: diff},
		"names no commits":              {URL: server.PullURL, Diff: siftdiff.NewDiff(nil)},
		"the diff is of pull request 7": {URL: server.PullURL + "1", Diff: diff},
	} {
		_, err := newService(t, host.GitHub, server, host.Config{}).Post(t.Context(), request)
		assert.ErrorContains(t, err, want)
	}
	assert.Equal(t, requests, server.Count(anyPath))
}

func TestTokenIsNeverPosted(t *testing.T) {
	t.Parallel()
	payment(t).onEachPull(t, func(t *testing.T, p *pull) {
		p.post(comment.Remark{Path: "pay (1).py", Start: 3, Body: "I found " + standin.Token})
		assert.Equal(t, "I found [token]", landed(p.Comments())[0].Body)
	})
}

// A direct transport needs no socket, so that time can be simulated.
type direct struct{ http.Handler }

func (d direct) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder, served := httptest.NewRecorder(), r.Clone(r.Context())
	if served.Body == nil {
		served.Body = io.NopCloser(strings.NewReader(""))
	}
	d.ServeHTTP(recorder, served)
	response := recorder.Result()
	response.Request = r
	return response, nil
}

func TestWritesKeepTheHostsPace(t *testing.T) {
	t.Parallel()
	payment(t).onEachPull(t, func(t *testing.T, p *pull) {
		synctest.Test(t, func(t *testing.T) {
			var writes []time.Time
			p.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
				if r.Method == http.MethodGet {
					return false
				}
				if writes = append(writes, time.Now()); len(writes) == 1 {
					w.Header().Set("Retry-After", "40")
					w.WriteHeader(http.StatusTooManyRequests)
				}
				return len(writes) == 1
			}
			service, err := host.New(host.Config{Servers: []host.Server{{Kind: p.kind, APIURL: p.APIURL, Token: standin.Token}}, Transport: direct{p.Server}})
			require.NoError(t, err)
			_, err = service.Post(t.Context(), host.PostRequest{URL: p.PullURL, Diff: p.diff, Remarks: payRemarks, Summary: true})
			require.NoError(t, err)
			require.GreaterOrEqual(t, len(writes), 4)
			assert.Equal(t, 40*time.Second, writes[1].Sub(writes[0]))
			for i := 2; i < len(writes); i++ {
				assert.Equal(t, map[bool]time.Duration{true: time.Second, false: time.Second / 5}[p.kind == host.GitHub], writes[i].Sub(writes[i-1]))
			}
		})
	})
}

func TestRedirectedWriteIsNotTakenForDone(t *testing.T) {
	t.Parallel()
	payment(t).onEachPull(t, func(t *testing.T, p *pull) {
		p.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
			if r.Method != http.MethodGet {
				http.Redirect(w, r, r.URL.RequestURI(), http.StatusMovedPermanently)
			}
			return r.Method != http.MethodGet
		}
		result, err := p.try(host.PostRequest{Remarks: payRemarks[:1]})
		require.ErrorContains(t, err, "HTTP 301")
		assert.Equal(t, times(1, host.OutcomeFailed), outcomes(result))
	})
}

// The stand-in reports a quick action that ran, and a suggestion that replaces other lines than it covers.
func TestModelsTextDoesNothingOnGitLab(t *testing.T) {
	t.Parallel()
	server := newFixture(t, standin.Files{"f": ""}, standin.Files{"f": numbered("", 150)}).serve(t, "gitlab")
	p := &pull{Server: server, t: t, kind: host.GitLab, service: newService(t, host.GitLab, server, host.Config{})}
	p.compare()
	remarks := []comment.Remark{{Path: "f", Start: 1, End: 150, Body: "```suggestion\nx\n```"}, {Path: "f", Start: 1, End: 101, Body: "```suggestion\ny\n```"}}
	for _, text := range []string{"/merge", "- ```\n  a\n\n/approve", "    ```\n\n/merge", "\r/merge"} {
		remarks = append(remarks, comment.Remark{Path: "f", Start: len(remarks), Body: text}, comment.Remark{Body: text + " now"})
		raw, err := json.Marshal(map[string]string{"body": text})
		require.NoError(t, err)
		require.ErrorContains(t, p.Post(t, "merge_requests/7/discussions", raw), "ran", text)
	}
	p.post(remarks...)
	assert.Empty(t, p.Mishaps())

	placer, err := comment.NewPlacer(p.diff, host.GitLab)
	require.NoError(t, err)
	wide := placer.Place(comment.Remark{Path: "f", Start: 1, End: 150, Body: "TEXT"})
	tooWide := strings.Replace(string(wide.Request), "TEXT", "```suggestion:-149+0\\nx\\n```", 1)
	assert.ErrorContains(t, p.Post(t, wide.Endpoint, []byte(tooWide)), "replaces 50-150")
}
