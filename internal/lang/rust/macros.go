package rust

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A rustReading is how much of its input a macro can see.
type rustReading uint8

const (
	rustCode   rustReading = iota // expressions, as anywhere else
	rustTokens                    // each token, and whether punctuation touches
	rustText                      // also where there is space
)

func rustHoldsTokens(n syntax.Raw) bool {
	return n.Is("token_tree", "token_repetition", "token_tree_pattern", "token_repetition_pattern", "token_binding_pattern")
}

// rustReadingOf is the closest reading that any macro around the children of tree takes.
func rustReadingOf(tree syntax.Raw) (reading rustReading) {
	const maxDepth = 32
	for depth := 0; rustHoldsTokens(tree); tree, depth = tree.Parent(), depth+1 {
		switch name, holder := tree.Prev().Prev(), tree.Parent(); {
		case depth > maxDepth:
			return rustText
		case holder.Is("macro_rule"):
			reading = max(reading, rustTokens)
		case holder.Is("attribute"):
			if !kit.Lists("derive cfg allow warn deny forbid expect feature repr deprecated doc", holder.First().Text()) && !rustIsKnownCfgAttr(holder) {
				reading = max(reading, rustTokens)
			}
		case tree.Prev().Is("!") && name.Is("identifier", "scoped_identifier", "metavariable") && !rustIsKeyword(name.Text()):
			reading = max(reading, rustReadingBy(name))
		case holder.Is("macro_invocation"):
			reading = max(reading, rustTokens)
		}
	}
	return reading
}

func rustIsKnownCfgAttr(attribute syntax.Raw) bool {
	return attribute.First().Text() == "cfg_attr" && !rustAttributeMayReadDocs(attribute.First())
}

func rustIsKeyword(word string) bool {
	return kit.Lists("if else while match return break in let mut move as for yield box ref dyn impl const", word)
}

func rustReadingBy(path syntax.Raw) rustReading {
	name, crate := path.Text(), ""
	if path.Is("scoped_identifier") {
		name, crate = path.Child("name").Text(), strings.TrimPrefix(path.Child("path").Text(), "::")
	} else if path.Prev().Is("::") {
		crate = path.Prev().Prev().Text()
	}
	switch {
	case name == "stringify" || name == "dbg" || slices.Contains(path.Fact("rust macros that quote", rustQuotingMacros), name):
		return rustText
	case crate == "log" && kit.Lists("trace debug info warn error", name), crate == "anyhow" && kit.Lists("anyhow bail", name):
		return rustCode
	case crate != "" && !kit.Lists("std core alloc", crate), !rustIsWellKnown(name), slices.Contains(path.Fact("rust macros redefined", rustRedefinedMacros), name):
		return rustTokens
	}
	return rustCode
}

func rustIsWellKnown(macro string) bool {
	switch macro {
	case "vec", "format", "format_args", "print", "println", "eprint", "eprintln", "write", "writeln", "panic", "unreachable", "unimplemented", "todo",
		"assert", "assert_eq", "assert_ne", "debug_assert", "debug_assert_eq", "debug_assert_ne", "matches", "cfg":
		return true
	}
	return false
}

var rustPatterns = sync.OnceValue(func() (p struct{ definition, quoted, binding, use, word, requiresDocs *regexp.Regexp }) {
	p.definition = regexp.MustCompile(`macro(?:_rules\s*!\s*|\s+)(?:r#)?([\pL\pN_]+)`)
	p.quoted = regexp.MustCompile(`(?:stringify|dbg)\s*!\s*(?:\(\s*\$(\w+)\s*\))?`)
	p.binding = regexp.MustCompile(`\$(\w+)\s*:\s*(\w+)`)
	p.use = regexp.MustCompile(`use\s[\w\s:{},*#]+;`)
	p.word = regexp.MustCompile(`\w+`)
	p.requiresDocs = regexp.MustCompile(`(?:deny|forbid)\([^)]*missing_docs`)
	return p
})

func rustDefinedMacros(file string) (names []string) {
	for _, match := range rustPatterns().definition.FindAllStringSubmatch(file, -1) {
		names = append(names, match[1])
	}
	return names
}

