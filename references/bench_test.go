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
				dir := largeProject(size.functions, name).commit(b)
				git(b, dir, "gc", "-q")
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

// largeProject changes a method. One file in a hundred calls Settle, and each calls some Get.
func largeProject(functions int, changed string) project {
	var text strings.Builder
	text.WriteString("-- go.mod --\nmodule example.com/big\n-- store/store.go --\npackage store\ntype Store struct{}\n")
	fmt.Fprintf(&text, "-|func (s *Store) %[1]s(key string) {}\n+|func (s *Store) %[1]s(key string, fresh bool) {}\n", changed)
	for i := range 10_000 {
		fmt.Fprintf(&text, "-- p%d/f%d.go --\npackage p\n\nimport (\n\t\"net/url\"\n\n\t\"example.com/big/store\"\n)\n\n", i/20, i)
		fmt.Fprintf(&text, "func query%d(v url.Values) string { return v.Get(\"a\") }\n", i)
		if i%100 == 0 {
			fmt.Fprintf(&text, "func use%d(s *store.Store) { s.Get(\"a\"); s.Settle(\"a\") }\n", i)
		}
		for j := range functions {
			fmt.Fprintf(&text, "\n// sum%[1]d adds up the items over a limit.\nfunc sum%[1]d(items []int) (total int) {\n\tfor _, item := range items {\n"+
				"\t\tif item > %[2]d {\n\t\t\ttotal += item\n\t\t}\n\t}\n\treturn total\n}\n", i*functions+j, i*j%997)
		}
	}
	return readProject(text.String())
}

func run(b *testing.B, dir, program string, args ...string) *os.ProcessState {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), program, args...)
	cmd.Dir = dir
	require.NoError(b, cmd.Run())
	return cmd.ProcessState
}

func cpuOf(state *os.ProcessState) time.Duration { return state.UserTime() + state.SystemTime() }
