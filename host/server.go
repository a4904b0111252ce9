package host

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"github.com/siftdiff/siftdiff/host/internal/forge"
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

// A server is a [Server] with its kind looked up.
type server struct {
	host *forge.Host
	forge.Server
}

// knownServers lists the caller's servers, then the environment's, then the public ones without a token.
func (c Config) knownServers(env forge.Environment) (known []server) {
	add := func(host *forge.Host, s forge.Server) { known = append(known, server{host, s}) }
	for _, s := range c.Servers {
		if host := hosts.OfKind(s.Kind); host != nil {
			credentials := forge.Credentials{Token: s.Token, User: s.User, IsJobToken: s.TokenType == TokenJob}
			add(host, forge.Server{URL: s.URL, APIURL: s.APIURL, Credentials: credentials})
		}
	}
	for _, host := range hosts {
		for _, s := range host.Servers(env) {
			if s.Address() != "" {
				add(host, s)
			}
		}
	}
	for _, host := range hosts {
		if host.PublicURL != "" {
			add(host, forge.Server{URL: host.PublicURL})
		}
	}
	return known
}

// serverAt returns the server for an API that the caller named. A job's token stays with the job's own server.
func serverAt(env forge.Environment, host *forge.Host, apiURL string) server {
	credentials := host.Credentials(env, apiURL)
	for _, known := range host.Servers(env) {
		if credentials.Token == "" && env.SameHost(cmp.Or(known.APIURL, known.URL), apiURL) {
			credentials.Token, credentials.IsJobToken = known.Token, known.IsJobToken
		}
	}
	return server{host, forge.Server{APIURL: apiURL, Credentials: credentials}}
}

func (s server) apiHeader() http.Header {
	header := http.Header{"User-Agent": {"siftdiff"}, "Accept": {"application/json"}}
	for _, fixed := range s.host.Headers {
		header.Set(fixed.Name, fixed.Value)
	}
	if s.Token != "" {
		authentication := s.host.APIAuthentication(s.Credentials)
		header.Set(authentication.Name, authentication.Value)
	}
	return header
}

func (s server) gitAuthorization() string {
	if s.Token == "" {
		return ""
	}
	return s.host.GitAuthorization(s.Credentials)
}

// redactor removes the token, in each form that is sent, from what a host says back.
func (s server) redactor() *strings.Replacer {
	var pairs []string
	for _, secret := range []string{s.gitAuthorization(), s.apiHeader().Get("Authorization"), s.Token} {
		if secret = strings.TrimPrefix(secret, "Basic "); secret != "" {
			pairs = append(pairs, secret, "[token]")
		}
	}
	return strings.NewReplacer(pairs...)
}
