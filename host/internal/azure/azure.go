// Package azure is all that is particular to Azure DevOps Services and Server.
package azure

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/forge"
)

const (
	publicName = "dev.azure.com"
	publicURL  = "https://" + publicName
	// repositoryMarker comes before a repository's name: "organisation/project/_git/name".
	repositoryMarker = "_git"
)

// Host describes Azure DevOps, whose API has the same root as its pages.
var Host = forge.Host{
	Kind: comment.Azure,
	Open: open,

	PublicURL:        publicURL,
	Canonicalize:     canonicalize,
	APIRoot:          func(web url.URL, _ bool) *url.URL { return &web },
	WebRoot:          func(api url.URL) *url.URL { return &api },
	PullPath:         "pullrequest",
	RepositoryMarker: repositoryMarker,
	Project:          project,

	MergeRef: "refs/pull/{number}/merge",

	Servers:           servers,
	TokenVariables:    []string{"AZURE_DEVOPS_EXT_PAT", "SYSTEM_ACCESSTOKEN"},
	Credentials:       credentials,
	APIAuthentication: func(c forge.Credentials) forge.Header { return forge.Authorization(authorization(c)) },
	GitAuthorization:  authorization,

	Headers: []forge.Header{{Name: "X-TFS-FedAuthRedirect", Value: "Suppress"}}, // 401, not a sign-in page
	Pace:    time.Second / 5,
	Advice: forge.Advice{
		TokenVariable: "AZURE_DEVOPS_EXT_PAT",
		Scope:         "the Code (Read) scope",
		PostScope:     "the Code (Read & write) scope and the permission to contribute to pull requests",
		SelfHosted:    "SYSTEM_COLLECTIONURI={url} and AZURE_DEVOPS_EXT_PAT",
	},
}

// canonicalize turns "acme.visualstudio.com/DefaultCollection/app" into "dev.azure.com/acme/app".
func canonicalize(address *url.URL) {
	if organisation, ok := strings.CutSuffix(address.Host, ".visualstudio.com"); ok {
		address.Host, address.Path = publicName, "/"+organisation+strings.TrimPrefix(address.Path, "/DefaultCollection")
	}
}

// project puts back the project, which the address of a repository of the same name leaves out.
func project(web *url.URL, path []string) ([]string, bool) {
	at := slices.Index(path, repositoryMarker)
	if at < 0 || at != len(path)-2 {
		return nil, false
	}
	followsCollection := at == 0                                // _git/app, below a collection's URL
	followsOrganisation := at == 1 && web.String() == publicURL // acme/_git/app
	if followsCollection || followsOrganisation {
		path = slices.Insert(path, at, path[at+1])
	}
	return path, true
}

func credentials(env forge.Environment, _ string) forge.Credentials {
	return forge.Credentials{Token: env.First("AZURE_DEVOPS_EXT_PAT")}
}

// servers keeps the token from dev.azure.com if a variable names a self-hosted collection.
func servers(env forge.Environment) []forge.Server {
	collection := env.First("SYSTEM_COLLECTIONURI", "SYSTEM_TEAMFOUNDATIONCOLLECTIONURI")
	personal := credentials(env, collection)
	found := []forge.Server{{URL: collection, Credentials: env.OrJobToken(personal, "SYSTEM_ACCESSTOKEN")}}
	if collection == "" || env.SameHost(collection, publicURL) {
		found = append(found, forge.Server{URL: publicURL, Credentials: personal})
	}
	return found
}

func authorization(c forge.Credentials) string {
	if c.IsJobToken {
		return forge.Bearer(c.Token)
	}
	return forge.Basic(c.User, c.Token)
}
