package host_test

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host"
	"github.com/siftdiff/siftdiff/interdiff"
	"github.com/siftdiff/siftdiff/internal/dev/giteatest"
	"github.com/siftdiff/siftdiff/internal/dev/history"
	"github.com/siftdiff/siftdiff/internal/dev/standin"
	"github.com/siftdiff/siftdiff/source"
)

type object = map[string]any

// A gitea is a real server. The owner has the repositories, and posts the reviews.
type gitea struct {
	*giteatest.Server
	owner, visitor giteatest.User
}

// A giteaPull is a fixture that was opened as a pull request.
type giteaPull struct {
	gitea
	fixture
	t *testing.T
	// project is "owner/name", and branch the head's.
	project, branch string
	number          int
}

func TestRealGitea(t *testing.T) {
	t.Parallel()
	server := giteatest.Start(t)
	g := gitea{server, server.NewUser(t, "owner"), server.NewUser(t, "visitor")}
	t.Run("history", func(t *testing.T) { history.Each(t, g.testHistory) })
	t.Run("every kind of change", g.testEveryKindOfChange)
	t.Run("many files", g.testManyFiles)
	t.Run("fork", g.testFork)
	t.Run("force-push", g.testForcePush)
	t.Run("narrow token and forged marks", g.testForgedMarks)
	t.Run("lost replies", g.testLostReplies)
	t.Run("pending reviews", g.testPendingReviews)
}

func (g gitea) newProject(t *testing.T, isPrivate bool) string {
	name := strings.ToLower(rand.Text())
	g.owner.Call(t, http.MethodPost, "/user/repos", object{"name": name, "private": isPrivate}, nil)
	return g.owner.Name + "/" + name
}

func (g gitea) pullOf(t *testing.T, project string, f fixture) *giteaPull {
	return &giteaPull{gitea: g, fixture: f, t: t, project: project, branch: "topic-" + f.head[:8]}
}

func (g gitea) open(t *testing.T, project string, f fixture) *giteaPull {
	p := g.pullOf(t, project, f)
	p.push()
	p.create(g.owner, p.branch)
	return p
}

func (p *giteaPull) refspecs() []string {
	return []string{"+" + p.target + ":refs/heads/for-" + p.branch, "+" + p.head + ":refs/heads/" + p.branch}
}

func (p *giteaPull) push() {
	p.repo.Git(append([]string{"push", "--quiet", p.owner.Remote(p.project)}, p.refspecs()...)...)
}

func (p *giteaPull) create(author giteatest.User, head string) {
	var made struct{ Number int }
	giteatest.Await(p.t, "the pushed branches", func() bool {
		return author.Try(p.t, http.MethodPost, "/repos/"+p.project+"/pulls", object{"title": "Change", "base": "for-" + p.branch, "head": head}, &made) == http.StatusCreated
	})
	p.number = made.Number
}

func (p *giteaPull) url() string { return fmt.Sprintf("%s/%s/pulls/%d", p.URL, p.project, p.number) }

func (p *giteaPull) api(collection, resource string) string {
	return fmt.Sprintf("/repos/%s/%s/%d/%s", p.project, collection, p.number, resource)
}

func (p *giteaPull) service(config host.Config) *host.Service {
	config.MirrorDir = p.t.TempDir()
	config.Getenv = func(name string) string {
		return map[string]string{"GITEA_HOST": p.URL, "GITEA_TOKEN": p.owner.Token}[name]
	}
	service, err := host.New(config)
	require.NoError(p.t, err)
	return service
}

// compare keeps to the API, so that the mirror hides no fault of the client's.
func (p *giteaPull) compare() *siftdiff.Diff {
	diff, err := p.service(host.Config{NoMirror: true}).Diff(p.t.Context(), host.Request{URL: p.url()})
	require.NoError(p.t, err)
	assertSame(p.t, p.local(p.t, source.Options{}), diff)
	return diff
}

func (p *giteaPull) try(diff *siftdiff.Diff, remarks []comment.Remark) (host.PostResult, error) {
	return p.service(host.Config{}).Post(p.t.Context(), host.PostRequest{URL: p.url(), Diff: diff, Remarks: remarks, Summary: true})
}

func (p *giteaPull) post(diff *siftdiff.Diff, remarks []comment.Remark) host.PostResult {
	result, err := p.try(diff, remarks)
	require.NoError(p.t, err)
	assert.Empty(p.t, result.Notices)
	return result
}

