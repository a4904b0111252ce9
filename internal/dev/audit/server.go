package audit

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
)

// A server is a judge in another process, which answers each request on
// standard input with one reply on standard output, both one line of JSON.
type server struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	output   io.Reader
	replies  *json.Decoder
}

// A request with a width asks to format the text; one without, to read it.
type request struct {
	Path  string `json:"path"`
	Text  string `json:"text"`
	Width int    `json:"width,omitempty"`
}

// A reply is {"invalid": true} for a text that is refused. Otherwise Text is
// the canonical form, or the formatted text.
type reply struct {
	Invalid bool   `json:"invalid"`
	Text    string `json:"text"`
}

// serve starts a server.
func (t Tools) serve(ctx context.Context, name string, args ...string) (*server, error) {
	cmd := t.command(ctx, name, args...)
	cmd.Stderr = os.Stderr
	requests, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &server{cmd, requests, replies, json.NewDecoder(replies)}, cmd.Start()
}

// serveScript starts a server that is a file of the judges directory.
func (t Tools) serveScript(ctx context.Context, interpreter, name string, args ...string) (*server, error) {
	script, err := t.script(name)
	if err != nil {
		return nil, err
	}
	return t.serve(ctx, interpreter, append([]string{script}, args...)...)
}

func (s *server) call(r request) (answer reply, err error) {
	if err = json.NewEncoder(s.requests).Encode(r); err == nil {
		err = s.replies.Decode(&answer)
	}
	if err != nil {
		return reply{}, fmt.Errorf("%s gave no answer for %s: %w", s.cmd, r.Path, err)
	}
	if answer.Invalid {
		answer.Text = ""
	}
	return answer, nil
}

func (s *server) read(_ context.Context, path, text string) (program, error) {
	answer, err := s.call(request{Path: path, Text: text})
	return program{valid: !answer.Invalid, form: answer.Text}, err
}

func (s *server) close() error {
	if err := s.requests.Close(); err != nil {
		return err
	}
	return s.cmd.Wait()
}

// alsoFormatting is the judge for a server that answers requests with a width too.
func (s *server) alsoFormatting() judge {
	return formatting{s, formatFunc(func(_ context.Context, path, text string, width int) (string, error) {
		answer, err := s.call(request{path, text, width})
		return answer.Text, err
	})}
}
