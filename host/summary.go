package host

import (
	"context"
	"errors"
	"strings"

	"github.com/siftdiff/siftdiff/render"
)

func (p *poster) summaryText() (string, error) {
	var view strings.Builder
	if !p.place.host.EscapesHTML {
		err := render.Write(&view, render.Markdown, p.post.Diff, render.Options{})
		return strings.TrimSpace(p.post.Preface + "\n\n" + view.String()), err
	}
	// The Markdown view folds its sections with HTML. Indented, the counts are code whatever a path holds.
	err := render.Write(&view, render.Stat, p.post.Diff, render.Options{})
	counts := "    " + strings.ReplaceAll(strings.TrimSuffix(view.String(), "\n"), "\n", "\n    ")
	return strings.TrimSpace(p.post.Preface + "\n\n### siftdiff\n\n" + counts), err
}

// postSummary edits the account's first summary, or makes one.
func (p *poster) postSummary(ctx context.Context) error {
	it := p.summary
	if it == nil || it.Outcome != "" {
		return nil
	}
	var edited bool
	write := func([]*item) error {
		for _, earlier := range p.said {
			if edited = earlier.mark.isSummary; edited {
				err := p.forge.Edit(ctx, earlier.Comment, it.Placement)
				isAnotherApps := p.account == "" && errors.Is(err, ErrForbidden)
				if wasDeleted := errors.Is(err, ErrNotFound); !wasDeleted && !isAnotherApps {
					return err
				}
			}
		}
		edited = false
		return p.forge.Post(ctx, it.Placement)
	}
	refusal, err := p.deliver(ctx, []*item{it}, write)
	switch {
	case refusal != nil:
		return p.lose(it, refusal)
	case err == nil && edited:
		it.Outcome = OutcomeUpdated
	}
	return err
}
