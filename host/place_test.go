package host

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// locateIn reads "NAME=value" words as the environment. It sends nothing.
func locateIn(variables string, request Request) (*place, error) {
	env := map[string]string{}
	for variable := range strings.FieldsSeq(variables) {
		name, value, _ := strings.Cut(variable, "=")
		env[name] = value
	}
	p, err := Config{Getenv: func(name string) string { return env[name] }}.locate(request)
	if err != nil {
		return nil, err
	}
	return p, request.validateFor(p)
}

func TestURLsNameTheirAPIAndClone(t *testing.T) {
	const github, azure = "https://api.github.com https://github.com/o/r.git 7", "https://dev.azure.com https://dev.azure.com/org/"
	for url, want := range map[string]string{
		"https://github.com/o/r/pull/7":                                         github,
		" http://www.GitHub.com/o/r/pull/7/files?w=1#diff-1\r\n":                github,
		"https://user:secret@github.com/o/r/pull/7.diff":                        github,
		"github.com/o/r/pull/7/":                                                github,
		"https://github.com/pull/pull/pull/7":                                   "https://api.github.com https://github.com/pull/pull.git 7",
		"https://git.example/o/r/pull/7":                                        "https://git.example/api/v3 https://git.example/o/r.git 7",
		"https://acme.ghe.com/o/r/pull/7":                                       "https://api.acme.ghe.com https://acme.ghe.com/o/r.git 7",
		"https://gitlab.com/g/sub/p/-/merge_requests/7/diffs":                   "https://gitlab.com/api/v4 https://gitlab.com/g/sub/p.git 7",
		"http://git.example:8080/g/p/merge_requests/7":                          "http://git.example:8080/api/v4 http://git.example:8080/g/p.git 7",
		"https://bitbucket.org/w/r/pull-requests/7/diff":                        "https://api.bitbucket.org/2.0 https://bitbucket.org/w/r.git 7",
		"https://org@dev.azure.com/org/My%20P/_git/r/pullrequest/7?_a=all":      azure + "My%20P/_git/r 7",
		"https://dev.azure.com/org/_git/r/pullRequest/7":                        azure + "r/_git/r 7",
		"https://org.visualstudio.com/DefaultCollection/p/_git/r/pullrequest/7": azure + "p/_git/r 7",
		"https://tfs.example/tfs/C/p/_git/r/pullrequest/7":                      "https://tfs.example https://tfs.example/tfs/C/p/_git/r 7",
	} {
		p, err := locateIn("", Request{URL: url})
		require.NoError(t, err, url)
		assert.Equal(t, want, fmt.Sprint(p.api, " ", p.cloneURL(p.project), " ", p.number), url)
	}
}

