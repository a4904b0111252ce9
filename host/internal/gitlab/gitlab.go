// Package gitlab is all that is particular to GitLab.
package gitlab

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/forge"
)

const (
	publicURL = "https://gitlab.com"
	apiPath   = "/api/v4"
	// oauthLength marks an OAuth token, which GitLab takes only as a bearer. It takes access tokens either way.
	oauthLength = 64
)

// Host describes GitLab.
var Host = forge.Host{
	Kind: comment.GitLab,
	Open: open,

	PublicURL: publicURL,
	APIRoot:   apiRoot,
	WebRoot:   webRoot,
	PullPath:  "-/merge_requests",
	Project:   project,

	CloneSuffix: ".git",
	HeadRef:     "refs/merge-requests/{number}/head",
	MergeRef:    "refs/merge-requests/{number}/merge",

	Servers:           servers,
	TokenVariables:    []string{"GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN", "CI_JOB_TOKEN"},
	Credentials:       credentials,
	APIAuthentication: apiAuthentication,
	GitAuthorization:  gitAuthorization,

	Pace: time.Minute / 300,
	Advice: forge.Advice{
		TokenVariable:  "GITLAB_TOKEN",
		Scope:          "the read_api and read_repository scopes",
		PostScope:      "the api scope",
		SelfHosted:     "GITLAB_HOST={url} and GITLAB_TOKEN",
		JobTokenIsWeak: true,
	},
	CommentsNameTarget: true,
}

func apiRoot(root url.URL, _ bool) *url.URL {
	root.Path += apiPath
	return &root
}

func webRoot(root url.URL) *url.URL {
	root.Path = strings.TrimSuffix(root.Path, apiPath)
	return &root
}

// project takes groups of any depth, but not a page such as "group/name/-/tree/main".
func project(_ *url.URL, path []string) ([]string, bool) {
	return path, len(path) >= 2 && !slices.Contains(path, "-")
}

func credentials(env forge.Environment, _ string) forge.Credentials {
	return forge.Credentials{Token: env.First("GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN")}
}

// servers gives GITLAB_TOKEN to one server only: the named one, else the CI job's, else gitlab.com.
func servers(env forge.Environment) []forge.Server {
	named := env.First("GITLAB_HOST", "GITLAB_URI", "GL_HOST")
	ci := forge.Server{URL: env.First("CI_SERVER_URL"), APIURL: env.First("CI_API_V4_URL")}
	var outsideCI forge.Server
	switch {
	case named != "" && !env.SameHost(named, ci.Address()):
		outsideCI = forge.Server{URL: named, Credentials: credentials(env, named)}
	case ci.Address() != "":
		ci.Credentials = credentials(env, ci.Address())
	default:
		outsideCI = forge.Server{URL: publicURL, Credentials: credentials(env, publicURL)}
	}
	ci.Credentials = env.OrJobToken(ci.Credentials, "CI_JOB_TOKEN")
	return []forge.Server{outsideCI, ci}
}

func apiAuthentication(c forge.Credentials) forge.Header {
	switch {
	case c.IsJobToken:
		return forge.Header{Name: "Job-Token", Value: c.Token}
	case len(c.Token) == oauthLength:
		return forge.Authorization(forge.Bearer(c.Token))
	default:
		return forge.Header{Name: "Private-Token", Value: c.Token}
	}
}

func gitAuthorization(c forge.Credentials) string {
	if c.IsJobToken {
		return forge.Basic("gitlab-ci-token", c.Token)
	}
	return forge.Basic("oauth2", c.Token)
}
