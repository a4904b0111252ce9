package swift

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// misread is valid code that the grammar reads in another way, without an error.
var misread = []kit.Patch{
	{Pattern: `(\*)\s*[^\s,)]`, Fill: '%'}, // It takes "*" for an emoji, and so "a*b" for a name.
}

// rejected is valid code that the grammar does not know.
var rejected = []kit.Patch{
	{Pattern: `(?:[(\[:=,]|\breturn) ?(\(\))[)\],\n]`, Fill: 'x'},        // .success(())
	{Pattern: `(?:\n|\{ | in )[ \t]*(\(\)) *[\n}]`, Fill: 'x'},           // () as a statement
	{Pattern: `\b(?:if|while|switch|for)\b[^\n{]*\b(await) `, Fill: ' '}, // It takes the body of "if await a() {}" for a closure.
	{Pattern: `\bdo (throws)\b`, Fill: ' '},
	{Pattern: `\b(isolated) deinit\b`, Fill: ' '},
	{Pattern: `(#)(?:expect|require|isolation|[A-Z])`, Fill: 'x'},            // #expect(a)
	{Pattern: `\b(?:nonisolated|throws)(\([\w.]+\))`, Fill: ' '},             // throws(E)
	{Pattern: `[:,&] (~)[A-Z]`, Fill: ' '},                                   // A: ~Copyable
	{Pattern: `[:>=] (sending|isolated|consume|unsafe) [\w(\[@]`, Fill: ' '}, // a: sending B
	{Pattern: `[^\s(,](,)[\s\x00]*\)`, Fill: ' '},                            // f(a,)
}

// passLiteral moves past the string or regular expression that starts here, if one does.
func passLiteral(s *kit.QuoteScan) {
	if s.ByteAt(s.At-1) == '#' {
		return // The whole run of hashes was judged at its first.
	}
	hashes := s.Source[s.At:s.Skip(s.At, "#")]
	quote := `"`
	rest := s.Source[s.At+len(hashes):]
	switch {
	case hashes != "" && strings.HasPrefix(rest, "/"): // #/a+/#
		s.PassString(kit.QuoteForm{Open: hashes + "/", Close: "/" + hashes, Escapes: []string{`\`}})
		return
	case !strings.HasPrefix(rest, quote):
		return
	case strings.HasPrefix(rest, `"""`) && hashes == "", strings.HasPrefix(rest, `"""`+"\n"): // but #"""# holds one quote
		quote = `"""`
	}
	s.PassString(kit.QuoteForm{Open: hashes + quote, Close: quote + hashes, Hole: `\` + hashes + "(", Escapes: []string{`\` + hashes}})
}
