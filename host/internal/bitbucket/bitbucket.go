// Package bitbucket is all that is particular to Bitbucket Cloud.
package bitbucket

import (
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

const (
	publicURL = "https://bitbucket.org"
	apiPath   = "/2.0"
	// statusDiffTimeout is the answer to a diff that is too large.
	statusDiffTimeout = 555
)

// Host describes Bitbucket Cloud, which keeps no refs for a pull request.
var Host = forge.Host{
	Kind: comment.Bitbucket,
	Open: open,

	PublicURL:     publicURL,
	APIRoot:       apiRoot,
	WebRoot:       webRoot,
	PullPath:      "pull-requests",
	CheckPullPath: refuseDataCenter,
	Project:       forge.OwnerAndName,

	CloneSuffix: ".git",

	Servers:           servers,
	TokenVariables:    []string{"BITBUCKET_TOKEN"},
	Credentials:       credentials,
	APIAuthentication: apiAuthentication,
	GitAuthorization:  gitAuthorization,

	Quirks:      rest.Quirks{FinalStatus: statusDiffTimeout},
	Pace:        time.Second / 5,
	EscapesHTML: true,
	Advice: forge.Advice{
		TokenVariable: "BITBUCKET_TOKEN",
		Scope:         "read access to repositories and pull requests",
		PostScope:     "write access to pull requests",
		SelfHosted:    "--api-url {url}" + apiPath + " and BITBUCKET_TOKEN",
	},
}

func apiRoot(root url.URL, isPublic bool) *url.URL {
	root.Path += apiPath
	if isPublic {
		root.Host = "api." + root.Host
	}
	return &root
}

func webRoot(root url.URL) *url.URL {
	root.Path = strings.TrimSuffix(root.Path, apiPath)
	if root.Host == "api.bitbucket.org" {
		root.Host = "bitbucket.org"
	}
	return &root
}

// refuseDataCenter recognises "projects/KEY/repos/name", where the API is another one.
func refuseDataCenter(before []string) error {
	if len(before) >= 4 && before[len(before)-2] == "repos" {
		return errors.New("only Bitbucket Cloud is supported, not Data Center: use siftdiff git in a clone")
	}
	return nil
}

func credentials(env forge.Environment, _ string) forge.Credentials {
	return forge.Credentials{Token: env.First("BITBUCKET_TOKEN"), User: env.First("BITBUCKET_EMAIL", "BITBUCKET_USERNAME")}
}

func servers(env forge.Environment) []forge.Server {
	return []forge.Server{{URL: publicURL, Credentials: credentials(env, publicURL)}}
}

// isAPIToken tells an account's token from that of a repository or workspace.
func isAPIToken(c forge.Credentials) bool { return c.User != "" }

func apiAuthentication(c forge.Credentials) forge.Header {
	if isAPIToken(c) {
		return forge.Authorization(forge.Basic(c.User, c.Token))
	}
	return forge.Authorization(forge.Bearer(c.Token))
}

func gitAuthorization(c forge.Credentials) string {
	if isAPIToken(c) {
		return forge.Basic("x-bitbucket-api-token-auth", c.Token)
	}
	return forge.Basic("x-token-auth", c.Token)
}
