package host

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff/host/internal/forge"
)

// Each variable that a host asks for is tried as the only one that is set, so a new one cannot be forgotten.
func TestNoVariableThatGivesATokenIsInherited(t *testing.T) {
	const address = "https://git.example"
	found := 0
	for _, host := range hosts {
		tokens := func(getenv func(string) string) string {
			env := forge.Environment{Getenv: getenv, Hosts: hosts}
			all := host.Credentials(env, address).Token
			for _, server := range host.Servers(env) {
				all += server.Token
			}
			return all
		}
		asked := map[string]bool{}
		tokens(func(name string) string { asked[name] = true; return "" })
		for variable := range asked {
			givesToken := tokens(func(name string) string { return map[string]string{variable: "t"}[name] }) != ""
			assert.Equal(t, givesToken, len(WithoutTokens([]string{variable + "=t"})) == 0, variable)
			if givesToken {
				found++
			}
		}
	}
	assert.GreaterOrEqual(t, found, 12)
}

func TestCopiesOfATokenAreNotInherited(t *testing.T) {
	environment := fmt.Sprintf("CI_JOB_TOKEN=%[1]s\r COPY=%[1]s CI_REPOSITORY_URL=https://ci:%[1]s@git.example GH_TOKEN=t PATH=/opt", "a-token-of-some-length")
	assert.Equal(t, []string{"PATH=/opt"}, WithoutTokens(strings.Split(environment, " ")))
	assert.NotNil(t, WithoutTokens(nil))
}
