package host

import (
	"cmp"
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

// A place is a repository, and perhaps a pull request, on a server.
type place struct {
	server
	web, api *url.URL
	// project is the repository's path below web.
	project string
	number  int
	// shown is the user's URL without credentials.
	shown string
}

func (p *place) cloneURL(project string) string {
	return p.web.String() + "/" + forge.EscapePath(project) + p.host.CloneSuffix
}

func (c Config) locate(request Request) (*place, error) {
	address, err := hosts.ParseURL(request.URL)
	if err != nil {
		return nil, fmt.Errorf("%w: %s", err, hosts.PullShapes())
	}
	p := &place{shown: address.String()}
	path, host, number, err := splitPull(segments(address))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.shown, err)
	}
	p.number = number
	if request.Kind != "" {
		named, err := comment.ParseHost(string(request.Kind))
		if err != nil {
			return nil, err
		}
		if host != nil && host.Kind != named {
			return nil, fmt.Errorf("%s is an address on %s, not on %s", p.shown, host.Kind, named)
		}
		host = hosts.OfKind(named)
	}
	if err := p.chooseServer(c, request, address, host); err != nil {
		return nil, err
	}
	if strings.ContainsFunc(p.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, fmt.Errorf("the token for %s holds a space or a character that no token has", p.api.Host)
	}
	if root := segments(p.web); hasPrefix(path, root) {
		path = path[len(root):]
	}
	return p, p.setProject(path)
}

// splitPull tells the host from a path's shape, if it can, and cuts the path after the repository.
func splitPull(path []string) (repository []string, host *forge.Host, number int, err error) {
	for i := 2; i < len(path)-1; i++ {
		host := hosts.WithPullMarker(path[i])
		digits := strings.TrimSuffix(strings.TrimSuffix(path[i+1], ".diff"), ".patch")
		number, err := strconv.Atoi(digits)
		if host == nil || err != nil || number < 1 {
			continue
		}
		repository = path[:i]
		if host.CheckPullPath != nil {
			if err := host.CheckPullPath(repository); err != nil {
				return nil, nil, 0, err
			}
		}
		if path[i-1] == "-" { // group/project/-/merge_requests/7
			repository = path[:i-1]
		}
		return repository, host, number, nil
	}
	host, cloneSuffix := hosts.WithRepositoryMarker(path), ".git"
	if host != nil {
		cloneSuffix = host.CloneSuffix
	}
	if last := len(path) - 1; last >= 0 {
		path[last] = strings.TrimSuffix(path[last], cloneSuffix)
	}
	return path, host, 0, nil
}

// chooseServer takes a nil host if neither the URL's shape nor the request tells it.
func (p *place) chooseServer(c Config, request Request, address *url.URL, host *forge.Host) error {
	env := forge.Environment{Getenv: c.Getenv, Hosts: hosts}
	found := false
	for _, known := range c.knownServers(env) {
		if host != nil && known.host != host {
			continue
		}
		candidate := *p
		err := candidate.setServer(known, address)
		if err != nil && host != nil {
			return err
		}
		if err != nil || !candidate.serves(address) {
			continue
		}
		// Two variables may name one server, and only the later have a token.
		bringsToken := p.Token == "" && known.Token != ""
		if !found || bringsToken {
			*p, found = candidate, true
		}
	}
	host = cmp.Or(host, p.host)
	switch {
	case host == nil:
		return fmt.Errorf("cannot tell which kind of host %s is on: %s, or name the kind with --host", p.shown, hosts.PullShapes())
	case request.APIURL != "":
		return p.setServer(serverAt(env, host, request.APIURL), address)
	case !found:
		return p.setServer(server{host, forge.Server{URL: address.Scheme + "://" + address.Host}}, address)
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
	if beside := hosts.WebRoot(p.api); !on(p.web) && on(beside) {
		p.web = beside
	}
	return on(p.web)
}

func (p *place) setServer(server server, address *url.URL) (err error) {
	parse := func(raw string) (*url.URL, error) {
		// A bare name means https, except on this machine.
		if !strings.Contains(raw, "://") && raw == address.Host && isLoopback(address.Hostname()) {
			raw = address.Scheme + "://" + raw
		}
		root, err := hosts.ParseURL(raw)
		if err != nil {
			return nil, fmt.Errorf("the address of the %s server: %w", server.host.Kind, err)
		}
		return root, nil
	}
	p.server = server
	if server.URL != "" {
		if p.web, err = parse(server.URL); err != nil {
			return err
		}
		p.api = server.host.APIRoot(*p.web, hosts.IsPublic(p.web.Host))
		if server.APIURL == "" {
			return nil
		}
	}
	if p.api, err = parse(server.APIURL); err == nil && server.URL == "" {
		p.web = hosts.WebRoot(p.api)
	}
	return err
}

func (p *place) setProject(path []string) error {
	path, valid := p.host.Project(p.web, path)
	if !valid || slices.Contains(path, "..") || slices.Contains(path, ".") {
		return fmt.Errorf("%s names no repository or pull request on %s: %s", p.shown, p.host.Kind, hosts.PullShapes())
	}
	p.project = strings.Join(path, "/")
	return nil
}

func isLoopback(name string) bool { return name == "localhost" || net.ParseIP(name).IsLoopback() }

func segments(address *url.URL) []string {
	return strings.FieldsFunc(address.Path, func(r rune) bool { return r == '/' })
}

func hasPrefix(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.EqualFunc(path[:len(prefix)], prefix, strings.EqualFold)
}
