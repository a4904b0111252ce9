package kit

import "strings"

// TypeEnd is the end of the type after an offset in a line of documentation, with
// any "$name" that follows. The line has no trailing space. A type that goes on below is not closed.
func (r *Reading) TypeEnd(offset int) (end int, closed bool) {
	depth := 0
	for end = r.Skip(offset, " \t"); end < len(r.Source); end++ {
		switch r.Source[end] {
		case '<', '(', '{', '[':
			depth++
		case '>', ')', '}', ']':
			depth--
		case ' ', '\t':
			next := r.Skip(end, " \t")
			// array<int, string>, int | null, callable(): void, int ...$rest
			goesOn := depth > 0 || IsOneOf(r.Source[end-1], "|&:,") || IsOneOf(r.Source[next], "|&:$.")
			if !goesOn {
				return end, true
			}
			end = next - 1
		}
	}
	return end, depth <= 0 && !strings.HasSuffix(r.Source, "|")
}
