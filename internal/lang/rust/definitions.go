package rust

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// patterns search the text of the whole file, because the tree may leave unchanged declarations out.
var patterns = sync.OnceValue(func() (compiled struct{ definition, quoted, binding, use, word, requiresDocs *regexp.Regexp }) {
	compiled.definition = regexp.MustCompile(`macro(?:_rules\s*!\s*|\s+)(?:r#)?([\pL\pN_]+)`) // macro_rules! name
	compiled.quoted = regexp.MustCompile(`(?:stringify|dbg)\s*!\s*(?:\(\s*\$(\w+)\s*\))?`)    // stringify!($name)
	compiled.binding = regexp.MustCompile(`\$(\w+)\s*:\s*(\w+)`)                              // $name:expr
	compiled.use = regexp.MustCompile(`use\s[\w\s:{},*#]+;`)
	compiled.word = regexp.MustCompile(`\w+`)
	compiled.requiresDocs = regexp.MustCompile(`(?:deny|forbid)\([^)]*missing_docs`)
	return compiled
})

func definedMacros(file string) (names []string) {
	for _, match := range patterns().definition.FindAllStringSubmatch(file, -1) {
		names = append(names, match[1])
	}
	return names
}

// redefinedMacros lists the well-known names that the file defines, or imports from another library.
func redefinedMacros(file string) []string {
	names := definedMacros(file)
	for _, use := range patterns().use.FindAllString(file, -1) {
		words := patterns().word.FindAllString(use, -1)
		if len(words) < 2 {
			continue
		}
		isForeign := !kit.Lists("std core alloc pretty_assertions", words[1]) // use defmt::assert;
		renames := slices.Contains(words, "as")                               // use std::dbg as print;
		if isForeign || renames {
			names = append(names, words...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return wellKnown(name) == notWellKnown })
}

// quotingMacros lists all of the file's macros, since one may call another, if
// any text is made from more than a single name or lifetime.
func quotingMacros(file string) []string {
	if !strings.Contains(file, "stringify") && !strings.Contains(file, "dbg") {
		return nil
	}
	const anyOtherArgument = "" // stringify!(a + $b)
	isLong := map[string]bool{anyOtherArgument: true}
	for _, match := range patterns().binding.FindAllStringSubmatch(file, -1) {
		name, fragment := match[1], match[2]
		isLong[name] = isLong[name] || !kit.Lists("ident lifetime", fragment)
	}
	for _, match := range patterns().quoted.FindAllStringSubmatch(file, -1) {
		if isLong[match[1]] {
			return definedMacros(file)
		}
	}
	return nil
}
