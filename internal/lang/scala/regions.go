package scala

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A scalaRegion is a pair of brackets, or lines that Scala 3 groups by their indentation.
type scalaRegion struct {
	// indent is that of the region's first line, once known.
	indent string
	known  bool
	// For indented lines, first is the first token and end is where the tree ends them.
	first syntax.Raw
	end   int
	// onlyCases marks cases that stand at the level of their "match".
	onlyCases bool
}

type scalaRegions struct {
	open    []scalaRegion
	misread []int
}

// scalaMisreadRegions follows Scala 3's rules for indentation, which the grammar
// only approximates, and returns the places where the tree groups lines in another way.
func scalaMisreadRegions(root syntax.Raw, language *syntax.Language) []int {
	r := scalaRegions{open: []scalaRegion{{}}}
	var prev syntax.Raw
	for token := range kit.TokensOf(root, language) {
		if token.Is(language.Comments...) {
			continue
		}
		breaks := !prev.Exists() || strings.Contains(root.Source()[prev.End():max(prev.End(), token.Start())], "\n")
		indent := ""
		if breaks {
			line := token.LinePrefix()
			indent = line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		}
		r.closeBefore(token, breaks, indent)
		switch {
		case token.Is(")", "]", "}"):
			r.open = r.open[:max(len(r.open)-1, 1)]
		case breaks:
			r.startLine(prev, token, indent)
		}
		if token.Is("(", "[", "{") {
			r.open = append(r.open, scalaRegion{indent: r.top().indent})
		}
		prev = token
	}
	return r.misread
}

func (r *scalaRegions) top() *scalaRegion { return &r.open[len(r.open)-1] }

func (r *scalaRegions) closeBefore(token syntax.Raw, breaks bool, indent string) {
	for region := r.top(); region.first.Exists(); region = r.top() {
		closes := token.Is(")", "]", "}") || breaks && (len(indent) < len(region.indent) || region.onlyCases && indent == region.indent && !token.Is("case"))
		ended := token.Start() >= region.end
		if !closes && !ended {
			return
		}
		if closes != ended && (closes || !token.Is(",", "else", "catch", "finally", "then", "do", "yield", "case")) {
			r.misread = append(r.misread, region.first.Start(), token.Start())
		}
		r.open = r.open[:len(r.open)-1]
	}
}

func (r *scalaRegions) startLine(prev, token syntax.Raw, indent string) {
	outer := r.top()
	if !outer.known && (len(r.open) == 1 || prev.Is("(", "[", "{") || scalaEndsBlockHead(prev)) {
		outer.indent, outer.known = indent, true
	}
	if !strings.HasPrefix(indent, outer.indent) && !strings.HasPrefix(outer.indent, indent) {
		r.misread = append(r.misread, token.Start()) // Tabs and spaces cannot be compared.
	}
	if !scalaOpensRegion(prev) {
		return
	}
	body := token
	for body.Parent().Exists() && body.Parent().Start() >= prev.End() {
		body = body.Parent()
	}
	isRun := body.Parent().Is("case_clause", "template_body", "enum_body", "with_template_body", "block", "extension_definition")
	onlyCases := indent == outer.indent && prev.Is("match", "catch") && token.Is("case")
	switch {
	case len(indent) > len(outer.indent) || onlyCases:
		if isRun {
			body = body.Parent()
		}
		r.open = append(r.open, scalaRegion{indent: indent, known: true, first: token, end: kit.LastToken(body).End(), onlyCases: onlyCases})
	case body.Is("indented_block", "indented_cases") && body.First().Next().Exists() && !prev.Is("=>"), prev.Is(":", "with") && isRun:
		r.misread = append(r.misread, token.Start())
	}
}

// scalaEndsBlockHead reports whether a line ends in the parameters of a block, as in "{ x =>".
func scalaEndsBlockHead(prev syntax.Raw) bool {
	return prev.Is("=>") && (prev.Parent().Is("self_type") || prev.Parent().Prev().Is("{") || prev.Parent().Is("block"))
}

func scalaOpensRegion(prev syntax.Raw) bool {
	switch parent := prev.Parent(); prev.Kind() {
	case "=", "=>", "?=>", "<-", "catch", "do", "else", "finally", "for", "if", "match", "return", "then", "throw", "try", "while", "yield":
		return true
	case ":", "with":
		return parent.Is("template_body", "enum_body", "call_expression", "colon_argument", "infix_expression", "ascription_expression", "given_definition", "with_template_body")
	case ")", "}":
		return parent.Field() == "condition" && !parent.Next().Is("then", "do") && !parent.Parent().Is("do_while_expression", "guard") ||
			parent.Is("for_expression") && !prev.Next().Is("yield", "do") || parent.Parent().Is("extension_definition") && !parent.Next().Is("parameters")
	}
	return false
}
