package host

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/siftdiff/siftdiff/host/internal/rest"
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

// environment reads the variables that the hosts' own tools and CI systems set.
type environment func(name string) string

func (env environment) first(names ...string) string {
	for _, name := range names {
		if value := strings.TrimSpace(env(name)); value != "" {
			return value
		}
	}
	return ""
}

func (env environment) enterpriseToken() string {
	return env.first("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")
}

// server gives a server the usual token for its kind.
func (env environment) server(kind Kind, webURL, apiURL string) Server {
	s := Server{Kind: kind, URL: webURL, APIURL: apiURL}
	switch kind {
	case GitHub:
		if s.Token = env.first("GH_TOKEN", "GITHUB_TOKEN"); !isGitHubCloud(cmp.Or(webURL, apiURL)) {
			s.Token = cmp.Or(env.enterpriseToken(), s.Token)
		}
	case GitLab:
		s.Token = env.first("GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN")
	case Bitbucket:
		s.Token, s.User = env.first("BITBUCKET_TOKEN"), env.first("BITBUCKET_EMAIL", "BITBUCKET_USERNAME")
	case Azure:
		s.Token = env.first("AZURE_DEVOPS_EXT_PAT")
	}
	return s
}

// at returns the server for an API that the caller named. A job's token stays with the job's own server.
func (env environment) at(kind Kind, apiURL string) Server {
	s := env.server(kind, "", apiURL)
	for _, known := range env.servers() {
		if s.Token == "" && known.Kind == kind && sameHost(cmp.Or(known.APIURL, known.URL), apiURL) {
			s.Token, s.TokenType = known.Token, known.TokenType
		}
	}
	return s
}

// servers lists the configured servers, then the public ones. A variable that
// names a private server keeps the token from the public one.
func (env environment) servers() (servers []Server) {
	add := func(s Server) {
		if s.URL != "" || s.APIURL != "" {
			servers = append(servers, s)
		}
	}
	orJobToken := func(s Server, name string) Server {
		if s.Token == "" && env.first(name) != "" {
			s.Token, s.TokenType = env.first(name), TokenJob
		}
		return s
	}

	web, api := env.first("GITHUB_SERVER_URL"), env.first("GITHUB_API_URL")
	if web == "" && !strings.Contains(api, "/api/v3") && !strings.Contains(api, ".ghe.com") {
		web = githubCom // perhaps behind a proxy
	}
	add(env.server(GitHub, web, api))
	if name := env.first("GH_HOST"); isGitHubCloud(name) && sameHost(web, githubCom) {
		add(env.server(GitHub, name, ""))
	} else {
		add(Server{Kind: GitHub, URL: name, Token: env.enterpriseToken()})
	}

	named := env.first("GITLAB_HOST", "GITLAB_URI", "GL_HOST")
	ci := env.server(GitLab, env.first("CI_SERVER_URL"), env.first("CI_API_V4_URL"))
	if named != "" && !sameHost(named, cmp.Or(ci.URL, ci.APIURL)) {
		add(env.server(GitLab, named, ""))
		ci.Token = ""
	} else if ci.URL == "" && ci.APIURL == "" {
		add(env.server(GitLab, gitlabCom, ""))
	}
	add(orJobToken(ci, "CI_JOB_TOKEN"))

	add(env.server(Bitbucket, bitbucketOrg, ""))

	collection := env.first("SYSTEM_COLLECTIONURI", "SYSTEM_TEAMFOUNDATIONCOLLECTIONURI")
	add(orJobToken(env.server(Azure, collection, ""), "SYSTEM_ACCESSTOKEN"))
	if collection == "" || sameHost(collection, azureCom) {
		add(env.server(Azure, azureCom, ""))
	}
	return append(servers, Server{Kind: GitHub, URL: githubCom}, Server{Kind: GitLab, URL: gitlabCom}, Server{Kind: Azure, URL: azureCom})
}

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

func mayPass(err error) bool {
	return errors.Is(err, ErrRateLimited) || errors.Is(err, rest.ErrUnavailable)
}
