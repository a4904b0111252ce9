//go:build !siftdiff_no_markdown && (!siftdiff_only || siftdiff_markdown)

package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
)

// findSeams marks the blocks that read the same whatever stands above them. The lines between
// two with the same list can be left out. It parses no inline text, which is most of the cost.
func findSeams(source string, mark func(offset, list int)) {
	d, err := parse(blockParser(), source, nil)
	if err != nil {
		return
	}
	regions := d.foreignRegions()
	markOutsideRegions := func(node, list ast.Node) {
		start := startOf(node)
		for len(regions) > 0 && regions[0].End <= start {
			regions = regions[1:]
		}
		if isInRegion := len(regions) > 0 && regions[0].Start < start; !isInRegion && d.ByteAt(start-1) == '\n' {
			mark(start, startOf(list)+1)
		}
	}
	var headings []*ast.Heading // They stay above a change, to name its place.
	for block := range d.root.Children() {
		heading, isHeading := block.(*ast.Heading)
		for isHeading && len(headings) > 0 && endsSection(heading, headings[len(headings)-1].Level) {
			headings = headings[:len(headings)-1]
		}
		section := d.root
		if len(headings) > 0 {
			section = headings[len(headings)-1]
		}
		switch _, isList := block.(*ast.List); {
		case isList:
			// The first item gives the list its number, and a list could join one above it.
			for item := block.FirstChild().NextSibling(); item != nil; item = item.NextSibling() {
				markOutsideRegions(item, block)
			}
		case block.PreviousSibling() != nil && strings.HasSuffix(source[:startOf(block)], "\n\n"):
			markOutsideRegions(block, section)
		}
		if isHeading {
			headings = append(headings, heading)
		}
	}
}
