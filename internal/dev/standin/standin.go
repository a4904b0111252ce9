// Package standin serves a git repository on loopback as GitHub, GitLab,
// Bitbucket Cloud or Azure DevOps would, for tests. It keeps to each host's
// documented paging, limits and rules for comments, and shares no code with the
// clients that it judges.
package standin

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	// Token is the one that a stand-in accepts.
	Token = "stand-in-token-5f3a9c"
	// Number is the pull request's.
	Number = 7
)

// Kinds lists the hosts that can be stood in for.
func Kinds() []string { return []string{"github", "gitlab", "bitbucket", "azure"} }

// A Server is a host with one private repository and one pull request.
type Server struct {
	// URL is the root of the web pages, and APIURL that of the API.
	URL, APIURL string
	// RepoURL and PullURL are what a browser would show.
	RepoURL, PullURL string

	// MaxFiles is the most files that a diff shows, MaxPatch the longest
	// patch that is shown, and MaxTree the most entries of a recursive tree.
	MaxFiles, MaxPatch, MaxTree int
	// IsApp makes the token an app's, which may not ask whose it is.
	IsApp bool
	// IsOld makes Azure DevOps know version 5.0 of its API and no later one, and
	// GitLab drop a draft that it cannot publish without a word.
	IsOld bool
	// Refuses, if set, names comments that the host will not take although their anchors are right.
	Refuses func(Comment) bool
	// Intercept, if set, sees each request first and reports whether it answered it.
	Intercept func(w http.ResponseWriter, r *http.Request) bool

	kind       string
	repo, fork *Repo
	mux        *http.ServeMux
	// commentRoot is the repository's URL in the API.
	commentRoot string

	mu       sync.Mutex
	pushes   []push
	requests []string
	comments []Comment
	lastID   int
	// mishaps are what the host did without complaint, and nobody can have wanted.
	mishaps []string
}

// A push is one revision of the pull request.
type push struct {
	target, base, head string
	changes            []change
}

// object is a JSON object in a response.
type object = map[string]any

// New starts a server that ends with the test.
func New(t testing.TB, kind string, repo *Repo) *Server {
	s := &Server{kind: kind, repo: repo, mux: http.NewServeMux(), MaxFiles: 1 << 30, MaxPatch: 100 << 10, MaxTree: 100_000}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.URL = server.URL
	map[string]func(){"github": s.github, "gitlab": s.gitlab, "bitbucket": s.bitbucket, "azure": s.azure}[kind]()
	return s
}

// Push opens or updates the pull request.
func (s *Server) Push(target, head string) {
	base := s.repo.mergeBase(target, head)
	prefix := fmt.Sprintf("refs/%s/%d/", map[bool]string{true: "merge-requests", false: "pull"}[s.kind == "gitlab"], Number)
	if s.kind != "bitbucket" {
		s.repo.Git("update-ref", prefix+"merge", s.repo.Git("commit-tree", "-m", "Trial merge", "-p", target, "-p", head, head+"^{tree}"))
	}
	if s.kind == "github" || s.kind == "gitlab" {
		s.repo.Git("update-ref", prefix+"head", head)
	}
	changes := s.repo.changes(base, head)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pushes = append(s.pushes, push{target, base, head, changes})
}

// PushFromFork opens the pull request from a branch of a repository that borrows
// this one's objects. All hosts but Bitbucket copy its commits over, onto no branch.
func (s *Server) PushFromFork(target string, fork *Repo, head string) {
	if s.kind != "bitbucket" {
		s.repo.Git("fetch", "--quiet", fork.Dir, head)
		s.Push(target, head)
		return
	}
	base := fork.mergeBase(target, head)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fork, s.pushes = fork, append(s.pushes, push{target, base, head, fork.changes(base, head)})
}

func (s *Server) allPushes() []push {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.pushes)
}

func (s *Server) latest() push {
	pushes := s.allPushes()
	return pushes[len(pushes)-1]
}

// listed is the part of the pull request's files that the host shows.
func (s *Server) listed() []change {
	if s.kind == "bitbucket" {
		return s.latest().changes
	}
	return firstN(s.latest().changes, s.MaxFiles)
}

// patch is empty if it is withheld.
func (s *Server) patch(c change) string {
	if len(c.hunks) > s.MaxPatch {
		return ""
	}
	return c.hunks
}

// shown returns the lines that take a comment in the listed file that has these paths.
func (s *Server) shown(matches func(change) bool) (lines []patchLine, listed bool) {
	for _, c := range s.listed() {
		if matches(c) {
			if listed = true; s.patch(c) != "" {
				lines = append(lines, c.lines()...)
			}
		}
	}
	return lines, listed
}

// IsGit reports whether a request's path is one of git's own.
func IsGit(path string) bool {
	return strings.HasSuffix(path, "/info/refs") || strings.HasSuffix(path, "/git-upload-pack")
}

// IsContent reports whether a request's path asks the API for a file's bytes.
func IsContent(path string) bool {
	return slices.ContainsFunc([]string{"/blobs/", "/contents/", "/repository/files/", "/app/src/", "/items"},
		func(part string) bool { return strings.Contains(path, part) })
}

// Count returns the number of requests so far whose path matches.
func (s *Server) Count(matches func(path string) bool) (n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, path := range s.requests {
		if matches(path) {
			n++
		}
	}
	return n
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.requests = append(s.requests, r.URL.Path)
	s.mu.Unlock()
	if s.Intercept == nil || !s.Intercept(w, r) {
		s.Answer(w, r)
	}
}

