package standin

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A Repo is a bare git repository for a stand-in to serve.
type Repo struct {
	Dir string
	t   testing.TB

	mu      sync.Mutex
	commits int
	batchIn io.Writer
	batch   *bufio.Reader
	outputs map[string]string // of commands about commits, which never change
}

// Files maps paths to contents. A content is a regular file's, unless it is
// [Deleted] or was made by [WithMode].
type Files map[string]string

// Deleted removes a file.
const Deleted = "\x00deleted"

// WithMode gives a content another mode. A submodule's content is its commit.
func WithMode(mode, content string) string { return "\x00mode" + mode + content }

// NewRepo makes an empty repository or, from a path, one that borrows another's objects.
func NewRepo(t testing.TB, from ...string) *Repo {
	r := &Repo{Dir: t.TempDir(), t: t, outputs: map[string]string{}}
	if len(from) == 0 {
		r.Git("init", "--quiet", "--bare", "--template=", "--initial-branch=main")
	} else {
		r.Git("clone", "--quiet", "--bare", "--shared", from[0], ".")
	}
	r.Git("config", "uploadpack.allowAnySHA1InWant", "true")
	cmd := r.command("cat-file", "--batch")
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	require.NoError(t, cmp.Or(inErr, outErr, cmd.Start()))
	r.batchIn, r.batch = in, bufio.NewReader(out)
	t.Cleanup(func() { assert.NoError(t, cmp.Or(in.Close(), cmd.Wait())) })
	return r
}

func (r *Repo) command(args ...string) *exec.Cmd {
	cmd := exec.Command("git", append([]string{"-C", r.Dir, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	return cmd
}

// Git runs a command that must succeed, and returns its trimmed output.
func (r *Repo) Git(args ...string) string {
	out, err := r.command(args...).CombinedOutput()
	assert.NoError(r.t, err, "git %v: %s", args, out)
	return strings.TrimSpace(string(out))
}

// ask runs a command about commits. The output is empty if it fails.
func (r *Repo) ask(args ...string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := strings.Join(args, "\x00")
	if _, known := r.outputs[key]; !known {
		out, _ := r.command(args...).Output()
		r.outputs[key] = string(out)
	}
	return r.outputs[key]
}

// Commit makes a commit on parent, which may be empty, and points the branch at it.
func (r *Repo) Commit(branch, parent string, files Files) string {
	r.commits++
	var script bytes.Buffer
	fmt.Fprintf(&script, "commit refs/heads/%s\nmark :1\ncommitter Test <test@example.com> %d +0000\ndata 0\n", branch, 1_700_000_000+r.commits)
	if parent != "" {
		fmt.Fprintf(&script, "from %s\n", parent)
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		mode, content := "100644", files[path]
		if rest, special := strings.CutPrefix(content, "\x00mode"); special {
			mode, content = rest[:6], rest[6:]
		}
		switch quoted := strconv.Quote(path); {
		case content == Deleted:
			fmt.Fprintf(&script, "D %s\n", quoted)
		case mode == submodule:
			fmt.Fprintf(&script, "M %s %s %s\n", mode, content, quoted)
		default:
			fmt.Fprintf(&script, "M %s inline %s\ndata %d\n%s\n", mode, quoted, len(content), content)
		}
	}
	script.WriteString("\nget-mark :1\n")
	cmd := r.command("fast-import", "--quiet", "--force")
	cmd.Stdin = &script
	out, err := cmd.CombinedOutput()
	assert.NoError(r.t, err, "%s", out)
	return strings.TrimSpace(string(out))
}

// object returns an empty id if there is no such object of that type.
func (r *Repo) object(name, wantType string) (id string, content []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	fmt.Fprintln(r.batchIn, name)
	header, _ := r.batch.ReadString('\n')
	var objectType string
	var size int
	if n, _ := fmt.Sscanf(header, "%40s %s %d\n", &id, &objectType, &size); n != 3 {
		return "", nil
	}
	content = make([]byte, size+1)
	if _, err := io.ReadFull(r.batch, content); err != nil || objectType != wantType {
		return "", nil
	}
	return id, content[:size]
}

// Content returns a file, named as "COMMIT:PATH".
func (r *Repo) Content(name string) string {
	_, content := r.object(name, "blob")
	return string(content)
}

func (r *Repo) commit(revision string) string {
	id, _ := r.object(revision+"^{commit}", "commit")
	return id
}

func (r *Repo) mergeBase(a, b string) string { return strings.TrimSpace(r.ask("merge-base", a, b)) }

// log lists the commits after base, newest first.
func (r *Repo) log(base, head string) []string {
	return strings.Fields(r.ask("rev-list", base+".."+head))
}

const (
	absent    = "000000"
	symlink   = "120000"
	submodule = "160000"
)

// An entry is a file in a tree, or one side of a change.
type entry struct{ mode, id, path string }

func (r *Repo) tree(args ...string) (entries []entry) {
	for _, record := range strings.Split(r.ask(append([]string{"ls-tree", "-z"}, args...)...), "\x00") {
		if info, path, ok := strings.Cut(record, "\t"); ok {
			fields := strings.Fields(info)
			entries = append(entries, entry{fields[0], fields[2], path})
		}
	}
	return entries
}

// A change is one file of git's diff. Both sides have a path, even an absent one.
type change struct {
	old, new entry
	// header is the patch up to its first hunk.
	header, hunks string
}

func (c change) added() bool   { return c.old.mode == absent }
func (c change) deleted() bool { return c.new.mode == absent }
func (c change) renamed() bool { return c.old.path != c.new.path }

// changes lists a file that changed type as deleted and added, as a patch does.
func (r *Repo) changes(from, to string) (changes []change) {
	fields := strings.Split(r.ask("diff-tree", "-r", "-M", "-z", from, to), "\x00")
	for i := 0; i+1 < len(fields); i += 2 {
		info := strings.Fields(fields[i][1:])
		c := change{old: entry{info[0], info[2], fields[i+1]}, new: entry{info[1], info[3], fields[i+1]}}
		switch info[4][0] {
		case 'R':
			i++
			c.new.path = fields[i+1]
		case 'T':
			none := entry{absent, "", c.old.path}
			changes, c.old = append(changes, change{old: c.old, new: none}), none
		}
		changes = append(changes, c)
	}
	patches := strings.Split("\n"+r.ask("diff-tree", "-r", "-M", "-p", from, to), "\ndiff --git ")[1:]
	for i, patch := range patches {
		patch = "diff --git " + strings.TrimSuffix(patch, "\n") + "\n"
		changes[i].header = patch
		if at := strings.Index(patch, "\n@@ "); at >= 0 {
			changes[i].header, changes[i].hunks = patch[:at+1], patch[at+1:]
		}
	}
	return changes
}

// A patchLine has 0 for the number on a side that it is not on.
type patchLine struct {
	hunk, old, new int
	// oldAt and newAt are how far each side has come.
	oldAt, newAt int
}

func (c change) lines() (lines []patchLine) {
	var at patchLine
	for text := range strings.Lines(c.hunks) {
		line := at
		switch text[0] {
		case '@':
			fields := strings.Fields(text)
			_, _ = fmt.Sscanf(fields[1], "-%d", &at.oldAt)
			_, _ = fmt.Sscanf(fields[2], "+%d", &at.newAt)
			at.hunk++
			continue
		case '\\':
			continue
		}
		if text[0] != '+' {
			line.old = at.oldAt
			at.oldAt++
		}
		if text[0] != '-' {
			line.new = at.newAt
			at.newAt++
		}
		lines = append(lines, line)
	}
	return lines
}
