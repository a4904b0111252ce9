package host

import (
	"cmp"
	"strings"
)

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