// Answer serves a request as if there were no Intercept.
func (s *Server) Answer(w http.ResponseWriter, r *http.Request) {
	switch {
	case IsGit(r.URL.Path):
		s.serveGit(w, r)
	case !s.authenticated(r):
		s.turnAway(w, r)
	case s.kind == "azure" && s.checkVersion(r) != "":
		refuse(w, http.StatusBadRequest, s.checkVersion(r))
	case r.ContentLength > 0 && r.Header.Get("Content-Type") != "application/json":
		refuse(w, http.StatusUnsupportedMediaType, "Unsupported Media Type")
	default:
		s.mux.ServeHTTP(w, r)
	}
}

func (s *Server) authenticated(r *http.Request) bool {
	user, password, _ := r.BasicAuth()
	hasBearer := r.Header.Get("Authorization") == "Bearer "+Token
	hasPrivateToken := s.kind == "gitlab" && r.Header.Get("Private-Token") == Token
	takesPassword := s.kind == "azure" || (s.kind == "bitbucket" && strings.Contains(user, "@"))
	return hasBearer || hasPrivateToken || (takesPassword && password == Token)
}

func (s *Server) turnAway(w http.ResponseWriter, r *http.Request) {
	switch anonymous := r.Header.Get("Authorization")+r.Header.Get("Private-Token") == ""; {
	case s.kind == "azure":
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(http.StatusNonAuthoritativeInfo)
		fmt.Fprint(w, "<!DOCTYPE html><title>Sign In</title>")
	case anonymous:
		refuse(w, http.StatusNotFound, "Not Found")
	default:
		refuse(w, http.StatusUnauthorized, "Bad credentials")
	}
}

func (s *Server) serveGit(w http.ResponseWriter, r *http.Request) {
	users := map[string][]string{
		"github": {"x-access-token"}, "gitlab": {"oauth2", "gitlab-ci-token"},
		"bitbucket": {"x-token-auth", "x-bitbucket-api-token-auth"}, "azure": {""},
	}[s.kind]
	given := r.Header.Get("Authorization")
	known := func(user string) bool {
		return given == "Basic "+base64.StdEncoding.EncodeToString([]byte(user+":"+Token))
	}
	if !slices.ContainsFunc(users, known) && (s.kind != "azure" || given != "Bearer "+Token) {
		w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	root, repo := strings.TrimPrefix(s.RepoURL, s.URL), s.repo
	if s.fork != nil && strings.HasPrefix(r.URL.Path, "/"+forkName) {
		root, repo = "/"+forkName, s.fork
	}
	if s.kind != "azure" {
		root += ".git"
	}
	git, err := exec.LookPath("git")
	body, readErr := io.ReadAll(r.Body) // CGI takes no chunked body.
	if cmp.Or(err, readErr) != nil || !strings.HasPrefix(r.URL.Path, root+"/") {
		http.NotFound(w, r)
		return
	}
	r.Body, r.ContentLength, r.TransferEncoding = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil
	(&cgi.Handler{
		Path: git, Args: []string{"http-backend"}, Root: root, Stderr: io.Discard,
		Env: []string{"GIT_PROJECT_ROOT=" + repo.Dir, "GIT_HTTP_EXPORT_ALL=1"},
	}).ServeHTTP(w, r)
}

// Limit answers with the host's own signal of a rate limit.
func (s *Server) Limit(w http.ResponseWriter, wait time.Duration) {
	now := time.Now()
	switch s.kind {
	case "github":
		w.Header().Set("Date", now.UTC().Format(http.TimeFormat))
		w.Header().Set("X-RateLimit-Remaining", "0")
		w.Header().Set("X-RateLimit-Reset", strconv.FormatInt(now.Add(wait).Unix(), 10))
		refuse(w, http.StatusForbidden, "API rate limit exceeded")
	case "bitbucket":
		http.Error(w, "Rate limit for this resource has been exceeded", http.StatusTooManyRequests)
	default:
		w.Header().Set("Retry-After", strconv.Itoa(int(wait.Seconds())))
		http.Error(w, "Retry later", http.StatusTooManyRequests)
	}
}

// get serves what answer returns: JSON, a file's bytes, or 404 for nil.
func (s *Server) get(path string, answer func(w http.ResponseWriter, r *http.Request) any) {
	s.mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
		switch value := answer(w, r).(type) {
		case nil:
			refuse(w, http.StatusNotFound, "Not Found")
		case int:
			refuse(w, value, http.StatusText(value))
		case []byte:
			w.Header().Set("Content-Type", "application/octet-stream")
			_, _ = w.Write(value)
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(value)
		}
	})
}

func refuse(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(object{"message": message})
}

func blob(repo *Repo, name string) any {
	if id, content := repo.object(name, "blob"); id != "" {
		return content
	}
	return nil
}

// commitAs answers with a commit's id under the host's name for it.
func commitAs(field, id string) any {
	if id == "" {
		return nil
	}
	return object{field: id}
}

func number(r *http.Request, name string, fallback int) int {
	n, _ := strconv.Atoi(r.FormValue(name))
	return cmp.Or(n, fallback)
}

// page cuts out the numbered page that a request asks for, and returns the next one's URL if there is one.
func page[T any](s *Server, r *http.Request, items []T, sizeName string, usualSize int) (part []T, next string) {
	size, n := min(number(r, sizeName, usualSize), 100), number(r, "page", 1)
	rest := items[min((n-1)*size, len(items)):]
	if len(rest) > size {
		query := r.URL.Query()
		query.Set("page", strconv.Itoa(n+1))
		next = s.URL + r.URL.EscapedPath() + "?" + query.Encode()
	}
	return firstN(rest, size), next
}

func firstN[T any](items []T, n int) []T { return items[:min(n, len(items))] }

func each[T any](items []T, describe func(T) object) []object {
	objects := make([]object, len(items))
	for i, item := range items {
		objects[i] = describe(item)
	}
	return objects
}
