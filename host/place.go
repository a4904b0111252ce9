package host

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

const pullShapes = "expected an address that ends in /pull/N, /-/merge_requests/N, /pull-requests/N or /pullrequest/N"

// A place is a repository, and perhaps a pull request, on a server.
type place struct {
	server   Server
	web, api *url.URL
	// project is the repository's path below web.
	project string
	number  int
	// shown is the user's URL without credentials.
	shown string
}

func (p *place) cloneURL(project string) string {
	address := p.web.String() + "/" + forge.EscapePath(project)
	if p.server.Kind == Azure {
		return address
	}
	return address + ".git"
}

func (c Config) locate(request Request) (*place, error) {
	address, err := parseURL(request.URL)
	if err != nil {
		return nil, fmt.Errorf("%w: %s", err, pullShapes)
	}
	p := &place{shown: address.String()}
	path, kind, number, err := splitPull(segments(address))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.shown, err)
	}
	if p.number = number; request.Kind != "" {
		named, err := comment.ParseHost(string(request.Kind))
		if err != nil {
			return nil, err
		}
		if kind = cmp.Or(kind, named); kind != named {
			return nil, fmt.Errorf("%s is an address on %s, not on %s", p.shown, kind, named)
		}
	}
	if err := p.chooseServer(c, request, address, kind); err != nil {
		return nil, err
	}
	if strings.ContainsFunc(p.server.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, fmt.Errorf("the token for %s holds a space or a character that no token has", p.api.Host)
	}
	if root := segments(p.web); hasPrefix(path, root) {
		path = path[len(root):]
	}
	return p, p.setProject(path)
}

// splitPull tells the kind of host from a path's shape, and cuts the path after the repository.
func splitPull(path []string) (repository []string, kind Kind, number int, err error) {
	markers := map[string]Kind{"pull": GitHub, "merge_requests": GitLab, "pull-requests": Bitbucket, "pullrequest": Azure}
	for i := 2; i < len(path)-1; i++ {
		kind := markers[strings.ToLower(path[i])]
		digits := strings.TrimSuffix(strings.TrimSuffix(path[i+1], ".diff"), ".patch")
		number, err := strconv.Atoi(digits)
		switch {
		case kind == "" || err != nil || number < 1:
		case kind == Bitbucket && i >= 4 && path[i-2] == "repos":
			return nil, "", 0, errors.New("only Bitbucket Cloud is supported, not Data Center: use siftdiff git in a clone")
		case path[i-1] == "-":
			return path[:i-1], kind, number, nil
		default:
			return path[:i], kind, number, nil
		}
	}
	if slices.Contains(path, "_git") {
		kind = Azure
	}
	if last := len(path) - 1; last >= 0 && kind != Azure {
		path[last] = strings.TrimSuffix(path[last], ".git")
	}
	return path, kind, 0, nil
}

func (p *place) chooseServer(c Config, request Request, address *url.URL, kind Kind) error {
	env := environment(c.Getenv)
	found := false
	for _, server := range slices.Concat(c.Servers, env.servers()) {
		if kind != "" && server.Kind != kind {
			continue
		}
		candidate := *p
		if err := candidate.setServer(server, address); err != nil && kind != "" {
			return err
		} else if err != nil || !candidate.serves(address) {
			continue
		}
		// Two variables may name one server, and only the later have a token.
		if !found || p.server.Token == "" && server.Token != "" {
			*p, found = candidate, true
		}
	}
	switch kind = cmp.Or(kind, p.server.Kind); {
	case kind == "":
		return fmt.Errorf("cannot tell which kind of host %s is on: %s, or name the kind with --host", p.shown, pullShapes)
	case request.APIURL != "":
		return p.setServer(env.at(kind, request.APIURL), address)
	case !found:
		return p.setServer(Server{Kind: kind, URL: address.Scheme + "://" + address.Host}, address)
	default:
		return nil
	}
}

// serves reports whether the address is on the server, under either of its names.
func (p *place) serves(address *url.URL) bool {
	on := func(root *url.URL) bool {
		// Whatever scheme the address has, the server's own is used.
		same := rest.SameOrigin(root, &url.URL{Scheme: root.Scheme, Host: address.Host})
		return same && hasPrefix(segments(address), segments(root))
	}
	if beside := webRoot(p.api); !on(p.web) && on(beside) {
		p.web = beside
	}
	return on(p.web)
}

