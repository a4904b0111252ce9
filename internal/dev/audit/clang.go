package audit

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func init() {
	for name, corpus := range map[string][]string{
		"c":   {"corpus/lua5.4", "corpus/libtommath", "corpus/box2d"},
		"cpp": {"corpus/box2d", "corpus/ninja-build"},
	} {
		register(language{
			name:    name,
			corpus:  installedCorpus(corpus...),
			start:   startClang,
			slow:    true,
			markers: []string{"//", "/*", "*/"},
			quotes:  `"'`,
			extras:  []string{"#", `\`, "\\\n", " \\\n", "L", "R", ">", "-", "()"},
		})
	}
}

// The order of includes is part of the program, so the formatter must keep it.
func clangFormat(tools Tools) formatter {
	return formatFunc(func(ctx context.Context, path, text string, width int) (string, error) {
		style := fmt.Sprintf("--style={BasedOnStyle: LLVM, ColumnLimit: %d, SortIncludes: false}", width)
		out, _, err := tools.filter(ctx, text, "clang-format", style, "--assume-filename="+filepath.Base(path))
		return out, err
	})
}

// A clangJudge reads a file twice: with clang's lexer, which sees every branch of every "#if",
// and with the compiler, which sees what the macros make of it. If a header is missing, as
// for a file from a clone, the lexer must do alone.
type clangJudge struct {
	*server
	replies                            *bufio.Reader
	include, cxx, splice, printedToken *regexp.Regexp
}

func startClang(ctx context.Context, tools Tools) (judge, error) {
	s, err := tools.serve(ctx, "clang-judge")
	if err != nil {
		return nil, err
	}
	return formatting{&clangJudge{
		server:       s,
		replies:      bufio.NewReader(s.output),
		include:      regexp.MustCompile(`(?m)^\s*#\s*include\s*(<[\w./+-]+>|"[\w./+-]+")`),
		cxx:          regexp.MustCompile(`(?m)^\s*(template|class|namespace)\b|\w::\w|^public:`),
		splice:       regexp.MustCompile(`\\[ \t\f]*\r?\n`),
		printedToken: regexp.MustCompile(`'(?:[^'\\]|\\.)+'|"(?:[^"\\]|\\.)*"|\w+|[-+*/%&|^<>=!]+|\S`),
	}, clangFormat(tools)}, nil
}

func (j *clangJudge) read(_ context.Context, path, text string) (program, error) {
	if strings.Contains(text, "\x00") {
		return program{}, nil
	}
	dialect := "c++"
	if extension := filepath.Ext(path); extension == ".c" || (extension == ".h" && !j.cxx.MatchString(text)) {
		dialect = "c"
	}
	var includes strings.Builder
	for _, match := range j.include.FindAllStringSubmatch(text, -1) {
		fmt.Fprintf(&includes, "#if __has_include(%s)\n#include %[1]s\n#endif\n", match[1])
	}
	_, err := fmt.Fprintf(j.requests, "%s\x00%s\x00%s\x00%s\x00", path, dialect, &includes, text)
	var status, extents, printed string
	for _, field := range []*string{&status, &extents, &printed} {
		if err == nil {
			*field, err = j.replies.ReadString(0)
			*field = strings.TrimSuffix(*field, "\x00")
		}
	}
	switch {
	case err != nil:
		return program{}, fmt.Errorf("%s gave no answer for %s: %w", j.cmd, path, err)
	case status == "invalid":
		return program{}, nil
	case status != "compiled":
		printed = ""
	}
	tokens, err := j.tokens(text, extents)
	tokens = slices.Concat(withoutCStyle(tokens), withoutCStyle(j.printedToken.FindAllString(printed, -1)))
	return program{valid: true, form: strings.Join(tokens, "\x00")}, err
}

// tokens adds the layout that directives read: their ends, and space after a macro's name or inside a header's.
func (j *clangJudge) tokens(text, extents string) (tokens []string, _ error) {
	directive, startsLine, previousEnd, space := -1, true, 0, ""
	unspliced := func(piece string) string {
		if !strings.Contains(piece, `\`) || strings.Contains(piece, `R"`) {
			return piece
		}
		return j.splice.ReplaceAllString(piece, "")
	}
	for fields := range slices.Chunk(strings.Fields(extents), 3) {
		start, startErr := strconv.Atoi(fields[1])
		end, endErr := strconv.Atoi(fields[2])
		if err := errors.Join(startErr, endErr); err != nil {
			return nil, err
		}
		gap, token := unspliced(text[previousEnd:start]), unspliced(text[start:end])
		if previousEnd, space = end, space+gap; strings.ContainsAny(gap, "\r\n") {
			if directive >= 0 {
				tokens = append(tokens, "\n")
			}
			directive, startsLine = -1, true
		}
		if fields[0] == "comment" {
			space += " "
			continue
		}
		if line := tokens[max(directive, 0):]; directive >= 0 && len(line) > 2 && space != "" {
			isInHeaderName := line[1] == "include" && line[2] == "<" && !slices.Contains(line, ">") // <a b.h>
			endsMacroName := len(line) == 3 && line[1] == "define" && token == "("                  // #define A (b)
			if isInHeaderName {
				tokens = append(tokens, space[:1])
			} else if endsMacroName {
				tokens = append(tokens, " ") // A tab does the same.
			}
		}
		isNumber := strings.IndexAny(strings.TrimPrefix(token, "."), "0123456789") == 0
		switch {
		case startsLine && token == "#":
			directive, token = len(tokens), "\n#"
		case isNumber:
			token = strings.ToLower(token)
		case token == ">>": // The compiler tells a shift from the end of two templates.
			tokens, token = append(tokens, ">"), ">"
		}
		tokens, startsLine, space = append(tokens, token), false, ""
	}
	if directive >= 0 {
		tokens = append(tokens, "\n")
	}
	return tokens, nil
}

// withoutCStyle joins strings, and drops final commas and the parentheses around a returned or assigned value.
func withoutCStyle(tokens []string) (kept []string) {
	for _, token := range tokens {
		last := len(kept) - 1
		switch {
		case last < 0:
		case token == "}" && kept[last] == ",":
			kept = kept[:last]
		case strings.HasPrefix(token, `"`) && strings.HasPrefix(kept[last], `"`) && strings.HasSuffix(kept[last], `"`):
			kept, token = kept[:last], strings.TrimSuffix(kept[last], `"`)+token[1:]
		case token == ";":
			for open := valueGroup(kept); open >= 0; open = valueGroup(kept) {
				kept = slices.Delete(kept[:len(kept)-1], open, open+1)
			}
		}
		kept = append(kept, token)
	}
	return kept
}

// valueGroup finds the opening parenthesis if the tokens end like "return (a)" or "= (a)", but not like "= (a, b)".
func valueGroup(tokens []string) int {
	if tokens[len(tokens)-1] != ")" {
		return -1
	}
	hasComma := false
	for i, depth := len(tokens)-1, 0; i > 0; i-- {
		switch tokens[i] {
		case ")", "]", "}":
			depth++
		case "(", "[", "{":
			depth--
		case ",":
			hasComma = hasComma || depth == 1
		}
		if depth == 0 {
			if tokens[i-1] == "return" || (tokens[i-1] == "=" && !hasComma) {
				return i
			}
			break
		}
	}
	return -1
}