type giteaComment struct {
	ID         int
	Body, Path string
	NewLine    int    `json:"position"`
	OldLine    int    `json:"original_position"`
	Hunk       string `json:"diff_hunk"`
	Updated    string `json:"updated_at"`
}

// comments lists those that are published, and counts the reviews that hold them.
func (p *giteaPull) comments() (all []giteaComment, reviews int) {
	p.owner.Call(p.t, http.MethodGet, p.api("issues", "comments"), nil, &all)
	var listed []struct {
		ID    int
		State string
	}
	p.owner.Call(p.t, http.MethodGet, p.api("pulls", "reviews?limit=50"), nil, &listed)
	for _, review := range listed {
		if review.State != "PENDING" {
			var some []giteaComment
			p.owner.Call(p.t, http.MethodGet, p.api("pulls", fmt.Sprintf("reviews/%d/comments", review.ID)), nil, &some)
			all, reviews = append(all, some...), reviews+1
		}
	}
	return all, reviews
}

// reviewTwice checks where each comment landed, since Gitea takes any anchor. The hunk that it
// keeps with a comment ends in the line that it found, which must be the text that git has there.
func (p *giteaPull) reviewTwice(diff *siftdiff.Diff, n int) (posted int) {
	t, remarks := p.t, significantLines(diff, n)
	p.post(diff, remarks)
	comments, reviews := p.comments()
	require.Len(t, comments, len(remarks)+1)
	assert.Equal(t, (len(remarks)+29)/30, reviews)
	for _, remark := range remarks {
		i := slices.IndexFunc(comments, func(c giteaComment) bool { return strings.HasSuffix(c.Body, "\n"+remark.Body) })
		require.NotEqual(t, -1, i, remark)
		c, file, blob, sign := comments[i], fileNamed(t, diff, remark.Path), p.head+":"+remark.Path, "+"
		if remark.Old {
			blob, sign = diff.Span.FromSHA+":"+file.OldPath, "-"
		}
		line := cmp.Or(c.NewLine, c.OldLine)
		require.Equal(t, remark, comment.Remark{Path: c.Path, Old: c.OldLine > 0, Start: line, End: line, Body: remark.Body})
		if remark.Old && (file.Status == siftdiff.StatusRenamed || file.OldMode.Retyped(file.NewMode)) {
			continue // Gitea cuts the hunk from a diff of the new path alone, in which the file is added.
		}
		want := strings.Split(p.repo.Content(blob), "\n")[line-1]
		shown := c.Hunk[strings.LastIndex(strings.TrimSuffix(c.Hunk, "\n"), "\n")+1:]
		if assert.NotEmpty(t, shown, remark) && strings.ToValidUTF8(want, "") == want {
			assert.Contains(t, sign+" ", shown[:1], remark)
			assert.Equal(t, strings.TrimSpace(want), strings.TrimSpace(shown[1:]), remark)
		}
	}
	again := p.post(diff, remarks)
	assert.Equal(t, times(len(remarks), host.OutcomePresent), append([]host.Outcome{}, outcomes(again)...))
	assert.Equal(t, host.OutcomePresent, again.Summary.Outcome)
	after, _ := p.comments()
	assert.ElementsMatch(t, comments, after)
	return len(remarks)
}

func (g gitea) testHistory(t *testing.T, repo history.Repo) {
	project, comments := g.newProject(t, true), 0
	fixtures := replay(t, repo)
	push := []string{"push", "--quiet", g.owner.Remote(project)} // One push, as each takes seconds.
	for _, f := range fixtures {
		push = append(push, g.pullOf(t, project, f).refspecs()...)
	}
	fixtures[0].repo.Git(push...)
	for _, f := range fixtures {
		p := g.pullOf(t, project, f)
		p.create(g.owner, p.branch)
		comments += p.reviewTwice(p.compare(), 8)
	}
	assert.GreaterOrEqual(t, comments, repo.Floor(60))
	t.Logf("%d pull requests, %d comments", len(fixtures), comments)
}

