package interdiff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/label"
)

// load reads the track's changes and fills in the pair with their interdiff.
func (r *Revisions) load(ctx context.Context, t track, pair *siftdiff.Pair) error {
	if err := t.load(ctx); err != nil {
		return err
	}
	revision := outline(t.second)
	err := r.replay(ctx, t, pair)
	pair.Revision = revision
	return err
}

// replay takes a loaded track.
func (r *Revisions) replay(ctx context.Context, t track, pair *siftdiff.Pair) error {
	if t.first == nil && t.origin == t.second {
		// Revision 1 left the file alone, so the replay is the second base.
		*pair = *t.second
		pair.Label = labelOf(t.second)
		if pair.OldIsReplay = true; lacksContent(pair) {
			pair.Notes = []siftdiff.Note{approximateNote}
		}
		return nil
	}
	if !keepsContent(t.first) || t.origin != t.second {
		if err := cmp.Or(r.fill(ctx, t.origin), r.fill(ctx, t.second)); err != nil {
			return err
		}
	}
	first, second := cmp.Or(t.first, &siftdiff.Pair{}), cmp.Or(t.second, &siftdiff.Pair{})
	latest := cmp.Or(t.second, first)
	pair.Label, pair.Ignore, pair.IgnoreError = labelOf(latest), latest.Ignore, latest.IgnoreError
	pair.NoDiff = latest.NoDiff
	// The old side goes by the name that the file had after revision 1.
	pair.Language, pair.OldLanguage = latest.Language, latest.OldLanguage
	if t.first != nil {
		pair.OldLanguage = first.Language
	}
	unread := r.ReadSecondBase == nil && keepsContent(t.second) && !keepsContent(t.first)
	if unread || lacksContent(t.first) || lacksContent(t.second) || lacksContent(t.origin) {
		approximateInto(pair, first, second)
		return nil
	}
	v, assumed, err := r.versions(ctx, t)
	if err != nil {
		return err
	}
	if v.replayInto(pair); assumed {
		pair.Notes = append(pair.Notes, approximateNote)
	}
	return nil
}

// labelOf judges a file by a revision's own base. The replay will not do: it
// has any marker that the author added in revision 1.
func labelOf(p *siftdiff.Pair) siftdiff.Label {
	return cmp.Or(p.Label, siftdiff.Label(label.Of(basePathOf(p), headPathOf(p), p.Old, p.New)))
}

// load swaps the track's pairs for copies with their contents.
func (t *track) load(ctx context.Context) error {
	var firstErr, originErr, secondErr error
	same := t.origin == t.second
	t.first, firstErr = loaded(ctx, t.first)
	if t.second, secondErr = loaded(ctx, t.second); same {
		t.origin = t.second
	} else {
		t.origin, originErr = loaded(ctx, t.origin)
	}
	return cmp.Or(firstErr, originErr, secondErr)
}

// fill reads the content that a change of revision 2 kept.
func (r *Revisions) fill(ctx context.Context, p *siftdiff.Pair) error {
	if !keepsContent(p) {
		return nil
	}
	kept, err := r.readSecondBase(ctx, cmp.Or(p.OldPath, p.NewPath))
	p.Old, p.New = kept.content, kept.content
	return err
}

// versions reports whether it had to assume that upstream left the file alone.
func (r *Revisions) versions(ctx context.Context, t track) (v versions, assumed bool, err error) {
	v.base1, v.head1, v.head2 = oldSide(t.first), newSide(t.first), newSide(t.second)
	switch {
	case t.origin != nil:
		v.base2 = oldSide(t.origin)
	case t.second != nil && t.newPath == t.basePath && isAdded(t.second):
		// The second base has no such file.
	case r.ReadSecondBase == nil:
		v.base2, assumed = v.base1, true
	default:
		if v.base2, err = r.readSecondBase(ctx, t.basePath); v.base2.exists {
			v.base2.mode = cmp.Or(v.base2.mode, v.base1.mode)
		}
	}
	if t.first == nil {
		v.base1, v.head1 = v.base2, v.base2
	}
	if t.second == nil && t.newPath != "" {
		v.head2 = v.base2
	}
	return v, assumed, err
}

func (r *Revisions) readSecondBase(ctx context.Context, path string) (version, error) {
	if path == "" || r.ReadSecondBase == nil {
		return version{}, nil
	}
	content, mode, err := r.ReadSecondBase(ctx, path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return version{}, nil
	case err != nil:
		return version{}, fmt.Errorf("%s in the second base: %w", path, err)
	}
	return version{exists: true, content: content, mode: mode}, nil
}

// loaded returns a copy of the pair with its contents, or nil for nil.
func loaded(ctx context.Context, lazy *siftdiff.Pair) (*siftdiff.Pair, error) {
	if lazy == nil {
		return nil, nil
	}
	pair := *lazy
	if lazy.Load != nil {
		if err := lazy.Load(ctx, &pair); err != nil {
			return nil, err
		}
		pair.Load = nil
	}
	return withWholeFile(&pair), nil
}

func lacksContent(p *siftdiff.Pair) bool {
	return p != nil && len(p.Old)+len(p.New) == 0 && (p.Hunks != nil || p.Binary)
}

// keepsContent reports a rename or mode change for which the source read nothing.
func keepsContent(p *siftdiff.Pair) bool {
	return p != nil && len(p.Old)+len(p.New) == 0 && !lacksContent(p) && p.Status != siftdiff.StatusAdded && p.Status != siftdiff.StatusDeleted
}

// isAdded counts a copy as a new file: its source stays where it is.
func isAdded(p *siftdiff.Pair) bool {
	return p.Status == siftdiff.StatusAdded || p.Status == siftdiff.StatusCopied
}

func oldSide(p *siftdiff.Pair) version {
	if p == nil || isAdded(p) {
		return version{}
	}
	return version{exists: true, content: p.Old, mode: p.OldMode}
}

func newSide(p *siftdiff.Pair) version {
	if p == nil || p.Status == siftdiff.StatusDeleted {
		return version{}
	}
	return version{exists: true, content: p.New, mode: p.NewMode}
}
