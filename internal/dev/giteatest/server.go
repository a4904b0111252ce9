// Package giteatest runs a real Gitea for a test, on loopback.
package giteatest

import (
	"bytes"
	"cmp"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

//go:embed app.ini
var settings string

// A Server ends with its test.
type Server struct {
	// URL is the root of the web pages.
	URL string

	dir, program string
	account      *syscall.Credential // nil unless the test runs as root
	env          []string
}

// Start runs the program in SIFTDIFF_GITEA, or gitea on the PATH. Without either it skips the test.
func Start(t *testing.T) *Server {
	named := os.Getenv("SIFTDIFF_GITEA")
	program, err := exec.LookPath(cmp.Or(named, "gitea"))
	if err != nil && named == "" {
		t.Skip("no real Gitea to test against: put gitea on the PATH, or name it in SIFTDIFF_GITEA; conda-forge has it")
	}
	require.NoError(t, err)
	s := &Server{}
	s.dir, err = os.MkdirTemp("", "gitea-") // The parent of t.TempDir is closed to other accounts.
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(s.dir)) })
	s.install(t, program)

	log, err := os.Create(filepath.Join(s.dir, "log"))
	require.NoError(t, err)
	defer log.Close()
	web := s.command("web")
	web.Stdout, web.Stderr = log, log
	require.NoError(t, web.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-web.Process.Pid, syscall.SIGKILL) // The group has its git processes too.
		_ = web.Wait()
		if said, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("Gitea's log ends:\n%s", said[max(len(said)-2000, 0):])
		}
	})
	Await(t, "Gitea to start", func() bool { return User{server: s}.Try(t, http.MethodGet, "/version", nil, nil) == http.StatusOK })
	return s
}

func (s *Server) install(t *testing.T, program string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	require.NoError(t, listener.Close())
	s.URL = "http://127.0.0.1:" + port
	config := filepath.Join(s.dir, "app.ini")
	require.NoError(t, os.WriteFile(config, []byte(strings.NewReplacer("${DIR}", s.dir, "${PORT}", port).Replace(settings)), 0o600))

	account, err := user.Current()
	require.NoError(t, err)
	s.program, err = filepath.Abs(program)
	require.NoError(t, err)
	if os.Geteuid() == 0 { // Gitea refuses root, and the other account may be unable to reach the program.
		account, err = user.Lookup("nobody")
		require.NoError(t, err)
		uid, uidErr := strconv.Atoi(account.Uid)
		gid, gidErr := strconv.Atoi(account.Gid)
		s.account, s.program = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, filepath.Join(s.dir, "gitea")
		require.NoError(t, cmp.Or(uidErr, gidErr, os.Chown(s.dir, uid, gid), os.Chown(config, uid, gid)))
		require.NoError(t, exec.Command("install", "-m", "755", program, s.program).Run())
	}
	s.env = []string{"HOME=" + s.dir, "USER=" + account.Username, "PATH=" + os.Getenv("PATH")}
}

func (s *Server) command(args ...string) *exec.Cmd {
	cmd := exec.Command(s.program, append([]string{"--config", filepath.Join(s.dir, "app.ini"), "--work-path", s.dir}, args...)...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = s.dir, s.env, &syscall.SysProcAttr{Credential: s.account, Setpgid: true}
	return cmd
}

// A User is an account, as one of its tokens sees the server.
type User struct {
	Name, Token string
	server      *Server
}

// NewUser makes an account that is no administrator, with a token for all scopes.
func (s *Server) NewUser(t *testing.T, name string) User {
	s.admin(t, "create", "--username", name, "--email", name+"@example.invalid", "--password", rand.Text(), "--must-change-password=false", "--admin=false")
	return User{Name: name, server: s}.WithScopes(t, "all")
}

// WithScopes makes another token for the account.
func (u User) WithScopes(t *testing.T, scopes string) User {
	said := strings.Fields(u.server.admin(t, "generate-access-token", "--raw", "--username", u.Name, "--token-name", rand.Text(), "--scopes", scopes))
	u.Token = said[len(said)-1]
	return u
}

func (s *Server) admin(t *testing.T, args ...string) string {
	out, err := s.command(append([]string{"admin", "user"}, args...)...).CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

// Remote is where the user pushes to a repository, "owner/name".
func (u User) Remote(repository string) string {
	return strings.Replace(u.server.URL, "://", "://"+u.Name+":"+u.Token+"@", 1) + "/" + repository + ".git"
}

// Try calls the API and returns the status, or 0 without an answer. The body and the result may be nil.
func (u User) Try(t *testing.T, method, path string, body map[string]any, result any) int {
	var payload bytes.Buffer
	if body != nil {
		require.NoError(t, json.NewEncoder(&payload).Encode(body))
	}
	request, err := http.NewRequestWithContext(t.Context(), method, u.server.URL+"/api/v1"+path, &payload)
	require.NoError(t, err)
	if request.Header.Set("Content-Type", "application/json"); u.Token != "" {
		request.Header.Set("Authorization", "token "+u.Token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	if result != nil && response.StatusCode/100 == 2 {
		require.NoError(t, json.Unmarshal(answer, result), "%s", answer)
	}
	return response.StatusCode
}

// Call is a Try that must succeed.
func (u User) Call(t *testing.T, method, path string, body map[string]any, result any) {
	t.Helper()
	status := u.Try(t, method, path, body, result)
	require.Equal(t, 2, status/100, "%s %s: HTTP %d", method, path, status)
}

// Await waits for what Gitea does in the background.
func Await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(100 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "gave up waiting for %s", what)
	}
}
