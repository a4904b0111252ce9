// Package github is all that is particular to GitHub and GitHub Enterprise.
package github

import (
	"cmp"
	"net/url"
	"strings"
	"time"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

const (
	publicURL         = "https://github.com"
	enterpriseAPIPath = "/api/v3"
	// tenantDomain holds the enterprises that GitHub runs itself, such as acme.ghe.com.
	tenantDomain = ".ghe.com"
)

// Host describes GitHub.
var Host = forge.Host{
	Kind: comment.GitHub,
	Open: open,

	PublicURL: publicURL,
	APIRoot:   apiRoot,
	WebRoot:   webRoot,
	PullPath:  "pull",
	Project:   forge.OwnerAndName,

	CloneSuffix: ".git",
	HeadRef:     "refs/pull/{number}/head",
	MergeRef:    "refs/pull/{number}/merge",

	Servers:           servers,
	TokenVariables:    []string{"GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"},
	Credentials:       credentials,
	APIAuthentication: func(c forge.Credentials) forge.Header { return forge.Authorization(forge.Bearer(c.Token)) },
	GitAuthorization:  func(c forge.Credentials) string { return forge.Basic("x-access-token", c.Token) },

	Headers: []forge.Header{
		{Name: "Accept", Value: "application/vnd.github+json"},
		{Name: "X-GitHub-Api-Version", Value: "2022-11-28"},
	},
	Quirks: rest.Quirks{LimitInMessage: secondaryLimit},
	Pace:   time.Second, // as GitHub advises
	Advice: forge.Advice{
		TokenVariable: "GITHUB_TOKEN",
		Scope:         "read access to contents and pull requests",
		PostScope:     "write access to pull requests, which a job for a fork's pull_request never gets",
		SelfHosted:    "GH_HOST={url} and GH_ENTERPRISE_TOKEN",
	},
}

// isCloud reports whether GitHub runs the server, whose API then has a name of its own.
func isCloud(name string) bool {
	return name == "github.com" || name == "api.github.com" || strings.HasSuffix(name, tenantDomain)
}

func apiRoot(root url.URL, _ bool) *url.URL {
	if isCloud(root.Host) {
		root.Host = "api." + root.Host
	} else {
		root.Path += enterpriseAPIPath
	}
	return &root
}

func webRoot(root url.URL) *url.URL {
	root.Path = strings.TrimSuffix(root.Path, enterpriseAPIPath)
	if isCloud(root.Host) {
		root.Host = strings.TrimPrefix(root.Host, "api.")
	}
	return &root
}

func enterpriseToken(env forge.Environment) string {
	return env.First("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")
}

func credentials(env forge.Environment, address string) forge.Credentials {
	token := env.First("GH_TOKEN", "GITHUB_TOKEN")
	if !isCloud(env.HostOf(address)) {
		token = cmp.Or(enterpriseToken(env), token)
	}
	return forge.Credentials{Token: token}
}

// servers returns the server of GitHub Actions, which is github.com outside it, and that of the gh program.
func servers(env forge.Environment) []forge.Server {
	actions := forge.Server{URL: env.First("GITHUB_SERVER_URL"), APIURL: env.First("GITHUB_API_URL")}
	isEnterpriseAPI := strings.Contains(actions.APIURL, enterpriseAPIPath) || strings.Contains(actions.APIURL, tenantDomain)
	if actions.URL == "" && !isEnterpriseAPI {
		actions.URL = publicURL // perhaps behind a proxy
	}
	actions.Credentials = credentials(env, actions.Address())

	named := forge.Server{URL: env.First("GH_HOST")}
	// GITHUB_TOKEN is not for the named server if Actions runs on a private one.
	if isCloud(env.HostOf(named.URL)) && env.SameHost(actions.URL, publicURL) {
		named.Credentials = credentials(env, named.URL)
	} else {
		named.Token = enterpriseToken(env)
	}
	return []forge.Server{actions, named}
}

// secondaryLimit waits as long as GitHub asks of a client that is limited without being told for how long.
func secondaryLimit(message string) (wait time.Duration, limited bool) {
	return time.Minute, strings.Contains(strings.ToLower(message), "secondary rate limit")
}
