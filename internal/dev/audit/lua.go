package audit

import (
	"context"
	"regexp"
)

func init() {
	register(language{
		name:   "lua",
		corpus: func(context.Context, Tools) ([]string, error) { return []string{"/usr/share/lua"}, nil },
		start: func(_ context.Context, tools Tools) (judge, error) {
			return luac{tools, regexp.MustCompile(`<stdin:\d+,\d+>|\t\[\d+\]\t|0x[0-9a-f]{8,}`)}, nil
		},
		unformatted: true,
		markers:     []string{"--[[", "--", "]]"},
		quotes:      `"'`,
		extras:      []string{"-", "[", "=", ".", "\\", "()"},
	})
}

// luac judges by the compiler's listing, without its line numbers and addresses.
type luac struct {
	tools     Tools
	positions *regexp.Regexp
}

func (l luac) read(ctx context.Context, _, text string) (program, error) {
	listing, valid, err := l.tools.filter(ctx, text, "luac5.4", "-p", "-l", "-l", "-")
	return program{valid, l.positions.ReplaceAllString(listing, " ")}, err
}

func (luac) close() error { return nil }
