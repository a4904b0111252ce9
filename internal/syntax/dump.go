package syntax

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// Dump shows the parser's tree of a text and then its normal form, for people who write rules.
func (l *Language) Dump(ctx context.Context, text Text, opts Options) (string, error) {
	var out strings.Builder
	var raw rawTree
	if at, cause := l.firstUnsafe(opts.Path, text.Source); at == 0 && cause != "" {
		return "", errors.New(cause)
	}
	if err := l.parseRaw(ctx, &raw, text, opts); err != nil {
		return "", err
	}
	depths := make([]int, len(raw.nodes))
	for n := range (Raw{&raw, 0}).Descendants() {
		depths[n.index] = depths[n.node().parent] + 1
		out.WriteString(strings.Repeat("  ", depths[n.index]-1))
		if n.Field() != "" {
			out.WriteString(n.Field() + ": ")
		}
		if n.node().missing {
			out.WriteString("MISSING ")
		}
		if n.Named() || n.Kind() != n.Text() {
			out.WriteString(n.Kind() + " ")
		}
		if n.node().next == n.index+1 {
			fmt.Fprintf(&out, "%q", n.Text())
		}
		out.WriteByte('\n')
	}
	tree, err := l.Parse(ctx, text, opts)
	if err != nil {
		return out.String(), err
	}
	defer tree.Release()
	out.WriteString("\nnormal form: ")
	for i, node := range tree.Nodes[:len(tree.Nodes)-1] {
		if node.Flags&IsAtom == 0 {
			fmt.Fprintf(&out, "(%s ", tree.KindName(int32(i)))
			continue
		}
		fmt.Fprintf(&out, "%q%s ", tree.Atoms[node.First].Text, strings.Repeat(")", max(0, int(node.Depth)-int(tree.Nodes[i+1].Depth))))
	}
	fmt.Fprintf(&out, "\ndoubts: %+v\nsymbols: %+v\n", tree.Doubts, tree.Symbols)
	return out.String(), nil
}
