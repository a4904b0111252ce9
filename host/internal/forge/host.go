package forge

import (
	"net/url"
	"time"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

// A Host is all that the rest of siftdiff knows about one kind of code host.
// Its functions are required, unless their comment says "if set".
type Host struct {
	Kind comment.Host
	// Open returns a client for one project, as Project named it.
	Open func(api *rest.Client, project string) Forge

	// PublicURL is the root of the host's own site, if it has one.
	PublicURL string
	// Canonicalize, if set, rewrites an address on a former name of that site.
	Canonicalize func(address *url.URL)
	// APIRoot finds a server's API from the root of its pages. isPublic says that the server is not self-hosted.
	APIRoot func(web url.URL, isPublic bool) *url.URL
	// WebRoot undoes APIRoot, and leaves any other address as it is.
	WebRoot func(api url.URL) *url.URL

	// PullPath lies between the repository and the number in a pull request's address. Its last segment tells the host.
	PullPath string
	// CheckPullPath, if set, refuses a pull request's address by the segments before that last one.
	CheckPullPath func(before []string) error
	// RepositoryMarker, if set, is a segment that only this host's repositories have in their address.
	RepositoryMarker string
	// Project reports whether a path below web names a repository, and returns its full form.
	Project func(web *url.URL, path []string) (project []string, valid bool)

	// CloneSuffix follows the project in the address that git fetches.
	CloneSuffix string
	// HeadRef and MergeRef, where the host keeps them, are a pull request's head and
	// its trial merge. "{number}" stands for its number.
	HeadRef, MergeRef string

	// Servers lists the servers that the environment names, each with its own token. One without an address is skipped.
	Servers func(env Environment) []Server
	// TokenVariables are all the variables from which a token is read.
	TokenVariables []string
	// Credentials are what the environment holds for a server that the user vouches for.
	Credentials func(env Environment, address string) Credentials
	// APIAuthentication and GitAuthorization present a token, which is never empty.
	APIAuthentication func(Credentials) Header
	GitAuthorization  func(Credentials) string

	// Headers go with every request to the API.
	Headers []Header
	Quirks  rest.Quirks
	Advice  Advice
	// CommentsNameTarget says that a comment needs the target branch's tip, so the diff must keep it.
	CommentsNameTarget bool
	// Pace is the least time between two writes.
	Pace time.Duration
	// EscapesHTML says that the host prints the HTML in a comment as text.
	EscapesHTML bool
}

// Advice is what an error tells a user who was denied access.
type Advice struct {
	// TokenVariable is the usual variable, and Scope what its token needs.
	TokenVariable, Scope string
	// PostScope is what the token needs for posting.
	PostScope string
	// SelfHosted is what to set so that a token goes to the server at "{url}".
	SelfHosted string
	// JobTokenIsWeak says that a CI job's token opens little of the API.
	JobTokenIsWeak bool
}

// OwnerAndName is the [Host.Project] of a host whose repositories are at "owner/name".
func OwnerAndName(_ *url.URL, path []string) (project []string, valid bool) {
	return path, len(path) == 2
}