// rustRedefinedMacros lists the well-known names that the file defines, or imports from another library.
func rustRedefinedMacros(file string) []string {
	names := rustDefinedMacros(file)
	for _, use := range rustPatterns().use.FindAllString(file, -1) {
		words := rustPatterns().word.FindAllString(use, -1)
		if len(words) > 1 && (!kit.Lists("std core alloc pretty_assertions", words[1]) || slices.Contains(words, "as")) {
			names = append(names, words...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !rustIsWellKnown(name) })
}

// rustQuotingMacros lists all of the file's macros, since one may call another, if
// any text is made from more than a single name or literal.
func rustQuotingMacros(file string) []string {
	if !strings.Contains(file, "stringify") && !strings.Contains(file, "dbg") {
		return nil
	}
	isLong := map[string]bool{"": true}
	for _, match := range rustPatterns().binding.FindAllStringSubmatch(file, -1) {
		isLong[match[1]] = isLong[match[1]] || !kit.Lists("ident lifetime", match[2])
	}
	for _, match := range rustPatterns().quoted.FindAllStringSubmatch(file, -1) {
		if isLong[match[1]] {
			return rustDefinedMacros(file)
		}
	}
	return nil
}

// rustFollowsValue reports whether brackets among tokens call or index what is before them.
func rustFollowsValue(tree syntax.Raw) bool {
	before := tree.Prev()
	return before.Is("identifier", "self", "token_tree", "?") && !rustIsKeyword(before.Text())
}

// rustTokensAreList reports whether a tree would be the same list without its last comma.
func rustTokensAreList(tree, comma syntax.Raw) bool {
	if rustReadingOf(tree) != rustCode {
		return false
	}
	var hasComma, hasOpening, hasEntry bool
	for token := range tree.Children() {
		if token.Is(";") || token.Is("..") && tree.First().Is("{") {
			return false
		}
		// The commas in "f::<A, B>" and "|a, b|" make no tuple.
		hasOpening = hasOpening || token.Is("<", "|")
		hasComma = hasComma || token.Is(",") && token != comma && !hasOpening
		hasEntry = hasEntry || token.Is("=>") || token.Is(":") && !hasOpening
	}
	isMacro := !tree.Parent().Is("token_tree") || tree.Prev().Is("!") && rustFollowsValue(tree.Prev())
	switch tree.First().Kind() {
	case "(":
		return isMacro || hasComma || rustFollowsValue(tree)
	case "[":
		return isMacro || !rustFollowsValue(tree)
	}
	return isMacro || hasComma || hasEntry
}

// rustTokensOnlyGroup finds parentheses around a whole argument, and braces around a closure's body, in a well-known macro.
func rustTokensOnlyGroup(tree syntax.Raw) bool {
	before := tree.Prev()
	if !tree.Parent().Is("token_tree") || !tree.Next().Is(",", ")", "]") || tree.First().Next() == tree.Last() {
		return false
	}
	isBody := tree.First().Is("{") && before.Is("|", "||") && rustEndsClosureParameters(before)
	isArgument := tree.First().Is("(") && before.Is(",", "(", "[") && tree.Parent().Parent().Is("macro_invocation") &&
		!strings.HasSuffix(tree.Parent().Parent().First().Text(), "cfg") && (before.Is(",", "[") && !strings.Contains(tree.Text(), `"`) || tree.Parent().Parent().First().Text() == "assert")
	if !isBody && !isArgument {
		return false
	}
	for token := range tree.Children() {
		if token.Is(",", ";", "let", "#", "|") || token.Text() == "=" || token.Is("token_tree") && token.First().Is("{") && token.Next() != tree.Last() {
			return false
		}
	}
	return rustReadingOf(tree) == rustCode
}

func rustEndsClosureParameters(bar syntax.Raw) bool {
	if bar.Is("|") {
		for bar = bar.Prev(); bar.Exists() && !bar.Is("|"); {
			bar = bar.Prev()
		}
	}
	return bar.Prev().Is("(", ",") || bar.Prev().Text() == "move"
}

func rustGap(gap syntax.Gap) string {
	if !gap.Prev.Exists() || !gap.Next.Exists() {
		return ""
	}
	if !rustHoldsTokens(gap.Next.Parent()) && !rustHoldsTokens(gap.Next) {
		if gap.Text != "" && gap.Prev.Is("'") || gap.Text == "" && rustFused(gap) {
			return syntax.Broken
		}
		return ""
	}
	tree, _ := gap.Branches()
	if !rustHoldsTokens(tree.Parent()) && !rustHoldsTokens(gap.Next) {
		return ""
	}
	reading := rustReadingOf(gap.Next.Parent())
	switch {
	case gap.Text != "":
		if gap.Prev.Is("'") || reading == rustText && !gap.Prev.Is("(", "[") && !gap.Next.Is(")", "]") {
			return "space"
		}
	case rustFused(gap), reading == rustTokens && rustIsPunctuation(gap.Prev) && rustIsPunctuation(gap.Next):
		return "joint"
	}
	return ""
}

func rustIsPunctuation(n syntax.Raw) bool {
	return !n.Named() && strings.IndexByte("=<>!~+-*/%^&|@.,;:#$?", n.Kind()[0]) >= 0
}

// A word that touches a literal is its prefix or suffix.
func rustFused(gap syntax.Gap) bool {
	left, right := gap.Prev.Text(), gap.Next.Text()
	if syntax.IsWordByte(left[len(left)-1]) && strings.IndexByte(`"'#`, right[0]) >= 0 || strings.HasSuffix(gap.Prev.Kind(), "_literal") && syntax.IsWordByte(right[0]) {
		return true
	}
	if gap.Prev.Is("&") && gap.Prev.Parent().Is("reference_expression", "reference_type", "reference_pattern") || gap.Prev.Parent().Is("closure_parameters") {
		return false
	}
	return kit.Fused(gap, "<-", "->", "=>", "==", "&&", "||", "::", "..", "...", "..=")
}
