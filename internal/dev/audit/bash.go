package audit

import (
	"context"
	"encoding/json"
	"fmt"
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
			return shell{tools}, nil
		},
		markers: []string{"#"},
		quotes:  `"'`,
		extras:  []string{"$", "&", "\\", "2", "=", " \\\n", "\\\n", "`"},
	})
}

// shell asks bash whether a script is valid, and shfmt for its tree. Neither runs it.
type shell struct{ tools Tools }

func (s shell) read(ctx context.Context, _, text string) (program, error) {
	if _, valid, err := s.tools.filter(ctx, text, "bash", "-n", "-O", "extglob"); !valid {
		return program{}, err
	}
	printed, valid, err := s.tools.filter(ctx, text, "shfmt", "-ln=bash", "--to-json")
	if !valid {
		return program{}, err
	}
	var tree shellNode
	if err := json.Unmarshal([]byte(printed), &tree); err != nil {
		return program{}, err
	}
	simplifyShell(tree)
	return program{true, fmt.Sprintf("%#v", tree)}, nil
}

type shellNode = map[string]any

// shellStripsTabs is shfmt's number for "<<-".
const shellStripsTabs = 62.0

// simplifyShell removes positions, comments and the spellings that the shell ignores.
func simplifyShell(node shellNode) {
	delete(node, "Comments")
	for key, value := range node {
		if child, isNode := value.(shellNode); isNode && child["Offset"] == nil {
			simplifyShell(child)
		} else if isNode || strings.HasSuffix(key, "Last") {
			delete(node, key)
		}
		for _, child := range shellNodes(value) {
			simplifyShell(child)
		}
	}
	if parts := shellNodes(node["Parts"]); node["Type"] == "DblQuoted" && len(parts) <= 1 {
		if len(parts) == 0 {
			node["Type"] = "SglQuoted"
		} else if value, _ := parts[0]["Value"].(string); parts[0]["Type"] == "Lit" && !strings.Contains(value, `\`) {
			node["Type"], node["Value"] = "SglQuoted", value
			delete(node, "Parts")
		}
	}
	if body, _ := node["Hdoc"].(shellNode); node["Op"] == shellStripsTabs {
		node["Hdoc"] = withoutLeadingTabs(shellNodes(body["Parts"]))
	}
}

func shellNodes(value any) (nodes []shellNode) {
	list, _ := value.([]any)
	for _, item := range list {
		if node, isNode := item.(shellNode); isNode {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func withoutLeadingTabs(parts []shellNode) string {
	var text, stripped strings.Builder
	for _, part := range parts {
		if value, _ := part["Value"].(string); part["Type"] == "Lit" {
			text.WriteString(value)
		} else {
			fmt.Fprintf(&text, "%#v", part)
		}
	}
	for line := range strings.Lines(text.String()) {
		stripped.WriteString(strings.TrimLeft(line, "\t"))
	}
	return stripped.String()
}

func (s shell) format(ctx context.Context, _, text string, width int) (string, error) {
	// shfmt has no width, so that picks the indentation.
	formatted, _, err := s.tools.filter(ctx, text, "shfmt", "-ln=bash", "-i="+strconv.Itoa(2+width%7), "-ci", "-bn")
	return formatted, err
}

func (shell) close() error { return nil }
