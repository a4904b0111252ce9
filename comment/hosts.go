package comment

import (
	"encoding/json"
	"fmt"
	"strings"
)

// A Host is a kind of code host.
type Host string

// The hosts.
const (
	GitHub    Host = "github"
	GitLab    Host = "gitlab"
	Bitbucket Host = "bitbucket"
	Azure     Host = "azure"
	Gitea     Host = "gitea" // and Forgejo
)

// allRules has an entry for each host, which the file of that name declares.
var allRules = []*hostRules{
	&githubRules,
	&gitlabRules,
	&bitbucketRules,
	&azureRules,
	&giteaRules,
}

// hostRules are all that is particular to one host's comments.
type hostRules struct {
	host Host
	// alias, if set, is another name that users know the host by.
	alias Host
	// restrict, if set, moves an anchor to one that the host has.
	restrict func(at *anchor)
	// fill sets the placement's Endpoint, Request and Missing.
	fill func(p *Placer, placement *Placement, at anchor, text string)
	// maxCharacters is the longest text that the host takes.
	maxCharacters int
	// takesAnyLine says that the host has no patch of its own, and takes any line whose text we know.
	takesAnyLine bool
	// isCommand, if set, reports whether the host might run a line of a comment.
	isCommand func(line string) bool
	// suggestionInfo, if set, gives what follows the opening fence of a suggestion for the anchor's lines, or nothing.
	suggestionInfo func(at anchor) string
	// review, if set, gathers line comments into one request.
	review func(placements []Placement, summary string) json.RawMessage
}

// Hosts lists every host.
func Hosts() []Host {
	var hosts []Host
	for _, rules := range allRules {
		hosts = append(hosts, rules.host)
	}
	return hosts
}

// ParseHost reads a host's name, in any case.
func ParseHost(name string) (Host, error) {
	rules, err := rulesOf(name)
	if err != nil {
		return "", err
	}
	return rules.host, nil
}

func rulesOf(name string) (*hostRules, error) {
	var names []string
	for _, rules := range allRules {
		if named := Host(strings.ToLower(name)); named != "" && (named == rules.host || named == rules.alias) {
			return rules, nil
		}
		names = append(names, string(rules.host))
	}
	last := len(names) - 1
	return nil, fmt.Errorf("unknown host %q: choose from %s and %s", name, strings.Join(names[:last], ", "), names[last])
}
