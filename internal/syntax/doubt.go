package syntax

import (
	"slices"
	"strings"
)

// CouldNotParse is the cause to give for text that a parser rejects. The text may well be valid, and newer than the parser.
const CouldNotParse = "could not parse the text"

// firstUnsafe finds the first text after which the grammar cannot be trusted.
func (l *Language) firstUnsafe(path, source string) (offset int, cause string) {
	offset = len(source)
	consider := func(at int, reason string) {
		if at >= 0 && at < offset && reason != "" {
			offset, cause = at, reason
		}
	}
	if l.Unsafe != nil {
		consider(l.Unsafe(path, source))
	}
	consider(strings.IndexByte(source, 0), "NUL byte")
	for at := 0; ; at++ {
		skip := strings.IndexByte(source[at:], '\r')
		if skip < 0 {
			return offset, cause
		}
		at += skip
		isSpace := l.CRLF == CRLFIsSpace && strings.HasPrefix(source[at:], "\r\n")
		if !isSpace {
			consider(at, "carriage return that the language may read")
			return offset, cause
		}
	}
}

// IsSafe reports whether the grammar can be trusted with all of a source.
func (l *Language) IsSafe(path, source string) bool {
	_, cause := l.firstUnsafe(path, source)
	return cause == ""
}

func (t *Tree) doubt(start, end int, cause string, causeAt int) {
	doubt := Doubt{FirstLine: t.LineOf(start), LastLine: t.LineOf(max(start, end-1)), Cause: cause, CauseLine: t.LineOf(causeAt)}
	if end == len(t.Source) {
		doubt.LastLine = t.Lines()
	}
	last := len(t.Doubts) - 1
	liesInLast := last >= 0 && doubt.FirstLine >= t.Doubts[last].FirstLine && doubt.LastLine <= t.Doubts[last].LastLine
	if !liesInLast {
		t.Doubts = append(t.Doubts, doubt)
	}
}

// doubtErrors withdraws trust from each declaration that holds a syntax error.
func (b *builder) doubtErrors(root Raw) {
	if root.node().hasError {
		b.doubtErrorsIn(root)
	}
	if b.Language.Check != nil {
		b.errors = append(b.errors, b.Language.Check(root)...)
	}
	slices.Sort(b.errors)
	for _, offset := range slices.Compact(b.errors) {
		offset = max(min(offset, len(b.Source)-1), 0)
		if n := b.nodeAt(offset); n.index == 0 || n.symbol().container {
			b.doubtWithFunction(offset, offset+1, offset)
		} else {
			b.doubtDeclaration(n, offset)
		}
	}
}

// nodeAt is the innermost node that holds an offset.
func (b *builder) nodeAt(offset int) Raw {
	after, _ := slices.BinarySearchFunc(b.raw.nodes, offset+1, func(n rawNode, at int) int { return int(n.start) - at })
	n := Raw{b.raw, int32(max(after-1, 0))}
	for n.index > 0 && n.End() <= offset {
		n = n.Parent()
	}
	return n
}

func (b *builder) doubtErrorsIn(n Raw) {
	isError := n.node().symbol == b.raw.grammar.errorSymbol()
	explained := false
	for index := n.index + 1; index < n.node().next; index = b.raw.nodes[index].next {
		if child := n.at(index); child.node().hasError || child.node().symbol == b.raw.grammar.errorSymbol() {
			b.doubtErrorsIn(child)
			explained = true
		}
	}
	switch {
	case isError:
		b.doubtErrorNode(n)
	case n.node().missing && b.holdsOpener(n.Kind()):
		b.doubt(declarationOf(n).Start(), len(b.Source), CouldNotParse, n.Start())
	case !explained:
		// A token is missing, which may be one that the tree does not show.
		b.doubtDeclaration(n, n.End())
	}
}

// doubtErrorNode judges the text that the parser could not fit into any rule.
func (b *builder) doubtErrorNode(n Raw) {
	trustsChildren := n.symbol().container && (n.index == 0 || declarationOf(n) == n)
	if !trustsChildren {
		b.doubtDeclaration(n, n.Start())
	}
	at := n.Start()
	loose := func(end int) {
		start, end := trimmed(b.Source, at, max(at, end))
		switch {
		case start == end:
		case b.holdsOpener(b.Source[start:end]):
			b.doubt(start, len(b.Source), CouldNotParse, start)
		case trustsChildren:
			b.doubt(start, end, CouldNotParse, start)
		}
	}
	for index := n.index + 1; index < n.node().next; index = b.raw.nodes[index].next {
		child := n.at(index)
		s := child.symbol()
		if s.op == OpKeep && child.node().next == index+1 {
			continue
		}
		loose(child.Start())
		at = child.End()
		standsAlone := s.comment || s.container || s.declare != nil
		if trustsChildren && !standsAlone && !child.StartsLine() { // It may be the tail of what broke.
			b.doubt(child.Start(), child.End(), CouldNotParse, child.Start())
		}
	}
	loose(n.End())
}

// holdsOpener reports whether a text may start a string or a comment, which could run on to any later line.
func (b *builder) holdsOpener(text string) bool {
	return strings.ContainsAny(text, "\"'`") || strings.Contains(text, "/*") ||
		slices.ContainsFunc(b.Language.Openers, func(opener string) bool { return strings.Contains(text, opener) })
}

func (b *builder) doubtDeclaration(n Raw, causeAt int) {
	declaration := declarationOf(n)
	start, end := declaration.Start(), declaration.End()
	if declaration.index == 0 {
		start, end = 0, len(b.Source)
	}
	b.doubtWithFunction(start, end, max(min(causeAt, end-1), 0))
}

// doubtWithFunction takes in the function around an error, even where its body is a container.
func (b *builder) doubtWithFunction(start, end, causeAt int) {
	if at := b.SymbolAt(causeAt); at >= 0 && b.Symbols[at].Callable() {
		start, end = min(start, b.Symbols[at].Start), max(end, b.Symbols[at].End)
	}
	b.doubt(start, end, CouldNotParse, causeAt)
}

// declarationOf is the nearest child of a container at or above n.
func declarationOf(n Raw) Raw {
	for n.node().parent > 0 && !n.Parent().symbol().container {
		n = n.Parent()
	}
	return n
}
