// Package attributes labels files by the linguist attributes in .gitattributes
// files. Git before 2.40 cannot read attributes from a commit, and no version
// leaves out the user's own attribute files.
package attributes

import (
	"context"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/siftdiff/siftdiff/model"
)

// MaxBytes is the largest attributes file worth reading.
const MaxBytes = 1 << 20

// A Tree is the attributes of one version of a project. It is safe for concurrent use.
type Tree struct {
	read  func(ctx context.Context, path string) ([]byte, error)
	mu    sync.Mutex
	rules map[string][]rule // by directory
}

type rule struct {
	pattern string
	// settings holds the labels that the rule turns on or off.
	settings map[model.Label]bool
}

// New returns the tree whose files read returns. A file that cannot be read
// labels nothing, which only shows more.
func New(read func(ctx context.Context, path string) ([]byte, error)) *Tree {
	return &Tree{read: read, rules: map[string][]rule{}}
}

// Label returns the label of a pair's old path, if it has one. A file that is
// moved or copied must have it at both places, so a move cannot hide a file.
func (t *Tree) Label(ctx context.Context, pair *model.Pair) model.Label {
	label := t.label(ctx, pair.Path())
	if pair.OldPath != "" && pair.OldPath != pair.Path() && t.label(ctx, pair.OldPath) == "" {
		return ""
	}
	return label
}

func (t *Tree) label(ctx context.Context, file string) model.Label {
	var generated, vendored bool
	for dirEnd := 0; ; {
		relative := file[dirEnd:]
		for _, rule := range t.rulesIn(ctx, file[:dirEnd]) {
			if !rule.matches(relative) {
				continue
			}
			if on, set := rule.settings[model.LabelGenerated]; set {
				generated = on
			}
			if on, set := rule.settings[model.LabelVendored]; set {
				vendored = on
			}
		}
		slash := strings.IndexByte(relative, '/')
		if slash < 0 {
			break
		}
		dirEnd += slash + 1
	}
	switch {
	case generated:
		return model.LabelGenerated
	case vendored:
		return model.LabelVendored
	default:
		return ""
	}
}

func (t *Tree) rulesIn(ctx context.Context, dir string) []rule {
	t.mu.Lock()
	defer t.mu.Unlock()
	rules, known := t.rules[dir]
	if !known {
		if data, err := t.read(ctx, dir+".gitattributes"); err == nil {
			rules = parse(string(data))
		}
		t.rules[dir] = rules
	}
	return rules
}

func parse(text string) []rule {
	var rules []rule
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = strings.TrimSpace(line)
		if !strings.Contains(line, "linguist-") || line[0] == '#' || line[0] == '!' || strings.HasPrefix(line, "[attr]") {
			continue
		}
		pattern := strings.Fields(line)[0]
		rest := line[len(pattern):]
		if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
			pattern, _ = strconv.Unquote(quoted)
			rest = line[len(quoted):]
		}
		settings := map[model.Label]bool{}
		for attribute := range strings.FieldsSeq(rest) {
			name, value, _ := strings.Cut(strings.TrimLeft(attribute, "-!"), "=")
			if label, ok := strings.CutPrefix(name, "linguist-"); ok {
				settings[model.Label(label)] = attribute[0] == 'l' && value != "false"
			}
		}
		// Braces are ordinary characters to git, and "dir/**" does not match "dir".
		pattern = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(pattern)
		if strings.HasSuffix(pattern, "/**") {
			pattern += "/*"
		}
		rules = append(rules, rule{pattern, settings})
	}
	return rules
}

func (r rule) matches(relative string) bool {
	if !strings.Contains(r.pattern, "/") {
		relative = path.Base(relative)
	}
	matched, _ := doublestar.Match(strings.TrimPrefix(r.pattern, "/"), relative)
	return matched
}
