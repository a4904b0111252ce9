package host

import (
	"slices"
	"strings"
)

// minSecretLength is the shortest token that is looked for inside other text, which a shorter one may match by chance.
const minSecretLength = 12

// WithoutTokens returns an environment, as from [os.Environ], for a program that must not reach
// any host. It leaves out each variable that a token is read from, and any other that holds
// one of those tokens, as GitLab's CI_REPOSITORY_URL does.
func WithoutTokens(environment []string) []string {
	var names, tokens []string
	for _, host := range hosts {
		names = append(names, host.TokenVariables...)
	}
	for _, variable := range environment {
		name, value, _ := strings.Cut(variable, "=")
		if token := strings.TrimSpace(value); slices.Contains(names, name) && len(token) >= minSecretLength {
			tokens = append(tokens, token)
		}
	}
	// The result is never nil, for which a command would inherit everything.
	return slices.DeleteFunc(append([]string{}, environment...), func(variable string) bool {
		name, value, _ := strings.Cut(variable, "=")
		return slices.Contains(names, name) || slices.ContainsFunc(tokens, func(token string) bool { return strings.Contains(value, token) })
	})
}
