package hcl

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func hclRules() *syntax.Language {
	separatesPair := syntax.When(func(n syntax.Raw) bool { return n.Parent().Is("object_elem") }, syntax.Drop)
	return &syntax.Language{
		Comments: []string{"comment"},
		Atoms:    []string{"string_lit", "quoted_template", "heredoc_template"},
		Nodes: map[string]syntax.Rule{
			"expression":       hclExpression,
			"string_lit":       hclLabel,
			"heredoc_template": hclHeredoc,
		},
		Tokens: map[string]syntax.Rule{
			",": syntax.When(hclCommaIsOptional, syntax.Drop),
			"=": separatesPair,
			":": separatesPair,
		},
		Styles:     []string{"trailing commas", "commas and colons in objects", "parentheses", "quotes around labels"},
		Gap:        hclGap,
		Inert:      syntax.Spaces,
		CRLF:       syntax.CRLFIsSpace,
		IgnoresBOM: true,
		// A heredoc needs one after its closing marker.
		KeepsFinalNewline: true,
		Directives:        syntax.Directives{Words: []string{"tflint-ignore", "tfsec:", "trivy:", "checkov:", "kics-scan ", "x-release-please"}},
		Containers:        []string{"body"},
		Openers:           []string{"<<"},
		Unsafe:            hclUnsafe,
		Check:             hclLayoutErrors,
		Symbols: map[string]syntax.SymbolRule{
			"block": hclBlock,
			"attribute": func(n syntax.Raw) syntax.Declaration {
				return syntax.Declaration{Kind: "field", Name: n.First(), Body: n.Last()}
			},
		},
	}
}

func hclUnsafe(_, source string) (offset int, reason string) {
	if kit.HoldsAny(source, "{% ", "{%-", "<%=") {
		return 0, kit.TemplatedText
	}
	return 0, ""
}

// Terraform reads some names and calls without evaluating them, and there
// parentheses are an error, so only those around an operation are dropped.
func hclExpression(n syntax.Raw) syntax.Action {
	if !n.First().Is("(") || !n.Last().Is(")") || n.Field() == "key" {
		return syntax.Keep
	}
	inner, parent := n.Only().Only(), n.Parent()
	isWhole := parent.Is("attribute", "object_elem", "tuple", "function_arguments")
	if inner.Is("operation") && (isWhole || parent.Is("conditional", "for_cond")) || inner.Is("conditional") && isWhole {
		return syntax.Ungroup
	}
	return syntax.Keep
}

func hclCommaIsOptional(n syntax.Raw) bool {
	list := n.Parent()
	return list.Is("object") && n.Prev().Is("object_elem") ||
		list.Is("tuple", "function_arguments") && n.Prev().Is("expression") && n.Next().Is("tuple_end", "")
}

func hclLabel(n syntax.Raw) syntax.Action {
	if name := strings.Trim(n.Text(), `"`); n.Parent().Is("block") && name != "" && !strings.ContainsAny(name, `\$%`) {
		return syntax.Action{Op: syntax.OpRespell, Text: name, As: "identifier"}
	}
	return syntax.Keep
}

// hclHeredoc removes the margin of a "<<-" heredoc. HCL 1, which a file named
// .hcl may be, measures the margin at the closing marker.
func hclHeredoc(n syntax.Raw) syntax.Action {
	text := n.Text()
	if !strings.HasPrefix(text, "<<-") || kit.HoldsAny(text[2:], "~", "<<", "\t") {
		return syntax.Keep
	}
	lines := strings.Split(text, "\n")
	body := lines[1:]
	if last := len(body) - 1; last >= 0 && !strings.HasSuffix(strings.ToLower(n.Path()), ".hcl") {
		body[last] = strings.TrimLeft(body[last], " ")
		body = body[:last]
	}
	margin := len(text)
	for _, line := range body {
		if strings.TrimSpace(line) != "" {
			margin = min(margin, len(line)-len(strings.TrimLeft(line, " ")))
		}
	}
	for i, line := range body {
		if strings.TrimSpace(line) != "" {
			body[i] = line[margin:]
		}
	}
	return syntax.Action{Op: syntax.OpReflow, Text: strings.Join(lines, "\n")}
}

func hclGap(gap syntax.Gap) string {
	if kit.Fused(gap) || gap.Prev.Is("heredoc_template") && !strings.HasPrefix(strings.TrimLeft(gap.Text, " \t\r"), "\n") {
		return syntax.Broken
	}
	return ""
}

func hclBlock(n syntax.Raw) syntax.Declaration {
	start := n.ChildOfKind("block_start")
	found := syntax.Declaration{Kind: "block", Name: start.Prev(), Body: start}
	if found.Name.Is("string_lit") {
		found.Name = found.Name.ChildOfKind("template_literal")
	}
	var owners []string
	for label := n.First(); start.Exists() && label.Next().Exists() && label.Next() != start; label = label.Next() {
		owners = append(owners, strings.Trim(label.Text(), `"`))
	}
	found.Owner = strings.Join(owners, ".")
	return found
}

// hclLayoutErrors finds line breaks that are missing or out of place. The grammar ignores them all.
func hclLayoutErrors(root syntax.Raw) (offsets []int) {
	type bracket struct{ readsLines, oneLine bool }
	open := []bracket{{readsLines: true}}
	var previous, item syntax.Raw
	end, breaks := 0, false
	for n := range root.Descendants() {
		if n.Is("attribute", "block", "object_elem") && n.Start() >= end {
			item = n
		}
		if n.Start() < end || n.First().Exists() && !n.Is("string_lit", "quoted_template", "heredoc_template") {
			continue
		}
		breaks = breaks || strings.Contains(n.Source()[end:n.Start()], "\n")
		if end = n.End(); n.Is("comment") {
			continue
		}
		inner := &open[len(open)-1]
		startsItem, opensBlock := item.Exists() && item.Start() == n.Start(), previous.Parent().Is("block_start")
		if opensBlock {
			inner.oneLine = !breaks
		}
		var valid bool
		switch {
		case !inner.readsLines || !previous.Exists():
			valid = true
		case inner.oneLine:
			valid = !breaks && (!startsItem || opensBlock && item.Is("attribute"))
		case startsItem:
			valid = breaks || item.Is("object_elem") && previous.Is("{", ",")
		case n.Parent().Is("block_end"):
			valid = breaks
		default:
			valid = !breaks || n.Parent().Is("object_end")
		}
		if !valid {
			offsets = append(offsets, max(previous.End()-1, 0), n.Start())
		}
		if n.Is("(", "[", "{") {
			open = append(open, bracket{readsLines: n.Parent().Parent().Is("block", "object")})
		} else if n.Is(")", "]", "}") && len(open) > 1 {
			open = open[:len(open)-1]
		}
		previous, breaks = n, false
	}
	return offsets
}
