package syntax

import (
	"context"
	"slices"
	"strings"
)

// At each comment, some scanners look past all the comments that follow, which is
// quadratic. So the parser sees a long run of line comments as one line, and the tree
// gets its comments back afterwards.

// minJoinedComments leaves ordinary comments alone.
const minJoinedComments = 32

// A commentRun has the extent of each of its lines, without the indentation and the ending.
type commentRun []Extent

func (run commentRun) start() int { return run[0].Start }
func (run commentRun) end() int   { return run[len(run)-1].End }

// findCommentRuns goes by the look of the lines, so it finds runs in strings too.
// A line that is indented less than the first may close a block, and starts another run.
func findCommentRuns(source string, markers []string) (runs []commentRun) {
	if len(markers) == 0 {
		return nil
	}
	var run commentRun
	var margin string
	finish := func() {
		if len(run) >= minJoinedComments {
			runs = append(runs, slices.Clone(run))
		}
		run = run[:0]
	}
	next := 0
	for line := range strings.Lines(source) {
		start := next
		next += len(line)
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		text := strings.TrimLeft(line, " \t")
		switch indent := line[:len(line)-len(text)]; {
		case text == "":
		case !looksLikeComment(text, markers):
			finish()
		default:
			if len(run) == 0 || !strings.HasPrefix(indent, margin) {
				finish()
				margin = indent
			}
			run = append(run, Extent{start + len(indent), start + len(line)})
		}
	}
	finish()
	return runs
}

func looksLikeComment(text string, markers []string) bool {
	isAttribute := strings.HasPrefix(text, "#[") // PHP's #[Pure]
	return !isAttribute && slices.ContainsFunc(markers, func(marker string) bool { return strings.HasPrefix(text, marker) })
}

// joinComments puts spaces between the lines of each run, and keeps every offset.
func joinComments(source string, runs []commentRun) string {
	joined := []byte(source)
	for _, run := range runs {
		for i, line := range run[1:] {
			for at := run[i].End; at < line.Start; at++ {
				joined[at] = ' '
			}
		}
	}
	return string(joined)
}

// parseJoiningComments gives the tree that parseWithTreeSitter would.
func (r *rawTree) parseJoiningComments(ctx context.Context, source string, markers []string, opts Options) error {
	runs := findCommentRuns(source, markers)
	// A run that proves to be no comment may have misled the parser, so it tries once more without.
	for try := 0; try < 2 && len(runs) > 0; try++ {
		if err := r.parseWithTreeSitter(ctx, joinComments(source, runs), opts); err != nil {
			return err
		}
		tried := len(runs)
		runs = slices.DeleteFunc(runs, func(run commentRun) bool { return !r.isOneComment(run) })
		if len(runs) == tried {
			r.splitComments(runs)
			return nil
		}
	}
	return r.parseWithTreeSitter(ctx, source, opts)
}

func (r *rawTree) isOneComment(run commentRun) bool {
	after, _ := slices.BinarySearchFunc(r.nodes, run.start()+1, func(n rawNode, at int) int { return int(n.start) - at })
	n := Raw{r, int32(max(after-1, 0))} // The last node to start there is a leaf.
	isWholeRun := n.Start() == run.start() && n.End() >= run.end() && strings.TrimSpace(r.source[run.end():n.End()]) == ""
	for above := n.Parent(); above.Exists(); above = above.Parent() {
		if above.symbol().op != OpKeep {
			return false // PHP's grammar finds comments in a heredoc.
		}
	}
	return isWholeRun && n.symbol().comment && n.node().next == n.index+1
}

// splitComments replaces the node of each run with one for each of its lines.
func (r *rawTree) splitComments(runs []commentRun) {
	sketch := Sketch{nodes: make([]rawNode, 0, len(r.nodes)), open: -1, previous: -1, budget: &r.budget}
	var copyNode func(index int32)
	copyNode = func(index int32) {
		node := &r.nodes[index]
		start := int(node.start)
		if len(runs) > 0 && start == runs[0].start() && r.grammar.symbols[node.symbol].comment {
			run := runs[0]
			for _, line := range run[:len(run)-1] {
				sketch.Leaf(int(node.symbol), line.Start, line.End)
			}
			start, runs = run[len(run)-1].Start, runs[1:]
		}
		sketch.openLike(node, start)
		for child := index + 1; child < node.next; child = r.nodes[child].next {
			copyNode(child)
		}
		sketch.Close(int(node.end))
	}
	copyNode(0)
	r.nodes = sketch.nodes
}
