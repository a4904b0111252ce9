package forge

import (
	"cmp"
	"encoding/base64"
	"strings"
)

// A Server is one installation of a host. Its token goes to its two URLs and nowhere else.
type Server struct {
	// Either URL may be left to follow from the other.
	URL, APIURL string
	Credentials
}

// Address is empty if neither URL is set.
func (s Server) Address() string { return cmp.Or(s.URL, s.APIURL) }

// Credentials open one server.
type Credentials struct {
	Token string
	// User is set for a token that is valid only with its account's name.
	User string
	// IsJobToken marks the token that a CI system gives to one job.
	IsJobToken bool
}

// A Header is one field of an HTTP request.
type Header struct{ Name, Value string }

// Authorization returns the header of that name.
func Authorization(value string) Header { return Header{"Authorization", value} }

// Basic is a value for the Authorization header.
func Basic(user, password string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+password))
}

// Bearer is a value for the Authorization header.
func Bearer(token string) string { return "Bearer " + token }

// An Environment reads the variables that the hosts' own tools and CI systems set.
type Environment struct {
	Getenv func(name string) string
	// Hosts read the addresses in those variables.
	Hosts Hosts
}

// First returns the value of the first variable that is not blank.
func (env Environment) First(names ...string) string {
	for _, name := range names {
		if value := strings.TrimSpace(env.Getenv(name)); value != "" {
			return value
		}
	}
	return ""
}

// OrJobToken returns the credentials or, if they have no token, the job's token in a variable.
func (env Environment) OrJobToken(credentials Credentials, name string) Credentials {
	token := env.First(name)
	if credentials.Token == "" && token != "" {
		credentials.Token, credentials.IsJobToken = token, true
	}
	return credentials
}

// HostOf returns the name and port in an address, or nothing if it is not one.
func (env Environment) HostOf(address string) string {
	parsed, err := env.Hosts.ParseURL(address)
	if err != nil {
		return ""
	}
	return parsed.Host
}

// SameHost reports whether two addresses are valid and on one server.
func (env Environment) SameHost(a, b string) bool {
	return env.HostOf(a) != "" && env.HostOf(a) == env.HostOf(b)
}
