package refaudit

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// rustCompiler runs cargo check, which is incremental.
type rustCompiler struct {
	ctx    context.Context
	tree   *workTree
	target string
}

func startRust(ctx context.Context, _ string, tree *workTree) (compiler, error) {
	return &rustCompiler{ctx, tree, filepath.Join(tree.dir, "..", "target")}, nil
}

func (c *rustCompiler) close() {}

type rustError struct {
	Level, Message string
	Code           struct{ Code string }
	Spans          []rustSpan
}

type rustSpan struct {
	Path      string `json:"file_name"`
	Start     int    `json:"byte_start"`
	End       int    `json:"byte_end"`
	IsPrimary bool   `json:"is_primary"`
	// Expansion has the call of the macro that the span is in.
	Expansion *struct{ Span rustSpan }
}

// cargo returns the compiler's errors, and cargo's own if it failed.
func (c *rustCompiler) cargo() ([]rustError, error) {
	cargo := c.tree.command(c.ctx, "cargo", "check", "--quiet", "--workspace", "--tests", "--examples", "--keep-going", "--message-format=json")
	// A denied lint, such as dead code, would stop the crates that depend on this one.
	cargo.Env = append(cargo.Env, "CARGO_TARGET_DIR="+c.target, "RUSTFLAGS=--cap-lints=allow")
	messages, failure := output(cargo)
	var found []rustError
	for text := range bytes.Lines(messages) {
		var entry struct{ Message rustError }
		if json.Unmarshal(text, &entry) == nil && entry.Message.Level == "error" {
			found = append(found, entry.Message)
		}
	}
	return found, failure
}

func (c *rustCompiler) survey() (survey, error) {
	var result survey
	if _, err := c.cargo(); err != nil {
		return result, err
	}
	// rustc lists the files that it read as rules for make.
	rules, _ := filepath.Glob(filepath.Join(c.target, "debug", "*", "*.d"))
	read := map[string]bool{}
	for _, path := range rules {
		content, err := os.ReadFile(path)
		if err != nil {
			return result, err
		}
		for rule := range strings.Lines(string(content)) {
			read[cleanRustPath(strings.ReplaceAll(strings.TrimSuffix(rule, ":\n"), `\ `, " "))] = true
		}
	}
	for _, path := range c.tree.sources {
		if read[path] {
			result.Files = append(result.Files, path)
			result.Declarations = append(result.Declarations, rustDeclarations(path, c.tree.texts[path])...)
		}
	}
	return result, nil
}

func cleanRustPath(path string) string { return filepath.ToSlash(filepath.Clean(path)) }

// The errors about a method that its trait lacks, or declares otherwise.
var rustImplementationErrors = []string{"E0407", "E0050", "E0053"}

func (c *rustCompiler) check(q question) ([]complaint, error) {
	failures, err := c.cargo()
	if len(failures) == 0 {
		return nil, err
	}
	var complaints []complaint
	for _, failure := range failures {
		// An implementation counts as a plain use: each mutation breaks it, and calls go to the trait.
		implements := slices.Contains(rustImplementationErrors, failure.Code.Code)
		result := complaint{Message: failure.Message}
		for _, span := range c.primarySpans(failure) {
			if result.Path == "" {
				result.position = position{span.Path, span.Start}
			}
			if offset := rustNameIn(c.tree.current(span.Path), span, q.Mutated.Name, implements); offset >= 0 {
				result.Name = &position{span.Path, offset}
				break
			}
		}
		if result.Path != "" {
			complaints = append(complaints, result)
		}
	}
	return complaints, c.ctx.Err()
}

// primarySpans returns those in the project, each followed by the calls of the macros that it came from.
func (c *rustCompiler) primarySpans(failure rustError) []rustSpan {
	var spans []rustSpan
	for _, span := range failure.Spans {
		for more := span.IsPrimary; more; {
			span.Path = cleanRustPath(span.Path)
			if _, isOwn := c.tree.texts[span.Path]; isOwn {
				spans = append(spans, span)
			}
			if more = span.Expansion != nil; more {
				span = span.Expansion.Span
			}
		}
	}
	return spans
}

// rustNameIn returns the offset of the name that a span is about, or -1.
func rustNameIn(text string, span rustSpan, name string, implements bool) int {
	found := -1
	tokens := rustTokens(text)
	for i := 0; i < len(tokens) && tokens[i].start < span.End; i++ {
		token := tokens[i]
		switch {
		case implements:
			// The span is the whole method, or only its parameters.
			if i == 0 || tokens[i-1].text != "fn" {
				continue
			}
			if found = -1; token.text == name {
				found = token.start
			}
			if token.start >= span.Start {
				return found
			}
		case token.start < span.Start:
		case token.text == name:
			found = token.start
		case token.closer > 0:
			i = token.closer
		}
	}
	return found
}
