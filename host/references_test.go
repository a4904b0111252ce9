package host_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host"
	"github.com/siftdiff/siftdiff/internal/dev/standin"
)

// leftBehind changes the signature of one function and removes another, and updates no caller.
func leftBehind(t *testing.T) fixture {
	return newFixture(t, standin.Files{
		"pay.go":  "package p\n\nfunc charge(user string, cents int) {}\n\nfunc refund() {}\n",
		"shop.go": "package p\n\nfunc buy() {\n\tcharge(\"ann\", 1)\n\trefund()\n}\n",
	}, standin.Files{"pay.go": "package p\n\nfunc charge(cents int, user string) {}\n"})
}

func TestReferencesComeFromTheMirrorAndTheirCommentsAreAccepted(t *testing.T) {
	t.Parallel()
	leftBehind(t).onEachHost(t, func(t *testing.T, kind host.Kind, server *standin.Server) {
		service, request := newService(t, kind, server, host.Config{}), host.Request{URL: server.PullURL}
		plain, err := service.Diff(t.Context(), request)
		require.NoError(t, err)
		assert.Nil(t, plain.References)

		fetched := server.Count(standin.IsContent)
		request.References = true
		diff, err := service.Diff(t.Context(), request)
		require.NoError(t, err)
		assert.Equal(t, fetched, server.Count(standin.IsContent), "the diff itself is cached")
		assert.Empty(t, diff.ReferencesIncomplete)

		placer, err := comment.NewPlacer(diff, kind)
		require.NoError(t, err)
		sides := map[siftdiff.Use]string{}
		for _, reference := range diff.References {
			for _, use := range reference.Uses {
				placed := placer.Place(comment.Remark{Path: use.Path, Start: use.Line, Body: "broken"})
				require.NoError(t, server.Post(t, placed.Endpoint, placed.Request))
				sides[use] = placed.Side
			}
		}
		assert.Equal(t, map[siftdiff.Use]string{
			{Path: "shop.go", Line: 4, Text: "\tcharge(\"ann\", 1)"}: "new",
			{Path: "shop.go", Line: 5, Text: "\trefund()"}:           "old",
		}, sides)
	})
}

func TestWithoutTheMirrorReferencesAreIncomplete(t *testing.T) {
	t.Parallel()
	server := leftBehind(t).serve(t, "github")
	server.Intercept = answering(standin.IsGit, status(http.StatusForbidden))
	for want, config := range map[string]host.Config{"without the mirror: turned off": {NoMirror: true}, "without the mirror: git: ": {}} {
		diff, err := newService(t, host.GitHub, server, config).Diff(t.Context(), host.Request{URL: server.PullURL, References: true})
		require.NoError(t, err)
		assert.Contains(t, diff.ReferencesIncomplete, want)
		assert.Nil(t, diff.References)
		assert.Len(t, diff.Files, 1)
	}
}
