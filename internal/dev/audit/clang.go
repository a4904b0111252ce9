package audit

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

func init() {
	register(language{
		name:   "c",
		corpus: func(context.Context, Tools) ([]string, error) { return []string{"/usr/include"}, nil },
		start: func(_ context.Context, tools Tools) (judge, error) {
			return formatting{newClangJudge(tools), clangFormat(tools)}, nil
		},
		slow:    true,
		markers: []string{"//", "/*", "*/"},
		quotes:  `"'`,
		extras:  []string{"#", `\`, "\\\n", " \\\n", "L", "R", ">", "-", "()"},
	})
}

// The order of includes is part of the program, so the formatter must keep it.
func clangFormat(tools Tools) formatter {
	return formatFunc(func(ctx context.Context, path, text string, width int) (string, error) {
		style := fmt.Sprintf("--style={BasedOnStyle: LLVM, ColumnLimit: %d, SortIncludes: false}", width)
		out, _, err := tools.filter(ctx, text, "clang-format", style, "--assume-filename="+filepath.Base(path))
		return out, err
	})
}

// A clangJudge reads a file twice: with clang's lexer, which sees every branch
// of every "#if", and with its preprocessor, for the strings that macros make.
// A header seldom compiles alone, so any text that the lexer takes is valid.
type clangJudge struct {
	tools                        Tools
	token, include, literal, cxx *regexp.Regexp
}

func newClangJudge(tools Tools) clangJudge {
	return clangJudge{
		tools:   tools,
		token:   regexp.MustCompile(`(?s)(\w+) '(.*?)'\t( \[StartOfLine\])?(?: \[LeadingSpace\])?(?: \[UnClean='.*?'\])?\tLoc=<[^\n]*>\n`),
		include: regexp.MustCompile(`(?m)^\s*#\s*(include|import)`),
		literal: regexp.MustCompile(`'(?:[^'\\\n]|\\.)+'|"((?:[^"\\\n]|\\.)*)"`),
		cxx:     regexp.MustCompile(`\btemplate\b|\w::\w`),
	}
}

func (clangJudge) close() error { return nil }

func (j clangJudge) read(ctx context.Context, path, text string) (program, error) {
	dialect := "c++"
	if filepath.Ext(path) == ".c" {
		dialect = "c"
	}
	dump, err := j.clang(ctx, text, true, "-x", dialect, "-dump-raw-tokens")
	if err != nil {
		return program{}, err
	}
	var form strings.Builder
	form.WriteString(strings.Join(withoutCStyle(j.tokens(dump, j.cxx.MatchString(text))), "\x00"))
	if strings.Contains(text, "define") {
		expanded, err := j.clang(ctx, j.include.ReplaceAllString(text, "#undef skipped //"), false, "-x", dialect, "-E", "-P", "-D__LINE__=0", "-D__TIME__=0")
		if err != nil {
			return program{}, err
		}
		for _, match := range j.literal.FindAllStringSubmatch(expanded, -1) {
			form.WriteString(match[1])
		}
	}
	return program{valid: true, form: form.String()}, nil
}

// clang returns what was printed even after errors, which an "#error" is enough to cause.
func (j clangJudge) clang(ctx context.Context, text string, printsOnStderr bool, args ...string) (string, error) {
	var out strings.Builder
	cmd := j.tools.command(ctx, "clang", append([]string{"-cc1", "-w"}, args...)...)
	if cmd.Stdin = strings.NewReader(text); printsOnStderr {
		cmd.Stderr = &out
	} else {
		cmd.Stdout = &out
	}
	err := cmd.Run()
	if exit, exited := errors.AsType[*exec.ExitError](err); exited && exit.Exited() {
		err = nil
	}
	return out.String(), err
}

// tokens adds the layout that directives read: their ends, and space after a macro's name or inside a header's.
func (j clangJudge) tokens(dump string, hasTemplates bool) (tokens []string) {
	directive, startsLine := -1, true
	for _, match := range j.token.FindAllStringSubmatch(dump, -1) {
		kind, text := match[1], match[2]
		isSpace := kind == "unknown" && strings.TrimSpace(text) == ""
		switch line := tokens[max(directive, 0):]; {
		case isSpace && strings.Contains(text, "\n"):
			if directive >= 0 {
				tokens = append(tokens, "\n")
			}
			directive, startsLine = -1, true
		case isSpace || kind == "comment":
			if directive >= 0 && len(line) > 2 && line[1] == "include" && line[2] == "<" && !slices.Contains(line, ">") {
				tokens = append(tokens, text)
			}
			if directive >= 0 && len(line) == 3 && line[1] == "define" {
				tokens = append(tokens, " ")
			}
		default:
			if directive >= 0 && len(line) == 4 && line[3] == " " && text != "(" {
				tokens = tokens[:len(tokens)-1]
			}
			if startsLine && kind == "hash" {
				directive, text = len(tokens), "\n#"
			}
			if startsLine = false; kind == "numeric_constant" {
				text = strings.ToLower(text)
			} else if text == ">>" && hasTemplates {
				tokens, text = append(tokens, ">"), ">"
			}
			tokens = append(tokens, text)
		}
	}
	return append(tokens, "\n")
}

// withoutCStyle joins strings, and drops final commas and the parentheses around a returned or assigned value.
func withoutCStyle(tokens []string) (kept []string) {
	var open []int
	for i, token := range tokens {
		last := len(kept) - 1
		switch {
		case last < 0:
		case token == "\n" && kept[last] == " ", token == "\n" && kept[last] == "\n", token == "}" && kept[last] == ",":
			kept = kept[:last]
		case token[:min(1, len(token))] == `"` && strings.HasPrefix(kept[last], `"`) && strings.HasSuffix(kept[last], `"`):
			kept, token = kept[:last], strings.TrimSuffix(kept[last], `"`)+token[1:]
		case token == "(":
			open = append(open, len(kept))
		case token == ")" && len(open) > 0:
			start := open[len(open)-1]
			open = open[:len(open)-1]
			if tokens[i+1] == ";" && start < last && (kept[start-1] == "return" || kept[start-1] == "=") {
				kept = slices.Delete(kept, start, start+1)
				continue
			}
		}
		kept = append(kept, token)
	}
	if last := len(kept) - 1; kept[last] == "\n" {
		return kept[:last]
	}
	return kept
}
