package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/siftdiff/siftdiff/host/internal/rest"
	"github.com/siftdiff/siftdiff/internal/patch"
)

type bitbucket struct {
	api     *rest.Client
	project string
	// pull is the latest that was read. Its commits may be in a fork only.
	pull Pull
}

// Bitbucket reads the project "workspace/name" on Bitbucket Cloud.
func Bitbucket(api *rest.Client, project string) Forge {
	return &bitbucket{api: api, project: project}
}

type bitbucketCommit struct{ Hash string }

func bitbucketRepo(project string) string { return "/repositories/" + EscapePath(project) }

func (b *bitbucket) pullRequest(number int) string {
	return fmt.Sprintf("%s/pullrequests/%d", bitbucketRepo(b.project), number)
}

func bitbucketList[T any](ctx context.Context, api *rest.Client, target string) (all []T, err error) {
	type page struct {
		Values []T
		Next   string
	}
	err = rest.Pages(ctx, api, target, func(p page, _ http.Header) string {
		all = append(all, p.Values...)
		return p.Next
	})
	return all, err
}

// inEither asks the project and its fork about a commit, the likelier one first.
func (b *bitbucket) inEither(commit string, ask func(repo string) error) error {
	if b.pull.Fork == "" {
		return ask(bitbucketRepo(b.project))
	}
	first, second := b.project, b.pull.Fork
	if commit == b.pull.Head {
		first, second = second, first
	}
	err := ask(bitbucketRepo(first))
	if errors.Is(err, rest.ErrNotFound) || errors.Is(err, rest.ErrForbidden) {
		return ask(bitbucketRepo(second))
	}
	return err
}

func (b *bitbucket) Pull(ctx context.Context, number int) (Pull, error) {
	type end struct {
		Commit     bitbucketCommit
		Repository struct {
			FullName string `json:"full_name"`
		}
	}
	request, _, err := rest.JSON[struct{ Source, Destination end }](ctx, b.api, b.pullRequest(number))
	if err != nil {
		return Pull{}, err
	}
	head, target := request.Source.Commit.Hash, request.Destination.Commit.Hash
	if head == "" || target == "" {
		return Pull{}, errors.New("the pull request has lost its source or its destination on Bitbucket")
	}
	b.pull = Pull{Number: number, Head: head, Target: target}
	if source := request.Source.Repository.FullName; source != cmp.Or(request.Destination.Repository.FullName, b.project) {
		b.pull.Fork = source
	}
	// Both ids come abbreviated. That will do for the target, and for a head whose fork is gone.
	full, err := b.Commit(ctx, head)
	if errors.Is(err, rest.ErrNotFound) {
		return b.pull, nil
	}
	b.pull.Head = full
	return b.pull, err
}

func (b *bitbucket) Revisions(context.Context, Pull) ([]Revision, error) { return nil, nil }

func (b *bitbucket) FirstCommit(ctx context.Context, pull Pull) (string, error) {
	commits, err := bitbucketList[bitbucketCommit](ctx, b.api, b.pullRequest(pull.Number)+"/commits?pagelen=50")
	if len(commits) == 0 {
		return "", err
	}
	return commits[len(commits)-1].Hash, err
}

func (b *bitbucket) findCommit(ctx context.Context, likelyWith, target string) (string, error) {
	var commit bitbucketCommit
	err := b.inEither(likelyWith, func(repo string) (err error) {
		commit, _, err = rest.JSON[bitbucketCommit](ctx, b.api, repo+target)
		return err
	})
	return commit.Hash, err
}

func (b *bitbucket) Commit(ctx context.Context, revision string) (string, error) {
	if IsCommitID(revision) {
		return revision, nil
	}
	return b.findCommit(ctx, revision, "/commit/"+escape(revision))
}

func (b *bitbucket) MergeBase(ctx context.Context, first, second string) (string, error) {
	return b.findCommit(ctx, first, "/merge-base/"+escape(second)+".."+escape(first))
}

func (b *bitbucket) PullChanges(ctx context.Context, pull Pull) (Listing, error) {
	request := b.pullRequest(pull.Number)
	return b.listing(ctx, pull.Base, pull.Head, request+"/diffstat?pagelen=100", request+"/diff")
}

func (b *bitbucket) Changes(ctx context.Context, from, to string) (listing Listing, err error) {
	spec := escape(to) + ".." + escape(from) + "?topic=false" // the reverse of git's order
	err = b.inEither(to, func(repo string) (err error) {
		listing, err = b.listing(ctx, from, to, repo+"/diffstat/"+spec+"&pagelen=100", repo+"/diff/"+spec)
		return err
	})
	return listing, err
}

// listing takes the files from the diffstat, which is whole, and their modes and hunks from the diff, which may not be.
func (b *bitbucket) listing(ctx context.Context, from, to, diffstat, diff string) (listing Listing, err error) {
	type side struct{ Path string }
	stats, listErr := bitbucketList[struct{ Old, New side }](ctx, b.api, diffstat)
	if len(stats) == 0 {
		return Listing{}, listErr
	}
	var files []patch.File
	text, _, err := b.api.Bytes(ctx, diff, "text/plain")
	if err == nil {
		files, err = patch.Parse(string(text))
	}
	listing.NoModes = err
	byPath := make(map[string]patch.File, len(files))
	for _, file := range files {
		byPath[file.Path()] = file
	}
	for _, stat := range stats {
		change, name := newChange(from, stat.Old.Path, to, stat.New.Path), cmp.Or(stat.New.Path, stat.Old.Path)
		file, shown := byPath[name]
		if !shown && listing.NoModes == nil {
			listing.NoModes = fmt.Errorf("the diff from Bitbucket leaves out %q", name)
		}
		change.Old.Mode, change.New.Mode = file.OldMode, file.NewMode
		change.setHunks(file.Hunks)
		listing.Changes = append(listing.Changes, change)
	}
	return listing, listErr
}

func (b *bitbucket) Read(ctx context.Context, blob Blob, consume func(io.Reader) error) error {
	return b.inEither(blob.Commit, func(repo string) error {
		return download(ctx, b.api, repo+"/src/"+escape(blob.Commit)+"/"+EscapePath(blob.Path), "*/*", blob, consume)
	})
}
