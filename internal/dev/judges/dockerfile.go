package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/moby/buildkit/frontend/dockerfile/instructions"
	"github.com/moby/buildkit/frontend/dockerfile/parser"
	"mvdan.cc/sh/v3/syntax"
)

type dockerForm struct {
	strings.Builder
	// otherShell is set once commands may go to a shell that is not like sh.
	otherShell bool
}

// readDockerfile gives BuildKit's instructions, with each command as a shell would split it.
func readDockerfile(text string) (string, error) {
	file, err := parser.Parse(strings.NewReader(text))
	if err != nil {
		return "", err
	}
	if _, _, err := instructions.Parse(file.AST, nil); err != nil {
		return "", err
	}
	form := dockerForm{otherShell: file.EscapeToken != '\\'}
	for _, key := range []string{"syntax", "check"} {
		_, value, _, _ := parser.ParseDirective(key, []byte(text))
		fmt.Fprintf(&form, "%s=%q ", key, value)
	}
	form.WriteRune(file.EscapeToken)
	for _, instruction := range file.AST.Children {
		form.write(instruction)
	}
	return form.String(), nil
}

func (f *dockerForm) write(instruction *parser.Node) {
	name, isJSON := strings.ToLower(instruction.Value), instruction.Attributes["json"]
	fmt.Fprintf(f, "\n%s %q %t %#v", name, instruction.Flags, isJSON, instruction.Heredocs)
	takesCommand := !isJSON && slices.Contains([]string{"run", "cmd", "entrypoint", "healthcheck"}, name)
	for i, argument := 0, instruction.Next; argument != nil; i, argument = i+1, argument.Next {
		value := argument.Value
		switch {
		case name == "from" && i == 1, name == "healthcheck" && i == 0: // AS, CMD
			value = strings.ToLower(value)
		case name == "shell" && i == 0:
			f.otherShell = strings.Contains(value, "powershell") || strings.Contains(value, "pwsh") || strings.Contains(value, "cmd")
		case takesCommand && !f.otherShell:
			value = shellForm(value, instruction.Heredocs)
		}
		fmt.Fprintf(f, " %q", value)
		for _, triggered := range argument.Children { // ONBUILD RUN make
			f.write(triggered)
		}
	}
}

// shellForm is one word for all commands that no shell can parse, since each fails the build.
func shellForm(command string, heredocs []parser.Heredoc) string {
	for _, heredoc := range heredocs {
		command += "\n" + heredoc.Name
	}
	var form strings.Builder
	script, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil || syntax.NewPrinter(syntax.SingleLine(true)).Print(&form, script) != nil {
		return "(invalid)"
	}
	return form.String()
}
