package rust

import "github.com/siftdiff/siftdiff/internal/lang/kit"

// attribute matches one on a single line, with no comment and with quotes that pair up.
const attribute = `#\[(?:[^\]\n"'/]|"[^\]\n"\\]*")*\]`

// rejected is valid code that the grammar does not know. What the parser does not see is compared as written.
var rejected = []kit.Patch{
	{Pattern: `\b(async) (?:move )?\|`, Fill: ' '},
	{Pattern: `\b(unsafe) extern (?:"\w+" )?\{`, Fill: ' '},
	{Pattern: `\b(safe) (?:fn|static) `, Fill: ' '},
	{Pattern: `\b(unsafe) static `, Fill: ' '},
	{Pattern: `&(raw (?:const|mut)) `, Fill: ' '},
	{Pattern: `#\[(unsafe)\(`, Fill: 'x'},                        // #[unsafe(no_mangle)]
	{Pattern: `( \+ use<[\w', ]*>)`, Fill: ' '},                  // impl A + use<'a>
	{Pattern: `[<,]\s*const \w+: \w+ (= \w+)\s*[,>]`, Fill: ' '}, // <const N: usize = 1>
	{Pattern: `\b(for<[\w', ]*>) (?:move )?\|`, Fill: ' '},       // for<'a> |b: &'a B| b
	// All attributes of a parameter but the last.
	{Pattern: `\bfn \w+(?:<[^(\n]*>)?\((?:[^{;]*?,)??\s*((?:` + attribute + `\s*)*` + attribute + `)\s*#\[`, Fill: ' '},
}
