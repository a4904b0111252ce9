// Package history gives tests and benchmarks a git history: one that it makes, or a clone's.
package history

import (
	"context"
	"fmt"
	"os/exec"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/source"
)

// A Commit is one commit's own change, with all contents loaded.
type Commit struct {
	ID    string
	Pairs []siftdiff.Pair
}

// Recent reads the latest commits that are not merges, newest first.
func Recent(ctx context.Context, dir string, count int) ([]Commit, error) {
	ids, err := exec.CommandContext(ctx, "git", "-C", dir, "rev-list", "--no-merges", "--max-count", strconv.Itoa(count), "HEAD").Output()
	if err != nil {
		return nil, fmt.Errorf("listing the commits of %s: %w", dir, err)
	}
	var commits []Commit
	for id := range strings.FieldsSeq(string(ids)) {
		commit, err := read(ctx, dir, id)
		if err != nil {
			return nil, err
		}
		commits = append(commits, commit)
	}
	return commits, nil
}

func read(ctx context.Context, dir, id string) (Commit, error) {
	commit := Commit{ID: id}
	set, err := source.Git(ctx, source.Revisions{Dir: dir, Revs: []string{id + "^!"}}, source.Options{})
	if err != nil {
		return commit, err
	}
	for _, pair := range set.Pairs {
		// A partial clone may lack a blob.
		if pair.Load == nil || pair.Load(ctx, &pair) == nil {
			pair.Load = nil
			commit.Pairs = append(commit.Pairs, pair)
		}
	}
	return commit, set.Close()
}
