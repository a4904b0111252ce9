//go:build unix

package references_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// BenchmarkLargeRepository reports what --references adds to the command's CPU time, as a multiple of
// one git grep for the changed names, and the command's peak memory. It makes repositories of 10,000 files.
func BenchmarkLargeRepository(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "siftdiff")
	run(b, "..", "go", "build", "-o", binary, "./cmd/siftdiff")
	for _, size := range []struct {
		name      string
		functions int
	}{{"small files", 3}, {"usual files", 40}} {
		for _, name := range []string{"Settle", "Get"} {
			b.Run(size.name+"/"+name, func(b *testing.B) {
				dir := largeRepository(b, size.functions, name)
				var search, with, without time.Duration
				var peak int64
				for b.Loop() {
					search += cpuOf(run(b, dir, "git", "grep", "-nw", "-e", name, "HEAD"))
					without += cpuOf(run(b, dir, binary, "git", "HEAD^!", "--format", "json"))
					state := run(b, dir, binary, "git", "HEAD^!", "--format", "json", "--references")
					if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
						peak = max(peak, int64(usage.Maxrss)) //nolint:unconvert // It has 32 bits on some systems.
					}
					with += cpuOf(state)
				}
				b.ReportMetric(float64(with-without)/float64(search), "x-git-grep")
				b.ReportMetric(float64(peak)/1024, "MiB")
			})
		}
	}
}

// largeRepository changes a method. One file in a hundred calls Settle, and each calls some Get.
// It holds one file at a time, since a child's peak memory is never below its parent's.
func largeRepository(b *testing.B, functions int, changed string) (dir string) {
	b.Helper()
	dir = b.TempDir()
	for i := range 10_000 {
		var text strings.Builder
		text.WriteString("package p\n\nimport \"net/url\"\n\n")
		if i%100 == 0 {
			fmt.Fprintf(&text, "import \"example.com/big/store\"\n\nfunc use%d(s *store.Store) { s.Get(\"a\"); s.Settle(\"a\") }\n", i)
		}
		fmt.Fprintf(&text, "func query%d(v url.Values) string { return v.Get(\"a\") }\n", i)
		for j := range functions {
			fmt.Fprintf(&text, "\n// sum%[1]d adds up the items over a limit.\nfunc sum%[1]d(items []int) (total int) {\n\tfor _, item := range items {\n"+
				"\t\tif item > %[2]d {\n\t\t\ttotal += item\n\t\t}\n\t}\n\treturn total\n}\n", i*functions+j, i*j%997)
		}
		writeFiles(b, dir, map[string]string{fmt.Sprintf("p%d/f%d.go", i/20, i): text.String()})
	}
	git(b, dir, "init", "-q")
	for _, parameters := range []string{"key string", "key string, fresh bool"} {
		store := fmt.Sprintf("package store\n\ntype Store struct{}\n\nfunc (s *Store) %s(%s) {}\n", changed, parameters)
		git(b, writeFiles(b, dir, map[string]string{"go.mod": "module example.com/big\n", "store/store.go": store}), "add", "-A")
		git(b, dir, "commit", "-qm", "change")
	}
	git(b, dir, "gc", "-q")
	return dir
}

func run(b *testing.B, dir, program string, args ...string) *os.ProcessState {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), program, args...)
	cmd.Dir = dir
	require.NoError(b, cmd.Run())
	return cmd.ProcessState
}

func cpuOf(state *os.ProcessState) time.Duration { return state.UserTime() + state.SystemTime() }
