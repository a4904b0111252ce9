package scala

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A region is a pair of brackets, or lines that Scala 3 groups by their indentation.
type region struct {
	// indent is that of the region's first line, once known.
	indent string
	known  bool
	// For indented lines, first is the first token and end is where the tree ends them.
	first syntax.Raw
	end   int
	// onlyCases marks cases that stand at the level of their "match".
	onlyCases bool
}

// A regionCheck keeps the regions that are open, with the file itself first, and the offsets at which the tree disagrees.
type regionCheck struct {
	open    []region
	misread []int
}

// misreadRegions follows Scala 3's rules for indentation, which the grammar
// only approximates, and returns the places where the tree groups lines in another way.
func misreadRegions(root syntax.Raw, language *syntax.Language) []int {
	c := regionCheck{open: []region{{}}}
	var prev syntax.Raw
	for token := range kit.TokensOf(root, language) {
		if token.Is(language.Comments...) {
			continue
		}
		startsLine := !prev.Exists() || strings.Contains(root.Source()[prev.End():max(prev.End(), token.Start())], "\n")
		indent := ""
		if startsLine {
			line := token.LinePrefix()
			indent = line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		}
		c.closeBefore(token, startsLine, indent)
		switch {
		case token.Is(")", "]", "}"):
			c.open = c.open[:max(len(c.open)-1, 1)]
		case startsLine:
			c.startLine(prev, token, indent)
		}
		if token.Is("(", "[", "{") {
			c.open = append(c.open, region{indent: c.top().indent})
		}
		prev = token
	}
	return c.misread
}

func (c *regionCheck) top() *region { return &c.open[len(c.open)-1] }

// closeBefore ends the indented regions that the rules or the tree end before a token.
func (c *regionCheck) closeBefore(token syntax.Raw, startsLine bool, indent string) {
	for inner := c.top(); inner.first.Exists(); inner = c.top() {
		isOutdented := startsLine && inner.excludesLine(token, indent)
		endsByRules := isOutdented || token.Is(")", "]", "}")
		endsInTree := token.Start() >= inner.end
		if !endsByRules && !endsInTree {
			return
		}
		// These may end a region in the middle of a line, as "else" does in "a else b".
		mayEnd := endsByRules || token.Is(",", "else", "catch", "finally", "then", "do", "yield", "case")
		if !endsInTree || !mayEnd {
			c.misread = append(c.misread, inner.first.Start(), token.Start())
		}
		c.open = c.open[:len(c.open)-1]
	}
}

// excludesLine reports whether the line that starts with the token lies outside the region.
func (r *region) excludesLine(token syntax.Raw, indent string) bool {
	endsCases := r.onlyCases && indent == r.indent && !token.Is("case")
	return endsCases || len(indent) < len(r.indent)
}

// startLine opens a region if the token that starts a line does.
func (c *regionCheck) startLine(prev, token syntax.Raw, indent string) {
	outer := c.top()
	if !outer.known && (len(c.open) == 1 || prev.Is("(", "[", "{") || endsBlockHead(prev)) {
		outer.indent, outer.known = indent, true
	}
	if !strings.HasPrefix(indent, outer.indent) && !strings.HasPrefix(outer.indent, indent) {
		c.misread = append(c.misread, token.Start()) // Tabs and spaces cannot be compared.
	}
	if !opensRegion(prev) {
		return
	}
	body := token
	for body.Parent().Exists() && body.Parent().Start() >= prev.End() {
		body = body.Parent()
	}
	// The lines of these have no node of their own, so the region ends with their parent.
	isRun := body.Parent().Is("case_clause", "template_body", "enum_body", "with_template_body", "block", "extension_definition")
	onlyCases := indent == outer.indent && prev.Is("match", "catch") && token.Is("case")
	switch {
	case len(indent) > len(outer.indent) || onlyCases:
		if isRun {
			body = body.Parent()
		}
		c.open = append(c.open, region{indent: indent, known: true, first: token, end: kit.LastToken(body).End(), onlyCases: onlyCases})
	case body.Is("indented_block", "indented_cases") && body.First().Next().Exists() && !prev.Is("=>"), // several lines
		prev.Is(":", "with") && isRun: // the members of "class A:"
		// The tree groups them although they are not indented.
		c.misread = append(c.misread, token.Start())
	}
}

// endsBlockHead reports whether a line ends in the parameters of a block, as in "{ x =>".
func endsBlockHead(prev syntax.Raw) bool {
	return prev.Is("=>") && (prev.Parent().Is("self_type") || prev.Parent().Prev().Is("{") || prev.Parent().Is("block"))
}

// opensRegion reports whether indented lines after the token would be a region.
func opensRegion(prev syntax.Raw) bool {
	parent := prev.Parent()
	switch prev.Kind() {
	case "=", "=>", "?=>", "<-", "catch", "do", "else", "finally", "for", "if", "match", "return", "then", "throw", "try", "while", "yield":
		return true
	case ":", "with":
		return parent.Is("template_body", "enum_body", "call_expression", "colon_argument", "infix_expression", "ascription_expression", "given_definition", "with_template_body")
	case ")", "}":
		// The bracket must end the head: if (a), for (a <- b), or extension (a: A)
		endsCondition := parent.Field() == "condition" && !parent.Next().Is("then", "do") && !parent.Parent().Is("do_while_expression", "guard")
		endsEnumerators := parent.Is("for_expression") && !prev.Next().Is("yield", "do")
		endsExtensionHead := parent.Parent().Is("extension_definition") && !parent.Next().Is("parameters")
		return endsCondition || endsEnumerators || endsExtensionHead
	}
	return false
}
