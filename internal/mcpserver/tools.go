package mcpserver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
	"github.com/siftdiff/siftdiff/interdiff"
	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/internal/modeltext"
	"github.com/siftdiff/siftdiff/internal/review"
	"github.com/siftdiff/siftdiff/render"
	"github.com/siftdiff/siftdiff/source"
)

// A repository answers the calls. It keeps nothing between them, since the agent edits the files.
type repository struct{ dir string }

// A selection names a change.
type selection struct {
	Revisions string   `json:"revisions,omitempty" jsonschema:"As for git diff: main...HEAD, HEAD^! (one commit), A B, or one revision to compare with the work tree, untracked files included. Default HEAD."`
	Staged    bool     `json:"staged,omitempty" jsonschema:"Take the index in place of the work tree."`
	Paths     []string `json:"paths,omitempty" jsonschema:"Only these files, directories or git pathspecs."`
}

type textArguments struct {
	selection
	paging
}

type interdiffArguments struct {
	First  string `json:"first" jsonschema:"The earlier revision as a range, such as main..topic@{1}."`
	Second string `json:"second" jsonschema:"The later one, such as main..topic."`
	paging
}

type filterArguments struct {
	selection
	Comments []reviewComment `json:"comments"`
}

type reviewComment struct {
	Path  string `json:"path"`
	Start int    `json:"start,omitempty" jsonschema:"The first line."`
	End   int    `json:"end,omitempty"`
	Side  string `json:"side,omitempty" jsonschema:"old for removed lines. Default new."`
	Quote string `json:"quote,omitempty" jsonschema:"The text of those lines."`
	Body  string `json:"body,omitempty"`
}

func (r repository) diff(ctx context.Context, arguments textArguments) (string, error) {
	change, err := r.compare(ctx, arguments.selection, false)
	if err != nil {
		return "", err
	}
	return arguments.ofPrompt(change)
}

func (r repository) hidden(ctx context.Context, arguments textArguments) (string, error) {
	change, err := r.compare(ctx, arguments.selection, false)
	if err != nil {
		return "", err
	}
	return arguments.ofText(cmp.Or(modeltext.Hidden(change.Files), remark("nothing was folded or left out")))
}

func (r repository) uses(ctx context.Context, arguments textArguments) (string, error) {
	change, err := r.compare(ctx, arguments.selection, true)
	if err != nil {
		return "", err
	}
	return arguments.ofText(cmp.Or(modeltext.NewAppendix(change.Diff).Whole(), remark("no unchanged use of a changed symbol was found")))
}

func (r repository) interdiff(ctx context.Context, arguments interdiffArguments) (string, error) {
	set, err := interdiff.Git(ctx, interdiff.Ranges{Dir: r.dir, First: arguments.First, Second: arguments.Second}, source.Options{})
	if err != nil {
		return "", err
	}
	change, err := compareSet(ctx, set, false)
	if err != nil {
		return "", err
	}
	return arguments.ofPrompt(change)
}

func (r repository) filterComments(ctx context.Context, arguments filterArguments) (string, error) {
	answer, err := json.Marshal(append([]reviewComment{}, arguments.Comments...))
	if err != nil {
		return "", err
	}
	input, err := filter.Read(bytes.NewReader(answer), filter.FormatSuggestions)
	if err != nil {
		return "", err
	}
	change, err := r.compare(ctx, arguments.selection, true)
	if err != nil {
		return "", err
	}
	var result strings.Builder
	err = review.Filter(&result, review.FilterRequest{Diff: change.Diff, Input: input, InputName: "comments"})
	return result.String(), err
}

// A comparedChange is a diff with the notices of its source.
type comparedChange struct {
	*siftdiff.Diff
	notices []string
}

func (c comparedChange) describeAsEmpty() string {
	if len(c.Files) == 0 {
		return "no changes"
	}
	return fmt.Sprintf("no significant change in %s; the tool hidden shows the noise", describe.Plural(len(c.Files), "changed file"))
}

// compare passes no argument on as an option: package git refuses a revision with a dash first, and puts paths after "--".
func (r repository) compare(ctx context.Context, s selection, findsUses bool) (comparedChange, error) {
	revs := strings.Fields(s.Revisions)
	if len(revs) == 0 && !s.Staged {
		revs = []string{r.headOrNothing(ctx)}
	}
	endsInWorkTree := !s.Staged && len(revs) == 1 && !slices.ContainsFunc(revs, git.IsRange)
	set, err := source.Git(ctx, source.Revisions{Dir: r.dir, Revs: revs, Staged: s.Staged, Untracked: endsInWorkTree, Paths: s.Paths}, source.Options{})
	if err != nil {
		return comparedChange{}, err
	}
	return compareSet(ctx, set, findsUses)
}

// headOrNothing is the empty tree before the first commit.
func (r repository) headOrNothing(ctx context.Context) string {
	repo := git.Open(r.dir)
	defer repo.Close()
	if sides, err := repo.Resolve(ctx, nil, true); err == nil {
		return sides.Old
	}
	return "HEAD" // The comparison words the error.
}

func compareSet(ctx context.Context, set *source.Set, findsUses bool) (change comparedChange, err error) {
	comparison := review.Comparison{Options: render.Prompt.Prepare(siftdiff.Options{}), References: findsUses}
	change.Diff, err = review.CompareSet(ctx, set, comparison, func(notice string) { change.notices = append(change.notices, notice) })
	return change, errors.Join(err, set.Close())
}
