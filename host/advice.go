package host

import (
	"errors"
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/host/internal/rest"
)

// advise adds what the user can do about an error, in work for which a token needs the scope.
func (p *place) advise(err error, scope string) error {
	advice := p.host.Advice
	fix := "check that the token has not expired and has " + scope
	switch {
	case p.Token == "" && hosts.IsPublic(p.web.Host):
		fix = "no token was sent: set " + advice.TokenVariable + " to one with " + scope
	case p.Token == "":
		fix = "no token was sent: if you trust this server, set " + strings.ReplaceAll(advice.SelfHosted, "{url}", p.web.String())
	case p.IsJobToken && advice.JobTokenIsWeak:
		fix = "a job token opens little of the API: set " + advice.TokenVariable + " to one with " + scope
	}
	switch {
	case errors.Is(err, ErrNotFound):
		return fmt.Errorf("%w; check the URL and the revisions; for a private repository, %s", err, fix)
	case isDenied(err), errors.Is(err, ErrRateLimited) && p.Token == "":
		return fmt.Errorf("%w; %s", err, fix)
	default:
		return err
	}
}

func isDenied(err error) bool {
	return errors.Is(err, ErrUnauthorized) || errors.Is(err, ErrForbidden) || errors.Is(err, rest.ErrSignIn)
}