func (g gitea) testEveryKindOfChange(t *testing.T) {
	p := g.open(t, g.newProject(t, true), mixed(t))
	diff := p.compare()
	assert.Greater(t, p.reviewTwice(diff, 100), 30)

	result := p.post(diff, []comment.Remark{{Path: "long.txt", Start: 15, Body: "Outside."}, {Path: "image.bin", Body: "Whole."}, {Path: "added.txt", Start: 2, End: 3, Body: "Range."}})
	assert.Equal(t, times(3, host.OutcomePosted), outcomes(result))
	comments, _ := p.comments()
	for body, line := range map[string]int{"About line 15 of `long.txt`.\n\nOutside.": 0, "About `image.bin`.\n\nWhole.": 0, "About lines 2-3 of `added.txt`.\n\nRange.": 3} {
		assert.True(t, slices.ContainsFunc(comments, func(c giteaComment) bool { return strings.HasSuffix(c.Body, body) && c.NewLine == line }), body)
	}

	// Renames between two commits need the mirror.
	got, err := p.service(host.Config{}).Diff(t.Context(), host.Request{URL: p.URL + "/" + p.project, From: "for-" + p.branch, To: p.head[:10], References: true})
	require.NoError(t, err)
	assertSame(t, p.local(t, source.Options{}), got)
	assert.Empty(t, got.ReferencesIncomplete)

	anonymous, err := host.New(host.Config{NoMirror: true})
	require.NoError(t, err)
	_, err = anonymous.Diff(t.Context(), host.Request{URL: p.url()})
	assert.ErrorContains(t, err, "set GITEA_HOST="+p.URL+" and GITEA_TOKEN")
}

func (g gitea) testManyFiles(t *testing.T) {
	f := many(t, 60)
	first := f.head
	f.head = f.repo.Commit("topic", f.head, standin.Files{"later.txt": "later\n"})
	p := g.open(t, g.newProject(t, true), f)
	diff := p.compare()
	require.Len(t, diff.Files, 61)
	p.reviewTwice(diff, 8)

	got, err := p.service(host.Config{NoMirror: true}).Diff(t.Context(), host.Request{URL: p.url(), Baseline: siftdiff.BaselineEarliestCommit})
	require.NoError(t, err)
	assert.Equal(t, first, got.Span.FromSHA)
	assert.Len(t, got.Files, 1)
}

func (g gitea) testFork(t *testing.T) {
	p := &giteaPull{gitea: g, fixture: payment(t), t: t, project: g.newProject(t, false), branch: "patch"}
	p.repo.Git("push", "--quiet", g.owner.Remote(p.project), p.target+":refs/heads/for-patch")
	var fork struct {
		Name string `json:"full_name"`
	}
	giteatest.Await(t, "the fork", func() bool {
		return g.visitor.Try(t, http.MethodPost, "/repos/"+p.project+"/forks", object{}, &fork) == http.StatusAccepted
	})
	p.repo.Git("push", "--quiet", g.visitor.Remote(fork.Name), p.head+":refs/heads/patch")
	p.create(g.visitor, "visitor:patch")
	p.reviewTwice(p.compare(), 8)

	got, err := p.service(host.Config{}).Diff(t.Context(), host.Request{URL: p.url(), Source: source.Options{RenameThreshold: 90}})
	require.NoError(t, err, "the mirror fetches a fork's head from the project")
	assertSame(t, p.local(t, source.Options{}), got)
}

