package audit

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func init() {
	register(language{
		name:   "dart",
		corpus: installedCorpus("conda/dart/lib"),
		start: func(_ context.Context, tools Tools) (judge, error) {
			dir, err := os.MkdirTemp("", "siftdiff-dart")
			return dartFormat{tools, dir}, err
		},
		markers: []string{"//", "/*", "*/"},
		quotes:  `"'`,
		extras:  []string{"?", "!", "$", "r", "..", "<", ">", "_", "\\", "()", "'''", "/*\n*/"},
	})
}

// dartFormat asks Dart's parser through the formatter, since the SDK has no library for it. The
// formatter refuses what is not valid, and its spaces show how the rest was read: "a < b", but "a<b>()".
type dartFormat struct {
	tools Tools
	dir   string
}

// dartWideLine keeps the formatter from wrapping.
const dartWideLine = 100_000

func (d dartFormat) read(ctx context.Context, _, text string) (program, error) {
	// Comments would disturb those spaces, so the text as it is only has to be valid.
	bare := withoutDartComments(strings.ReplaceAll(text, "\r\n", "\n"))
	formatted, err := d.formatAll(ctx, dartWideLine, bare, text)
	if formatted == nil {
		return program{}, err
	}
	return program{true, dartForm(formatted[0])}, nil
}

func (d dartFormat) format(ctx context.Context, _, text string, width int) (string, error) {
	formatted, err := d.formatAll(ctx, width, text)
	if formatted == nil {
		return "", err
	}
	return formatted[0], nil
}

// formatAll returns nil if any of the texts is refused.
func (d dartFormat) formatAll(ctx context.Context, width int, texts ...string) (formatted []string, _ error) {
	args := []string{"--suppress-analytics", "format", "--output=json", "--summary=none", "--language-version=latest", "--page-width=" + strconv.Itoa(width)}
	for i, text := range texts {
		path := filepath.Join(d.dir, strconv.Itoa(i)+".dart")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return nil, err
		}
		args = append(args, path)
	}
	out, valid, err := d.tools.filter(ctx, "", "dart", args...)
	if !valid {
		return nil, err
	}
	replies := json.NewDecoder(strings.NewReader(out))
	for range texts {
		var file struct{ Source string }
		if err := replies.Decode(&file); err != nil {
			return nil, fmt.Errorf("dart format: %w", err)
		}
		formatted = append(formatted, file.Source)
	}
	return formatted, nil
}

func (d dartFormat) close() error { return os.RemoveAll(d.dir) }
