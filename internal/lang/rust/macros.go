package rust

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A macroReading is how much of its input a macro can see. Each sees more than the one before.
type macroReading uint8

const (
	asCode    macroReading = iota // expressions, as anywhere else
	asPrinted                     // also parentheses, braces and the spelling of literals, which survive when rustc prints an expression
	asTokens                      // each token, and whether punctuation touches
	asText                        // also where there is space
)

// A firstArgument is what a well-known macro takes first. All but cfg! go on with expressions, patterns or a format string.
type firstArgument uint8

const (
	notWellKnown firstArgument = iota
	anExpression
	aCondition    // an expression that is printed in the panic, unless a message follows
	aFormatString // a literal, which may not stand in parentheses
	aPredicate    // no expression, and so without spare parentheses
)

// wellKnown is the table of the standard macros whose arguments get the rules of style.
func wellKnown(macro string) firstArgument {
	switch macro {
	case "vec", "matches", "write", "writeln", "assert_eq", "assert_ne", "debug_assert_eq", "debug_assert_ne":
		return anExpression
	case "assert", "debug_assert":
		return aCondition
	case "format", "format_args", "print", "println", "eprint", "eprintln", "panic", "unreachable", "unimplemented", "todo":
		return aFormatString
	case "cfg":
		return aPredicate
	}
	return notWellKnown
}

// readingOf is the closest reading that any macro around the children of tree takes.
func readingOf(tree syntax.Raw) (reading macroReading) {
	const maxDepth = 32 // bounds the cost of each token
	inInnerMacro := false
	for depth := 0; holdsTokens(tree); tree, depth = tree.Parent(), depth+1 {
		holder := tree.Parent()
		switch {
		case depth > maxDepth:
			return asText
		case holder.Is("macro_rule"):
			reading = max(reading, asTokens)
		case holder.Is("attribute"):
			if !isBuiltInAttribute(holder) {
				reading = max(reading, asTokens)
			}
		case followsMacroName(tree):
			own := readingBy(tree.Prev().Prev(), tree)
			if own == asPrinted && inInnerMacro {
				return asText // assert!(matches!(a,1)) prints the inner call as it is written.
			}
			reading, inInnerMacro = max(reading, own), true
		case holder.Is("macro_invocation"):
			reading = max(reading, asTokens)
		}
	}
	return reading
}

func isBuiltInAttribute(attribute syntax.Raw) bool {
	name := attribute.First()
	if name.Text() == "cfg_attr" { // #[cfg_attr(test, derive(Debug))]
		return !attributeMayReadDocs(name)
	}
	return kit.Lists("derive cfg allow warn deny forbid expect feature repr deprecated doc", name.Text())
}

// followsMacroName tells "name!(a)" from "if !(a)", which have one shape among tokens.
func followsMacroName(tree syntax.Raw) bool {
	bang := tree.Prev()
	if !bang.Is("!") {
		return false
	}
	name := bang.Prev()
	return name.Is("identifier", "scoped_identifier", "metavariable") && !isKeyword(name.Text())
}

// splitPath parts "log::info" into its crate and name.
func splitPath(path syntax.Raw) (crate, name string) {
	switch {
	case path.Is("scoped_identifier"):
		return strings.TrimPrefix(path.Child("path").Text(), "::"), path.Child("name").Text()
	case path.Prev().Is("::"): // Among tokens a path is not one node.
		return path.Prev().Prev().Text(), path.Text()
	}
	return "", path.Text()
}

// readingBy is the reading that the macro at a path takes of its arguments.
func readingBy(path, arguments syntax.Raw) macroReading {
	crate, name := splitPath(path)
	isForeign := crate != "" && !kit.Lists("std core alloc", crate)
	first := wellKnown(name)
	switch {
	case name == "stringify", name == "dbg", slices.Contains(path.Fact("rust macros that quote", quotingMacros), name):
		return asText
	case crate == "log" && kit.Lists("trace debug info warn error", name), crate == "anyhow" && kit.Lists("anyhow bail", name):
		return asCode
	case isForeign, first == notWellKnown, slices.Contains(path.Fact("rust macros redefined", redefinedMacros), name):
		return asTokens
	case first == aCondition && !hasMessage(arguments):
		return asPrinted
	}
	return asCode
}

// hasMessage finds the string in `assert!(a, "why")`. A comma alone could be that of "f::<A, B>()".
func hasMessage(arguments syntax.Raw) bool {
	const maxTokens = 64 // bounds the cost of each token
	token := arguments.First()
	for seen := 0; token.Exists() && seen < maxTokens; seen++ {
		next := token.Next()
		if token.Is(",") && next.Is("string_literal", "raw_string_literal") {
			return true
		}
		token = next
	}
	return false
}

func holdsTokens(n syntax.Raw) bool {
	return n.Is("token_tree", "token_repetition", "token_tree_pattern", "token_repetition_pattern", "token_binding_pattern")
}

func isKeyword(word string) bool {
	return kit.Lists("if else while match return break in let mut move as for yield box ref dyn impl const", word)
}
