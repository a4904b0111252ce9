package rust

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// codeInDocs picks what is compiled or read in doc comments, which are attributes.
func codeInDocs(language *syntax.Language, group syntax.Group) (code []syntax.Extent, decided bool) {
	whole := []syntax.Extent{group.Extent()}
	var lines []docLine
	var first syntax.Raw
	for _, comment := range group.Comments {
		switch text := comment.Text(); {
		case isUnclosed(comment):
			return whole, true
		case !isDoc(text):
			if language.HasDirective(syntax.Group{Comments: []syntax.Raw{comment}}) {
				return nil, false
			}
		case first.Exists() && isInnerDoc(first.Text()) != isInnerDoc(text): // They describe two items.
			return whole, true
		default:
			lines = append(lines, docLinesOf(comment)...)
			if !first.Exists() {
				first = comment
			}
		}
	}
	if !first.Exists() {
		return nil, true
	}
	item := documentedBy(first, group.Next)
	if !item.Exists() || macroMayReadDocs(item) || docsContinue(first, group) {
		return whole, true
	}
	isTest, understood := docTestLines(lines)
	if !understood {
		return whole, true
	}
	// Under #![deny(missing_docs)] the words are free, but it matters that there is a comment.
	isRequired := len(first.Fact("rust lints that require docs", lintsRequiringDocs)) > 0
	if isRequired && !isTest[0] && !language.IsDirectiveLine(lines[0].text) {
		code = append(code, syntax.Extent{Start: first.Start(), End: first.Start() + len("///")})
	}
	for i, line := range lines {
		if isTest[i] || language.IsDirectiveLine(line.text) {
			code = append(code, line.extent)
		}
	}
	return code, true
}

func lintsRequiringDocs(file string) []string {
	if !strings.Contains(file, "missing_docs") {
		return nil
	}
	return patterns().requiresDocs.FindStringSubmatch(file)
}

func marksOfThiserror(file string) []string {
	if strings.Contains(file, "thiserror") && !strings.Contains(file, "onlyerror") {
		return []string{"thiserror"}
	}
	return nil
}

// isUnclosed finds a block comment that the grammar lets the end of the file close.
func isUnclosed(comment syntax.Raw) bool {
	text := comment.Text()
	if !strings.HasPrefix(text, "/*") {
		return false
	}
	if len(text) < len("/**/") {
		return true
	}
	return comment.End() == len(comment.Source()) && strings.Count(text, "/*") > strings.Count(text, "*/")
}

func isDoc(comment string) bool {
	switch {
	case strings.HasPrefix(comment, "///"):
		return !strings.HasPrefix(comment, "////")
	case strings.HasPrefix(comment, "/**"):
		return !strings.HasPrefix(comment, "/***") && comment != "/**/"
	}
	return isInnerDoc(comment)
}

// isInnerDoc reports whether a comment describes what holds it, and not what follows it.
func isInnerDoc(comment string) bool {
	return strings.HasPrefix(comment, "//!") || strings.HasPrefix(comment, "/*!")
}

// documentedBy is what a doc comment describes, or no node where it may not stand.
func documentedBy(comment, next syntax.Raw) syntax.Raw {
	if isInnerDoc(comment.Text()) {
		before, holder := comment.Prev(), comment.Parent()
		for before.Is("inner_attribute_item", "shebang") {
			before = before.Prev()
		}
		startsFile := holder.Is("source_file") && !before.Exists()
		startsBody := before.Is("{") && holder.Parent().Is("mod_item", "function_item")
		if startsFile || startsBody {
			return holder
		}
		return syntax.Raw{}
	}
	for next.Parent().Exists() && next.Parent().Start() > comment.Start() {
		next = next.Parent()
	}
	for next.Is("attribute_item") {
		next = next.Next()
	}
	if takesDocs(next) {
		return next
	}
	return syntax.Raw{}
}

func takesDocs(n syntax.Raw) bool {
	isItem := strings.HasSuffix(n.Kind(), "_item") && !n.Is("inner_attribute_item")
	startsTupleField := n.Parent().Is("ordered_field_declaration_list") && n.Named() && !n.Prev().Is("visibility_modifier") // struct A(pub u8);
	return isItem || startsTupleField || strings.HasSuffix(n.Kind(), "_declaration") || n.Is("enum_variant", "associated_type", "macro_definition")
}

// docsContinue reports whether the item has more documentation that could open a code block around the group.
func docsContinue(first syntax.Raw, group syntax.Group) bool {
	const reach = 1 << 16 // bytes to search on either side; beyond them the answer is yes
	before, after := first.Prev(), first.Next()
	for before.Is("attribute_item", "inner_attribute_item") {
		before = before.Prev()
	}
	for after.Is("attribute_item", "inner_attribute_item") {
		after = after.Next()
	}
	source, extent := first.Source(), group.Extent()
	end := max(after.Start(), extent.End)
	if extent.Start-before.End() > reach || end-extent.End > reach {
		return true
	}
	return slices.ContainsFunc([]string{source[before.End():extent.Start], source[extent.End:end]}, func(text string) bool {
		if !isInnerDoc(first.Text()) {
			// The file's own documentation is another text.
			text = text[strings.LastIndex(text, "\n//!")+1:]
			if strings.HasPrefix(text, "/*!") && strings.Count(text, "*/") == 1 {
				_, text, _ = strings.Cut(text, "*/")
			}
		}
		return kit.HoldsAny(text, "```", "~~~")
	})
}

// macroMayReadDocs reports whether an item, or one around it, goes to a macro such as clap's derive.
func macroMayReadDocs(item syntax.Raw) bool {
	for ; item.Exists(); item = item.Parent() {
		for before := item.Prev(); before.Is("attribute_item"); before = before.Prev() {
			if attributeMayReadDocs(before.Only().First()) {
				return true
			}
		}
	}
	return false
}

func attributeMayReadDocs(name syntax.Raw) bool {
	const inert = "cfg allow warn deny forbid expect doc inline cold must_use deprecated repr non_exhaustive default test bench ignore should_panic path " +
		"macro_use macro_export no_mangle export_name link link_name link_section used track_caller target_feature unsafe stable unstable automatically_derived " +
		"rustfmt rustfmt::skip serde error from source tokio::main tokio::test async_trait async_trait::async_trait " +
		"instrument tracing::instrument rstest fixture case serde_as"
	const derives = "Debug Clone Copy PartialEq Eq PartialOrd Ord Hash Default Serialize Deserialize Error Arbitrary serde thiserror arbitrary " +
		"derive_more From Into AsRef Deref DerefMut sqlx FromRow zeroize Zeroize ZeroizeOnDrop"
	switch name.Text() {
	case "derive":
		for trait := range name.Next().Children() {
			// Other crates' derives of this name make the message from the comment.
			isOtherError := trait.Text() == "Error" && len(trait.Fact("rust derives of thiserror", marksOfThiserror)) == 0
			if isOtherError || (trait.Named() && !kit.Lists(derives, trait.Text())) {
				return true
			}
		}
		return false
	case "cfg_attr": // #[cfg_attr(condition, attribute, attribute)]
		for token := range name.Next().Children() {
			if token.Is(",") && !kit.IsTrailing(token) && attributeMayReadDocs(token.Next()) {
				return true
			}
		}
		return false
	}
	return !kit.Lists(inert, name.Text())
}
