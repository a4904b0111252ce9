package forge

import (
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/comment"
)

// Hosts answers what must be asked of every host, because the kind is not yet known.
type Hosts []*Host

func (hosts Hosts) find(matches func(*Host) bool) *Host {
	if i := slices.IndexFunc(hosts, matches); i >= 0 {
		return hosts[i]
	}
	return nil
}

// OfKind returns nil for an unknown kind.
func (hosts Hosts) OfKind(kind comment.Host) *Host {
	return hosts.find(func(host *Host) bool { return host.Kind == kind })
}

// WithPullMarker returns the host that has the segment before a pull request's number, or nil.
func (hosts Hosts) WithPullMarker(segment string) *Host {
	segment = strings.ToLower(segment)
	return hosts.find(func(host *Host) bool { return path.Base(host.PullPath) == segment })
}

// WithRepositoryMarker returns the host whose marker is among the segments, or nil.
func (hosts Hosts) WithRepositoryMarker(segments []string) *Host {
	return hosts.find(func(host *Host) bool {
		return host.RepositoryMarker != "" && slices.Contains(segments, host.RepositoryMarker)
	})
}

// IsPublic reports whether a server's name is that of a host's own site.
func (hosts Hosts) IsPublic(name string) bool {
	return hosts.find(func(host *Host) bool { return host.PublicURL == "https://"+name }) != nil
}

// PullShapes tells a user which addresses are understood.
func (hosts Hosts) PullShapes() string {
	var shapes []string
	for _, host := range hosts {
		shapes = append(shapes, "/"+host.PullPath+"/N")
	}
	last := len(shapes) - 1
	return "expected an address that ends in " + strings.Join(shapes[:last], ", ") + " or " + shapes[last]
}

// WebRoot finds a server's pages from the root of its API. Every host's form is
// understood, since a user may name any version of an API, or a proxy.
func (hosts Hosts) WebRoot(api *url.URL) *url.URL {
	web := api
	for _, host := range hosts {
		web = host.WebRoot(*web)
	}
	return web
}

// ParseURL keeps only the scheme, host and path. No error repeats the text, which may hold a token.
func (hosts Hosts) ParseURL(raw string) (*url.URL, error) {
	raw = strings.TrimSpace(raw)
	if !strings.Contains(raw, "://") {
		raw = "https://" + raw
	}
	parsed, err := url.Parse(raw)
	if err != nil || parsed.Hostname() == "" || (parsed.Scheme != "https" && parsed.Scheme != "http") {
		return nil, errors.New("not an http or https URL")
	}
	address := &url.URL{Scheme: parsed.Scheme, Host: strings.ToLower(parsed.Host), Path: strings.TrimRight(parsed.Path, "/")}
	if name := strings.TrimPrefix(address.Host, "www."); hosts.IsPublic(name) {
		address.Host = name
	}
	for _, host := range hosts {
		if host.Canonicalize != nil {
			host.Canonicalize(address)
		}
	}
	return address, nil
}
