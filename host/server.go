package host

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
)

// The roots of the public hosts.
const (
	githubCom    = "https://github.com"
	gitlabCom    = "https://gitlab.com"
	bitbucketOrg = "https://bitbucket.org"
	azureCom     = "https://dev.azure.com"
)

// A Server is one installation of a host. Its token goes to its two URLs and nowhere else.
type Server struct {
	Kind Kind
	// URL is the root of its web pages and of git, such as "https://git.example.com".
	// For Azure DevOps it may end in the organisation or collection.
	URL string
	// APIURL is the API's root. Either URL may be left to follow from the other.
	APIURL string
	Token  string
	// TokenType says how to present the token.
	TokenType TokenType
	// User is the account's e-mail address, for a Bitbucket API token.
	User string
}

// A TokenType tells apart the tokens of one host that are sent in different ways.
type TokenType string

// The types of a token.
const (
	TokenAccess TokenType = ""    // a personal, project or repository access token
	TokenJob    TokenType = "job" // GitLab's CI_JOB_TOKEN; Azure's System.AccessToken or an Entra token
)

// String leaves out the token, so that a Server is safe to log.
func (s Server) String() string { return fmt.Sprintf("%s at %s", s.Kind, cmp.Or(s.URL, s.APIURL)) }

// GoString is the same as String.
func (s Server) GoString() string { return s.String() }

func basic(user, password string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+password))
}

func (s Server) apiHeader() http.Header {
	header := http.Header{"User-Agent": {"siftdiff"}, "Accept": {"application/json"}}
	switch s.Kind {
	case GitHub:
		header.Set("Accept", "application/vnd.github+json")
		header.Set("X-GitHub-Api-Version", "2022-11-28")
	case Azure:
		header.Set("X-TFS-FedAuthRedirect", "Suppress") // 401, not a sign-in page
	}
	switch {
	case s.Token == "":
	case s.Kind == GitLab && s.TokenType == TokenJob:
		header.Set("Job-Token", s.Token)
	case s.Kind == GitLab && len(s.Token) != gitlabOAuthLength:
		header.Set("Private-Token", s.Token)
	case s.Kind == Bitbucket && s.User != "", s.Kind == Azure && s.TokenType != TokenJob:
		header.Set("Authorization", basic(s.User, s.Token))
	default:
		header.Set("Authorization", "Bearer "+s.Token)
	}
	return header
}

// gitlabOAuthLength marks an OAuth token, which GitLab takes only as a bearer. It takes access tokens either way.
const gitlabOAuthLength = 64

func (s Server) gitAuthorization() string {
	switch {
	case s.Token == "":
		return ""
	case s.Kind == GitHub:
		return basic("x-access-token", s.Token)
	case s.Kind == GitLab && s.TokenType == TokenJob:
		return basic("gitlab-ci-token", s.Token)
	case s.Kind == GitLab:
		return basic("oauth2", s.Token)
	case s.Kind == Bitbucket && s.User != "":
		return basic("x-bitbucket-api-token-auth", s.Token)
	case s.Kind == Bitbucket:
		return basic("x-token-auth", s.Token)
	default:
		return s.apiHeader().Get("Authorization")
	}
}

// redactor removes the token, in each form that is sent, from what a host says back.
func (s Server) redactor() *strings.Replacer {
	var pairs []string
	for _, secret := range []string{s.gitAuthorization(), s.apiHeader().Get("Authorization"), s.Token} {
		if secret = strings.TrimPrefix(secret, "Basic "); secret != "" {
			pairs = append(pairs, secret, "[token]")
		}
	}
	return strings.NewReplacer(pairs...)
}
