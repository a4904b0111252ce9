package hcl

import (
	"path"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	separatesPair := syntax.When(func(n syntax.Raw) bool { return n.Parent().Is("object_elem") && !mayBeHCL1(n) }, syntax.Drop)
	return &syntax.Language{
		Outline:  newDialect(),
		Comments: []string{"comment"},
		Atoms:    []string{"string_lit", "quoted_template", "heredoc_template"},
		Nodes: map[string]syntax.Rule{
			"expression":       ungroupOperation,
			"string_lit":       spellLabel,
			"heredoc_template": reflowHeredoc,
			"quoted_template":  reflowHoles,
		},
		Tokens: map[string]syntax.Rule{
			",": syntax.When(commaIsOptional, syntax.Drop),
			"=": separatesPair,
			":": separatesPair,
		},
		Styles:     []string{"trailing commas", "commas and colons in objects", "parentheses", "quotes around labels"},
		Gap:        nameGap,
		Inert:      syntax.Spaces,
		CRLF:       syntax.CRLFIsSpace,
		IgnoresBOM: true,
		// A heredoc needs one after its closing marker.
		KeepsFinalNewline: true,
		Directives:        directives(),
		Containers:        []string{"body"},
		Openers:           []string{"<<"},
		Unsafe:            kit.TemplateIfHolds("{% ", "{%-", "<%="),
		Check:             layoutErrors,
		Symbols: map[string]syntax.SymbolRule{
			"block":     declareBlock,
			"attribute": kit.DeclaresField,
		},
	}
}

// Terraform reads some names and calls without evaluating them, and there
// parentheses are an error, so only those around an operation are dropped.
func ungroupOperation(n syntax.Raw) syntax.Action {
	if !n.First().Is("(") || !n.Last().Is(")") || n.Field() == "key" {
		return syntax.Keep
	}
	inner, parent := n.Only().Only(), n.Parent()
	isWhole := parent.Is("attribute", "object_elem", "tuple", "function_arguments") // a = (b + c)
	isInConditional := parent.Is("conditional", "for_cond")                         // (a > b) ? c : d
	if (isWhole && inner.Is("operation", "conditional")) || (isInConditional && inner.Is("operation")) {
		return syntax.Ungroup
	}
	return syntax.Keep
}

func commaIsOptional(n syntax.Raw) bool {
	list := n.Parent()
	if list.Is("object") { // A line break separates its pairs just as well.
		return n.Prev().Is("object_elem")
	}
	return list.Is("tuple", "function_arguments") && n.Prev().Is("expression") && n.Next().Is("tuple_end", "") // [a,]
}

// spellLabel makes `variable "a" {}` and `variable a {}` the same.
func spellLabel(n syntax.Raw) syntax.Action {
	name := strings.Trim(n.Text(), `"`)
	if n.Parent().Is("block") && name != "" && !strings.ContainsAny(name, `\$%`) {
		return syntax.Action{Op: syntax.OpRespell, Text: name, As: "identifier"}
	}
	return syntax.Keep
}

// reflowHeredoc removes the margin of a "<<-" heredoc. HCL 1 measures the margin at the closing marker.
func reflowHeredoc(n syntax.Raw) syntax.Action {
	text := n.Text()
	if !strings.HasPrefix(text, "<<-") || kit.HoldsAny(text[2:], "~", "<<", "\t") {
		return syntax.Keep
	}
	lines := strings.Split(text, "\n")
	body := lines[1:]
	if last := len(body) - 1; last >= 0 && !mayBeHCL1(n) {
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

func nameGap(gap syntax.Gap) string {
	// A heredoc's closing marker must end its line.
	crowdsMarker := gap.Prev.Is("heredoc_template") && !strings.HasPrefix(strings.TrimLeft(gap.Text, " \t\r"), "\n")
	if crowdsMarker || kit.Fused(gap) {
		return syntax.Broken
	}
	return kit.NameIf(gap.Text == "" && mayExtendNumber(gap.Prev.Text(), gap.Next.Text()), kit.GapTouching)
}

// mayExtendNumber finds two tokens that HCL reads as one number if they touch, as in the index a.0.1.
func mayExtendNumber(left, right string) bool {
	return left != "" && kit.IsDigit(left[len(left)-1]) && strings.HasPrefix(right, ".")
}

// mayBeHCL1 holds for any file but Terraform's. That version has no colons, and leaves what is in a string to the application.
func mayBeHCL1(n syntax.Raw) bool {
	return !kit.Lists(".tf .tfvars .tofu", strings.ToLower(path.Ext(n.Path())))
}

var legacyIndex = lazy.Pattern(`\.\s*\d`)

// reflowHoles gives one spacing to the expressions in "a${ b+c }".
func reflowHoles(template syntax.Raw) syntax.Action {
	isIntricate := kit.HoldsAny(template.Text(), "\n", "~", "$$", "%{", "/*", "#", "//") // strip markers, escapes, directives and comments
	if mayBeHCL1(template) || isIntricate || legacyIndex().MatchString(template.Text()) {
		return syntax.Keep
	}
	var spelling strings.Builder
	source, at := template.Source(), template.Start()
	for hole := range template.Children() {
		if !hole.Is("template_interpolation") {
			continue
		}
		spelling.WriteString(source[at:hole.First().End()])
		at = hole.First().End()
		for token := range hole.Descendants() {
			isToken := !token.First().Exists() || token.Is("string_lit", "quoted_template")
			if !isToken || token.Start() < at {
				continue
			}
			spelling.WriteString(" " + strings.Trim(source[at:token.End()], " \t"))
			at = token.End()
		}
	}
	return syntax.Action{Op: syntax.OpReflow, Text: spelling.String() + source[at:template.End()]}
}

// declareBlock names `resource "a" "b" {}` resource.a.b.
func declareBlock(n syntax.Raw) syntax.Declaration {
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

// layoutErrors finds line breaks that are missing or out of place. The grammar ignores them all.
func layoutErrors(root syntax.Raw) (offsets []int) {
	type bracket struct{ readsLines, oneLine bool }
	open := []bracket{{readsLines: true}}
	var previous, item syntax.Raw
	end, breaks := 0, false
	for n := range root.Descendants() {
		if n.Is("attribute", "block", "object_elem") && n.Start() >= end {
			item = n
		}
		if n.Start() < end {
			continue // It lies in a string.
		}
		isToken := !n.First().Exists() || n.Is("string_lit", "quoted_template", "heredoc_template")
		if !isToken {
			continue
		}
		breaks = breaks || strings.Contains(n.Source()[end:n.Start()], "\n")
		end = n.End()
		if n.Is("comment") {
			continue
		}
		inner := &open[len(open)-1]
		startsItem, opensBlock := item.Exists() && item.Start() == n.Start(), previous.Parent().Is("block_start")
		if opensBlock {
			inner.oneLine = !breaks
		}
		var valid bool
		switch {
		case !inner.readsLines || !previous.Exists(): // Between ( ) and [ ] a line may break anywhere.
			valid = true
		case inner.oneLine: // a { b = 1 } holds one attribute at most.
			isOnlyAttribute := opensBlock && item.Is("attribute")
			valid = !breaks && (!startsItem || isOnlyAttribute)
		case startsItem:
			followsSeparator := item.Is("object_elem") && previous.Is("{", ",") // { a = 1, b = 2 }
			valid = breaks || followsSeparator
		case n.Parent().Is("block_end"):
			valid = breaks
		default: // A line break would end the item too early.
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
