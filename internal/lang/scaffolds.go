package lang

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

type findUnsafe = func(path, source string) (offset int, reason string)

// refusingScaffolds adds to a language's own check the templates that project generators keep under the language's extensions.
func refusingScaffolds(own findUnsafe) findUnsafe {
	return func(path, source string) (int, string) {
		isInCookiecutter := strings.Contains(path, "{{") && kit.HoldsAny(source, "{{", "{%", "{#") // {{name}}/setup.py
		isInGenerator := strings.Contains(path, "templates/") && kit.HoldsAny(source, "<%", "{% ", "{%-")
		switch {
		case isInCookiecutter, isInGenerator:
			return 0, kit.TemplatedText
		case own == nil:
			return 0, ""
		}
		return own(path, source)
	}
}
