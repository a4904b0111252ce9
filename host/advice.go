package host

import (
	"errors"
	"fmt"

	"github.com/siftdiff/siftdiff/host/internal/rest"
)

// advise adds what the user can do about an error.
func (p *place) advise(err error) error {
	help := map[Kind]struct{ variable, scope, selfHosted string }{
		GitHub:    {"GITHUB_TOKEN", "read access to contents and pull requests", "GH_HOST=%s and GH_ENTERPRISE_TOKEN"},
		GitLab:    {"GITLAB_TOKEN", "the read_api and read_repository scopes", "GITLAB_HOST=%s and GITLAB_TOKEN"},
		Bitbucket: {"BITBUCKET_TOKEN", "read access to repositories and pull requests", "--api-url %s/2.0 and BITBUCKET_TOKEN"},
		Azure:     {"AZURE_DEVOPS_EXT_PAT", "the Code (Read) scope", "SYSTEM_COLLECTIONURI=%s and AZURE_DEVOPS_EXT_PAT"},
	}[p.server.Kind]
	fix := "check that the token has not expired and has " + help.scope
	switch {
	case p.server.Token == "" && isPublic(p.web):
		fix = "no token was sent: set " + help.variable + " to one with " + help.scope
	case p.server.Token == "":
		fix = "no token was sent: if you trust this server, set " + fmt.Sprintf(help.selfHosted, p.web)
	case p.server.Kind == GitLab && p.server.TokenType == TokenJob:
		fix = "a job token opens little of the API: set GITLAB_TOKEN to one with " + help.scope
	}
	switch {
	case errors.Is(err, ErrNotFound):
		return fmt.Errorf("%w; check the URL and the revisions; for a private repository, %s", err, fix)
	case isDenied(err), errors.Is(err, ErrRateLimited) && p.server.Token == "":
		return fmt.Errorf("%w; %s", err, fix)
	default:
		return err
	}
}

func isDenied(err error) bool {
	return errors.Is(err, ErrUnauthorized) || errors.Is(err, ErrForbidden) || errors.Is(err, rest.ErrSignIn)
}
