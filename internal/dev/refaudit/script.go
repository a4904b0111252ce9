package refaudit

import (
	"bufio"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

//go:embed compilers
var scripts embed.FS

// A script drives a compiler that stays running. It gets one request on each line, with tabs between
// the fields, and answers with a line of JSON:
//
//	survey PATH...                    a survey
//	check NAME ABSTRACT ARITY PATH... a list of complaints
type script struct {
	sources  []string
	process  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

func startTypeScript(ctx context.Context, tools string, tree *workTree) (compiler, error) {
	return startScript(ctx, tools, tree, "typescript.mjs", "node")
}

func startPython(ctx context.Context, tools string, tree *workTree) (compiler, error) {
	return startScript(ctx, tools, tree, "python.py", "python3")
}

func startJava(ctx context.Context, tools string, tree *workTree) (compiler, error) {
	// The optimising compiler would cost more than it saves in so short a run.
	return startScript(ctx, tools, tree, "Javac.java", "java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xss16m")
}

func startScript(ctx context.Context, tools string, tree *workTree, name, program string, flags ...string) (compiler, error) {
	content, err := scripts.ReadFile("compilers/" + name)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(tree.dir, "..", name)
	if err := os.WriteFile(path, content, 0o644); err != nil {
		return nil, err
	}
	process := tree.command(ctx, program, append(flags, path, tools)...)
	process.Stderr = os.Stderr
	requests, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &script{tree.sources, process, requests, bufio.NewReader(answers)}, process.Start()
}

func (s *script) survey() (survey, error) {
	return ask[survey](s, append([]string{"survey"}, s.sources...))
}

func (s *script) check(q question) ([]complaint, error) {
	request := []string{"check", q.Mutated.Name, strconv.FormatBool(q.Mutated.Abstract), strconv.Itoa(q.Mutated.Arity)}
	return ask[[]complaint](s, append(request, q.Files...))
}

func ask[T survey | []complaint](s *script, fields []string) (answer T, err error) {
	if _, err := fmt.Fprintln(s.requests, strings.Join(fields, "\t")); err != nil {
		return answer, fmt.Errorf("%s stopped: %w", s.process.Args[0], err)
	}
	text, err := s.answers.ReadBytes('\n')
	if err != nil {
		return answer, fmt.Errorf("%s stopped: %w", s.process.Args[0], err)
	}
	err = json.Unmarshal(text, &answer)
	return answer, err
}

func (s *script) close() {
	s.requests.Close()
	_ = s.process.Wait() // a failure has shown as a missing answer
}
