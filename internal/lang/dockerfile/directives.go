package dockerfile

import (
	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives(language *syntax.Language) syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"# hadolint ", "# kics-scan "},
		Words:    []string{"x-release-please"},
		IsCode:   isInstruction,
		Code:     kit.HeaderDirectives(language, func(n syntax.Raw) bool { return n.Is("parser_directive") }),
	}
}

// isInstruction finds "#RUN make".
func isInstruction(line directive.Line) bool {
	first, _ := directive.CutWord(line.Body)
	return kit.Lists("ADD ARG CMD COPY ENTRYPOINT ENV EXPOSE FROM HEALTHCHECK LABEL MAINTAINER ONBUILD RUN SHELL STOPSIGNAL USER VOLUME WORKDIR", first)
}