func TestTokensGoToTheirOwnServers(t *testing.T) {
	const (
		github, enterprise = "https://github.com/o/r/pull/1", "https://git.example/o/r/pull/1"
		gitlab, managed    = "https://gitlab.com/g/p/-/merge_requests/1", "https://git.example/g/p/-/merge_requests/1"
		azure, server      = "https://dev.azure.com/org/p/_git/r/pullrequest/1", "https://git.example/C/p/_git/r/pullrequest/1"
		gitea              = "https://git.example/o/r/pulls/1"
		actions            = "GITHUB_TOKEN=t GITHUB_SERVER_URL=https://git.example GITHUB_API_URL=https://git.example/api/v3"
		ci                 = "CI_JOB_TOKEN=job CI_SERVER_URL=https://git.example CI_API_V4_URL=https://git.example/api/v4"
		pipeline           = "SYSTEM_ACCESSTOKEN=job SYSTEM_COLLECTIONURI=https://org.visualstudio.com/"
	)
	for _, c := range []struct{ env, url, apiURL, want string }{
		{"GITHUB_TOKEN=t", github, "", "https://api.github.com t"},
		{"GITHUB_TOKEN=t GH_TOKEN=gh GH_ENTERPRISE_TOKEN=e", github, "", "https://api.github.com gh"},
		{"GITHUB_TOKEN=t GH_ENTERPRISE_TOKEN=e", enterprise, "", "https://git.example/api/v3"},
		{"GITHUB_TOKEN=t", "https://github.com.example/o/r/pull/1", "", "https://github.com.example/api/v3"},
		{"GITHUB_TOKEN=t", "https://github.com@git.example/o/r/pull/1", "", "https://git.example/api/v3"},
		{"GITHUB_TOKEN=t", "https://github.com:8443/o/r/pull/1", "", "https://github.com:8443/api/v3"},
		{"GITHUB_TOKEN=t", "https://other.ghe.com/o/r/pull/1", "", "https://api.other.ghe.com"},
		{"GITHUB_TOKEN=t", "https://github.com/o/r/merge_requests/1", "", "https://github.com/api/v4"},
		{"GITHUB_TOKEN=t GH_HOST=git.example", enterprise, "", "https://git.example/api/v3"},
		{"GITHUB_TOKEN=t GH_HOST=git.example GH_ENTERPRISE_TOKEN=e", "http://git.example/o/r/pull/1", "", "https://git.example/api/v3 e"},
		{"GITHUB_TOKEN=t GH_HOST=git.example GH_ENTERPRISE_TOKEN=e", github, "", "https://api.github.com t"},
		{"GH_TOKEN=t GH_HOST=acme.ghe.com", "https://acme.ghe.com/o/r/pull/1", "", "https://api.acme.ghe.com t"},
		{"GH_HOST=127.0.0.1:81 GH_ENTERPRISE_TOKEN=e", "http://127.0.0.1:81/o/r/pull/1", "", "http://127.0.0.1:81/api/v3 e"},
		{actions, enterprise, "", "https://git.example/api/v3 t"},
		{actions, github, "", "https://api.github.com"},
		{"GITHUB_TOKEN=t GITHUB_API_URL=https://git.example/api/v3", github, "", "https://api.github.com"},
		{"GITHUB_TOKEN=t GITHUB_API_URL=https://proxy.example", github, "", "https://proxy.example t"},
		{"GITHUB_TOKEN=t", enterprise, "https://proxy.example/api/v3/", "https://proxy.example/api/v3 t"},

		{"GITLAB_TOKEN=t CI_JOB_TOKEN=job", gitlab, "", "https://gitlab.com/api/v4 t"},
		{"GITLAB_TOKEN=t", managed, "", "https://git.example/api/v4"},
		{"GITLAB_TOKEN=t GITLAB_HOST=git.example", managed, "", "https://git.example/api/v4 t"},
		{"GITLAB_TOKEN=t GITLAB_HOST=git.example", gitlab, "", "https://gitlab.com/api/v4"},
		{"GITLAB_TOKEN=t GITLAB_HOST=https://git.example/lab", "https://git.example/lab/g/p/-/merge_requests/1", "", "https://git.example/lab/api/v4 t"},
		{ci, managed, "", "https://git.example/api/v4 job"},
		{ci + " GITLAB_TOKEN=t", managed, "", "https://git.example/api/v4 t"},
		{ci + " GITLAB_TOKEN=t", gitlab, "", "https://gitlab.com/api/v4"},
		{ci + " GITLAB_TOKEN=t GITLAB_HOST=gitlab.com", managed, "", "https://git.example/api/v4 job"},
		{ci, managed, "https://proxy.example/api/v4", "https://proxy.example/api/v4"},

		{"BITBUCKET_TOKEN=t", "https://bitbucket.org/w/r/pull-requests/1", "", "https://api.bitbucket.org/2.0 t"},
		{"BITBUCKET_TOKEN=t", "https://git.example/w/r/pull-requests/1", "", "https://git.example/2.0"},

		{"GITEA_TOKEN=t GITHUB_TOKEN=gh", gitea, "", "https://git.example/api/v1"},
		{"GITEA_TOKEN=t GITEA_HOST=git.example", gitea, "", "https://git.example/api/v1 t"},
		{"GITEA_TOKEN=t GITEA_HOST=other.example", gitea, "", "https://git.example/api/v1"},
		{"GITEA_TOKEN=t GITEA_HOST=https://git.example/tea/", "https://git.example/tea/o/r/pulls/1/files", "", "https://git.example/tea/api/v1 t"},
		{"GITEA_TOKEN=t", gitea, "https://proxy.example/api/v1", "https://proxy.example/api/v1 t"},
		{"GITEA_TOKEN=t FORGEJO_SERVER_URL=https://git.example", gitea, "", "https://git.example/api/v1"},
		{"GITEA_TOKEN=t FORGEJO_TOKEN=f FORGEJO_HOST=git.example", gitea, "", "https://git.example/api/v1 f"},
		{"GITEA_TOKEN=t FORGEJO_TOKEN=f FORGEJO_HOST=git.example", gitea, "https://git.example/api/v1", "https://git.example/api/v1 f"},

		{"AZURE_DEVOPS_EXT_PAT=t", azure, "", "https://dev.azure.com t"},
		{"AZURE_DEVOPS_EXT_PAT=t", server, "", "https://git.example"},
		{"AZURE_DEVOPS_EXT_PAT=t SYSTEM_COLLECTIONURI=https://git.example/C/", server, "", "https://git.example/C t"},
		{"AZURE_DEVOPS_EXT_PAT=t SYSTEM_COLLECTIONURI=https://git.example/C/", azure, "", "https://dev.azure.com"},
		{pipeline, azure, "", "https://dev.azure.com/org job"},
		{pipeline, "https://dev.azure.com/other/p/_git/r/pullrequest/1", "", "https://dev.azure.com"},
	} {
		p, err := locateIn(c.env, Request{URL: c.url, APIURL: c.apiURL})
		require.NoError(t, err, c)
		assert.Equal(t, c.want, strings.TrimSpace(fmt.Sprint(p.api, " ", p.Token)), c)
	}
}

