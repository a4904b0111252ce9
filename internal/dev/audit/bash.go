package audit

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

func init() {
	register(language{
		name: "bash",
		corpus: func(context.Context, Tools) ([]string, error) {
			return []string{"/usr/lib/bats-core", "/usr/share"}, nil
		},
		start: func(_ context.Context, tools Tools) (judge, error) {
			return shell{tools, map[string]string{}}, nil
		},
		markers: []string{"#"},
		quotes:  `"'`,
		extras:  []string{"$", "&", "\\", "2", "=", " \\\n", "\\\n", "`", "<<", "$(", ";;"},
	})
}

// shell has bash print a script as it has parsed it. Nothing in the script is run.
type shell struct {
	tools Tools
	// substitutions remembers how bash prints the commands between backquotes as "$(…)".
	substitutions map[string]string
}

// sharesLineWithAlias finds "alias a=b; a", in which the alias does not work yet.
var sharesLineWithAlias = regexp.MustCompile(`(?m)^(alias|shopt) [^;\n]*; `)

func (s shell) read(ctx context.Context, _, text string) (program, error) {
	byLine, valid, err := s.print(ctx, text)
	if !valid {
		return program{}, err
	}
	// Bash keeps the lines of the top level, but lays out a function's body afresh.
	whole, valid, err := s.print(ctx, "script() { :\n"+text+"\n\n}\n")
	if !valid || !strings.HasPrefix(whole, "script ()") { // An error in "[[ ]]" leaves the status at 0.
		return program{}, err
	}
	form := respellPrinted(whole, func(commands string) string {
		printed, known := s.substitutions[commands]
		if !known && err == nil {
			printed, _, err = s.print(ctx, "$( "+commands+" )")
			s.substitutions[commands] = printed
		}
		return strings.TrimRight(printed, "\n")
	})
	return program{true, fmt.Sprintln(form, len(sharesLineWithAlias.FindAllString(byLine, -1)))}, err
}

func (s shell) print(ctx context.Context, text string) (printed string, valid bool, err error) {
	// With -p, bash reads no file of the user's first.
	return s.tools.filter(ctx, text, "bash", "--pretty-print", "-p", "-O", "extglob")
}

func (s shell) format(ctx context.Context, _, text string, width int) (string, error) {
	// shfmt has no width, so that picks the indentation.
	formatted, _, err := s.tools.filter(ctx, text, "shfmt", "-ln=bash", "-i="+strconv.Itoa(2+width%7), "-ci", "-bn")
	return formatted, err
}

func (shell) close() error { return nil }