// Nothing waits after a push here, as a job that the push starts would not.
func (g gitea) testForcePush(t *testing.T) {
	p := g.open(t, g.newProject(t, true), payment(t))
	stale, before := p.compare(), p.fixture
	p.post(stale, payRemarks)

	p.target = p.repo.Commit("main", p.target, standin.Files{"pay (1).py": "import os\n" + payBefore})
	p.head = p.repo.Commit("topic", p.target, standin.Files{"pay (1).py": "import os\n" + payAfter + "    notify(user)\n"})
	p.push()
	diff := p.compare()
	_, err := p.try(stale, payRemarks)
	require.ErrorIs(t, err, host.ErrHeadMoved)

	set, err := interdiff.Git(t.Context(), interdiff.Ranges{Dir: p.repo.Dir, First: before.base + ".." + before.head, Second: p.target + ".." + p.head}, source.Options{})
	require.NoError(t, err)
	since, err := p.service(host.Config{NoMirror: true}).Diff(t.Context(), host.Request{URL: p.url(), Since: before.head})
	require.NoError(t, err)
	assertSame(t, compareSet(t, set), since)
	assert.Equal(t, []siftdiff.Range{{Start: 9, End: 9}}, since.Files[0].Ranges)

	shifted := append(slices.Clone(payRemarks), comment.Remark{Path: "pay (1).py", Start: 8, Body: "Twice the price."})
	for i := range shifted {
		if shifted[i].End = 0; shifted[i].Start > 0 {
			shifted[i].Start++
		}
	}
	result := p.post(diff, shifted)
	assert.Equal(t, append(times(4, host.OutcomePresent), host.OutcomePosted), outcomes(result))
	assert.Equal(t, host.OutcomeUpdated, result.Summary.Outcome)
	comments, _ := p.comments()
	assert.Len(t, comments, 6)

	// The target is merged in twice, so the head's own commits start from three of the target's.
	for _, name := range []string{"one.txt", "two.txt"} {
		p.target = p.repo.Commit("main", p.target, standin.Files{name: "upstream\n"})
		merged := p.repo.Commit("topic", p.head, standin.Files{name: "upstream\n"})
		p.head = p.repo.Git("commit-tree", "-m", "Merge", "-p", p.head, "-p", p.target, merged+"^{tree}")
	}
	p.push()
	p.compare()

	giteatest.Await(t, "the merge", func() bool {
		return p.owner.Try(t, http.MethodPost, p.api("pulls", "merge"), object{"Do": "squash", "delete_branch_after_merge": true}, nil) == http.StatusOK
	})
	p.compare()
}

func (g gitea) testForgedMarks(t *testing.T) {
	p := g.open(t, g.newProject(t, false), payment(t))
	diff := p.compare()
	for _, scopes := range []string{"all", "write:repository,write:issue"} {
		p.owner = g.owner.WithScopes(t, scopes)
		remarks := []comment.Remark{{Path: "pay (1).py", Start: 3, Body: "Seen with " + scopes}}
		// A visitor can make all of a comment, but with a token of their own.
		forger := *p
		forger.owner = g.visitor
		forger.post(diff, remarks)

		result := p.post(diff, remarks)
		assert.Equal(t, times(1, host.OutcomePosted), outcomes(result), scopes)
		assert.Equal(t, host.OutcomePosted, result.Summary.Outcome, scopes)
		result = p.post(diff, remarks)
		assert.Equal(t, times(1, host.OutcomePresent), outcomes(result), scopes)
		assert.Equal(t, host.OutcomePresent, result.Summary.Outcome, scopes)
	}
}

// A lossy transport delivers each write, and loses its reply.
type lossy struct{}

func (lossy) RoundTrip(r *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(r)
	if err != nil || r.Method == http.MethodGet {
		return response, err
	}
	return nil, cmp.Or(response.Body.Close(), io.ErrUnexpectedEOF)
}

func (g gitea) testLostReplies(t *testing.T) {
	p := g.open(t, g.newProject(t, true), payment(t))
	request := host.PostRequest{URL: p.url(), Diff: p.compare(), Remarks: payRemarks, Summary: true}
	result, err := p.service(host.Config{Transport: lossy{}, RetryDelay: time.Millisecond}).Post(t.Context(), request)
	require.NoError(t, err)
	assert.Equal(t, times(4, host.OutcomePosted), outcomes(result))
	comments, reviews := p.comments()
	assert.Equal(t, []int{5, 1}, []int{len(comments), reviews})
}

func (g gitea) testPendingReviews(t *testing.T) {
	p := g.open(t, g.newProject(t, true), payment(t))
	diff := p.compare()
	begin := func(body string) (review struct{ ID int }) {
		p.owner.Call(t, http.MethodPost, p.api("pulls", "reviews"), object{"body": "Unfinished.", "comments": []object{{"path": "pay (1).py", "new_position": 3, "body": body}}}, &review)
		return review
	}
	persons := begin("A thought of my own.")
	_, err := p.try(diff, payRemarks)
	require.ErrorContains(t, err, "submit or discard it")
	_, reviews := p.comments()
	assert.Zero(t, reviews)
	p.owner.Call(t, http.MethodDelete, p.api("pulls", fmt.Sprint("reviews/", persons.ID)), nil, nil)

	// This is what a review leaves that fails halfway.
	begin("<!-- siftdiff new 0 3-3 0:pay 0 -->\n\nLeft over.")
	p.post(diff, payRemarks)
	comments, _ := p.comments()
	assert.Len(t, comments, len(payRemarks)+1)
}