func TestCloneIsNeverOnAHostThatOnlyTheURLNames(t *testing.T) {
	p, err := locateIn("GITHUB_TOKEN=t", Request{URL: "https://unknown.example/o/r/pull/1", APIURL: "https://git.example/api/v3"})
	require.NoError(t, err)
	assert.Equal(t, "https://git.example/o/r.git", p.cloneURL(p.project))
}

func TestBadURLsAreNamedWithoutCredentials(t *testing.T) {
	for want, request := range map[string]Request{
		"not an http or https URL":        {URL: "https://secret@github.com:port/o/r/pull/1"},
		"expected an address that ends":   {URL: "git@github.com:o/r.git"},
		"https://github.com/o/r is not a": {URL: "https://secret@github.com/o/r?token=secret"},
		"names no repository":             {URL: "https://github.com/o/r/pull/first"},
		"or pull request on gitlab":       {URL: "https://gitlab.com/g/../-/merge_requests/1"},
		"cannot tell which kind":          {URL: "https://git.example/o/r", From: "a", To: "b"},
		"not Data Center":                 {URL: "https://git.example/projects/P/repos/r/pull-requests/1"},
		"on github, not on gitlab":        {URL: "https://github.com/o/r/pull/1", Kind: GitLab},
		"unknown host":                    {URL: "https://github.com/o/r/pull/1", Kind: "gerrit"},
		"need the URL of a repository":    {URL: "https://github.com/o/r/pull/1", From: "a"},
		"need the URL of a pull request":  {URL: "https://github.com/o/r", From: "a", To: "b", Since: "c"},
		"the address of the github":       {URL: "https://github.com/o/r/pull/1", APIURL: "ftp://secret@git.example"},
	} {
		_, err := locateIn("", request)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "secret")
	}
}

func TestServerPrintsNoToken(t *testing.T) {
	config := Config{Servers: []Server{{Kind: GitHub, URL: "https://github.com", Token: "secret"}}}
	assert.NotContains(t, fmt.Sprintf("%v %+v %#v", config, config, config), "secret")
}
