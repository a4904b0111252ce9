// Package gitea is all that is particular to Gitea, and to Forgejo, which has its API.
package gitea

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/forge"
)

const apiPath = "/api/v1"

// Host describes Gitea. It has no site of its own, so a token needs its server's name beside it.
var Host = forge.Host{
	Kind: comment.Gitea,
	Open: open,

	APIRoot:  apiRoot,
	WebRoot:  webRoot,
	PullPath: "pulls",
	Project:  forge.OwnerAndName,

	CloneSuffix: ".git",
	HeadRef:     "refs/pull/{number}/head",

	Servers:           servers,
	TokenVariables:    []string{"GITEA_TOKEN", "FORGEJO_TOKEN"},
	Credentials:       credentials,
	APIAuthentication: func(c forge.Credentials) forge.Header { return forge.Authorization("token " + c.Token) },
	GitAuthorization:  func(c forge.Credentials) string { return forge.Basic("x-access-token", c.Token) },

	Advice: forge.Advice{
		TokenVariable: "GITEA_TOKEN",
		Scope:         "the read:repository scope",
		PostScope:     "the write:repository and write:issue scopes",
		SelfHosted:    "GITEA_HOST={url} and GITEA_TOKEN",
	},
}

func apiRoot(root url.URL, _ bool) *url.URL {
	root.Path += apiPath
	return &root
}

func webRoot(root url.URL) *url.URL {
	root.Path = strings.TrimSuffix(root.Path, apiPath)
	return &root
}

func servers(env forge.Environment) []forge.Server {
	return []forge.Server{
		{URL: env.First("GITEA_HOST"), Credentials: forge.Credentials{Token: env.First("GITEA_TOKEN")}},
		{URL: env.First("FORGEJO_HOST", "FORGEJO_SERVER_URL"), Credentials: forge.Credentials{Token: env.First("FORGEJO_TOKEN")}},
	}
}

// credentials prefers the token that is set for this very server, since both may be set.
func credentials(env forge.Environment, address string) forge.Credentials {
	var anyToken string
	for _, server := range servers(env) {
		if server.Token != "" && env.SameHost(server.URL, address) {
			return server.Credentials
		}
		anyToken = cmp.Or(anyToken, server.Token)
	}
	return forge.Credentials{Token: anyToken}
}