func (p *place) setServer(server Server, address *url.URL) (err error) {
	parse := func(raw string) (*url.URL, error) {
		// A bare name means https, except on this machine.
		if !strings.Contains(raw, "://") && raw == address.Host && isLoopback(address.Hostname()) {
			raw = address.Scheme + "://" + raw
		}
		root, err := parseURL(raw)
		if err != nil {
			return nil, fmt.Errorf("the address of the %s server: %w", server.Kind, err)
		}
		return root, nil
	}
	if p.server = server; server.URL != "" {
		if p.web, err = parse(server.URL); err != nil {
			return err
		}
		if p.api = apiRoot(server.Kind, p.web); server.APIURL == "" {
			return nil
		}
	}
	if p.api, err = parse(server.APIURL); err == nil && server.URL == "" {
		p.web = webRoot(p.api)
	}
	return err
}

func (p *place) setProject(path []string) error {
	valid := len(path) == 2
	switch at := slices.Index(path, "_git"); p.server.Kind {
	case GitLab:
		valid = len(path) >= 2 && !slices.Contains(path, "-")
	case Azure:
		// The address of a repository that is named as its project leaves the project out.
		if valid = at >= 0 && at == len(path)-2; valid && (at == 0 || at == 1 && p.web.String() == azureCom) {
			path = slices.Insert(path, at, path[at+1])
		}
	}
	if !valid || slices.Contains(path, "..") || slices.Contains(path, ".") {
		return fmt.Errorf("%s names no repository or pull request on %s: %s", p.shown, p.server.Kind, pullShapes)
	}
	p.project = strings.Join(path, "/")
	return nil
}

// parseURL keeps only the scheme, host and path. No error repeats the text, which may hold a token.
func parseURL(raw string) (*url.URL, error) {
	if raw = strings.TrimSpace(raw); !strings.Contains(raw, "://") {
		raw = "https://" + raw
	}
	parsed, err := url.Parse(raw)
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return nil, errors.New("not an http or https URL")
	}
	address := &url.URL{Scheme: parsed.Scheme, Host: strings.ToLower(parsed.Host), Path: strings.TrimRight(parsed.Path, "/")}
	if name := strings.TrimPrefix(address.Host, "www."); isPublic(&url.URL{Host: name}) {
		address.Host = name
	}
	if organisation, ok := strings.CutSuffix(address.Host, ".visualstudio.com"); ok {
		address.Host, address.Path = "dev.azure.com", "/"+organisation+strings.TrimPrefix(address.Path, "/DefaultCollection")
	}
	return address, nil
}

func apiRoot(kind Kind, web *url.URL) *url.URL {
	api := *web
	switch kind {
	case GitHub:
		if isGitHubCloud(web.Host) {
			api.Host = "api." + web.Host
		} else {
			api.Path += "/api/v3"
		}
	case GitLab:
		api.Path += "/api/v4"
	case Bitbucket:
		if api.Path += "/2.0"; isPublic(web) {
			api.Host = "api." + web.Host
		}
	}
	return &api
}

// webRoot undoes apiRoot.
func webRoot(api *url.URL) *url.URL {
	web := *api
	for _, suffix := range []string{"/api/v3", "/api/v4", "/2.0"} {
		web.Path = strings.TrimSuffix(web.Path, suffix)
	}
	if isGitHubCloud(api.Host) || api.Host == "api.bitbucket.org" {
		web.Host = strings.TrimPrefix(api.Host, "api.")
	}
	return &web
}

func isPublic(web *url.URL) bool {
	return slices.Contains([]string{githubCom, gitlabCom, bitbucketOrg, azureCom}, "https://"+web.Host)
}

func isGitHubCloud(raw string) bool {
	name := hostOf(raw)
	return name == "github.com" || name == "api.github.com" || strings.HasSuffix(name, ".ghe.com")
}

func isLoopback(name string) bool { return name == "localhost" || net.ParseIP(name).IsLoopback() }

func sameHost(a, b string) bool { return hostOf(a) != "" && hostOf(a) == hostOf(b) }

func hostOf(raw string) string {
	address, err := parseURL(raw)
	if err != nil {
		return ""
	}
	return address.Host
}

func segments(address *url.URL) []string {
	return strings.FieldsFunc(address.Path, func(r rune) bool { return r == '/' })
}

func hasPrefix(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.EqualFunc(path[:len(prefix)], prefix, strings.EqualFold)
}
