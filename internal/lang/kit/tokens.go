package kit

import (
	"iter"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// TokenAfter is the first leaf after n.
func TokenAfter(n syntax.Raw) syntax.Raw {
	for n.Exists() && !n.Next().Exists() {
		n = n.Parent()
	}
	n = n.Next()
	for n.First().Exists() {
		n = n.First()
	}
	return n
}

// tokenBefore is the last leaf before n.
func tokenBefore(n syntax.Raw) syntax.Raw {
	for n.Exists() && !n.Prev().Exists() {
		n = n.Parent()
	}
	return LastToken(n.Prev())
}

// LastToken is the last leaf of n.
func LastToken(n syntax.Raw) syntax.Raw {
	for last := n.Last(); last.Exists(); last = n.Last() {
		n = last
	}
	return n
}

// TokensOf yields the leaves, atoms and comments below a node.
func TokensOf(root syntax.Raw, language *syntax.Language) iter.Seq[syntax.Raw] {
	return func(yield func(syntax.Raw) bool) {
		lastEnd := 0
		for n := range root.Descendants() {
			if n.End() <= lastEnd || n.Start() == n.End() {
				continue // It lies in the last token, or is empty.
			}
			isToken := !hasChildren(n) || n.Is(language.Atoms...) || n.Is(language.Comments...)
			if !isToken {
				continue
			}
			lastEnd = n.End()
			if !yield(n) {
				return
			}
		}
	}
}

// hasChildren counts comments too, which [syntax.Raw.First] skips.
func hasChildren(n syntax.Raw) bool {
	for range n.Descendants() {
		return true
	}
	return false
}
