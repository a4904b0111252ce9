package rust

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// rustCodeInDocs picks what is compiled or read in doc comments, which are attributes.
func rustCodeInDocs(language *syntax.Language, group syntax.Group) (code []syntax.Extent, decided bool) {
	whole := []syntax.Extent{group.Extent()}
	var lines []docLine
	var first syntax.Raw
	for _, comment := range group.Comments {
		switch text := comment.Text(); {
		case text[1] == '*' && (len(text) < 4 || strings.Count(text, "/*") > strings.Count(text, "*/") && comment.End() == len(comment.Source())):
			return whole, true
		case !rustIsDoc(text):
			if language.HasDirective(syntax.Group{Comments: []syntax.Raw{comment}}) {
				return nil, false
			}
		case first.Exists() && first.Text()[2] != text[2] && (text[2] == '!' || first.Text()[2] == '!'):
			return whole, true
		default:
			if lines = append(lines, rustDocLines(comment)...); !first.Exists() {
				first = comment
			}
		}
	}
	if !first.Exists() {
		return nil, true
	}
	item := rustDocumented(first, group.Next)
	if !item.Exists() || rustMacroMayReadDocs(item) || rustDocsContinue(first, group) {
		return whole, true
	}
	isTest, understood := docTestLines(lines)
	if !understood {
		return whole, true
	}
	if len(first.Fact("rust lints that require docs", rustRequiresDocs)) > 0 && !isTest[0] && !language.IsDirectiveLine(lines[0].text) {
		code = append(code, syntax.Extent{Start: first.Start(), End: first.Start() + len("///")})
	}
	for i, line := range lines {
		if isTest[i] || language.IsDirectiveLine(line.text) {
			code = append(code, line.extent)
		}
	}
	return code, true
}

func rustRequiresDocs(file string) []string {
	if !strings.Contains(file, "missing_docs") {
		return nil
	}
	return rustPatterns().requiresDocs.FindStringSubmatch(file)
}

func rustIsDoc(comment string) bool {
	marker := comment[:min(3, len(comment))]
	return kit.Lists("//! /*!", marker) || marker == "///" && !strings.HasPrefix(comment, "////") ||
		marker == "/**" && !strings.HasPrefix(comment, "/***") && comment != "/**/"
}

// A docLine is a line of Markdown, and its place with the comment marker.
type docLine struct {
	text   string
	extent syntax.Extent
}

func rustDocLines(comment syntax.Raw) (lines []docLine) {
	at, hasMargin := comment.Start(), true
	for line := range strings.Lines(comment.Text()) {
		text := strings.TrimSuffix(line, "\n")
		lines = append(lines, docLine{text, syntax.Extent{Start: at, End: at + len(text)}})
		hasMargin = hasMargin && (len(lines) == 1 || strings.HasPrefix(strings.TrimSpace(text), "*"))
		at += len(line)
	}
	lines[0].text = lines[0].text[3:]
	if last := &lines[len(lines)-1]; comment.Is("block_comment") {
		last.text = strings.TrimSuffix(last.text, "*/")
	}
	for i := 1; hasMargin && i < len(lines); i++ {
		_, lines[i].text, _ = strings.Cut(lines[i].text, "*")
	}
	return lines
}

// rustDocumented is what a doc comment describes, or no node where it may not stand.
func rustDocumented(comment, next syntax.Raw) syntax.Raw {
	if comment.Text()[2] == '!' {
		before := comment.Prev()
		for before.Is("inner_attribute_item", "shebang") {
			before = before.Prev()
		}
		if holder := comment.Parent(); holder.Is("source_file") && !before.Exists() || before.Is("{") && holder.Parent().Is("mod_item", "function_item") {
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
	isItem := strings.HasSuffix(next.Kind(), "_item") && !next.Is("inner_attribute_item") || strings.HasSuffix(next.Kind(), "_declaration")
	if isItem || next.Is("enum_variant", "associated_type", "macro_definition") || next.Parent().Is("ordered_field_declaration_list") && next.Named() && !next.Prev().Is("visibility_modifier") {
		return next
	}
	return syntax.Raw{}
}

// rustDocsContinue reports whether the item has more documentation that could open a code block around the group.
func rustDocsContinue(first syntax.Raw, group syntax.Group) bool {
	const reach = 1 << 16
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
		if first.Text()[2] != '!' {
			// The file's own documentation is another text.
			text = text[strings.LastIndex(text, "\n//!")+1:]
			if strings.HasPrefix(text, "/*!") && strings.Count(text, "*/") == 1 {
				_, text, _ = strings.Cut(text, "*/")
			}
		}
		return strings.Contains(text, "```") || strings.Contains(text, "~~~")
	})
}

// rustMacroMayReadDocs reports whether an item, or one around it, goes to a macro such as clap's derive.
func rustMacroMayReadDocs(item syntax.Raw) bool {
	for ; item.Exists(); item = item.Parent() {
		for before := item.Prev(); before.Is("attribute_item"); before = before.Prev() {
			if rustAttributeMayReadDocs(before.Only().First()) {
				return true
			}
		}
	}
	return false
}

func rustAttributeMayReadDocs(name syntax.Raw) bool {
	const inert = "cfg allow warn deny forbid expect doc inline cold must_use deprecated repr non_exhaustive default test bench ignore should_panic path " +
		"macro_use macro_export no_mangle export_name link link_name link_section used track_caller target_feature unsafe stable unstable automatically_derived " +
		"rustfmt rustfmt::skip serde error from source tokio::main tokio::test async_trait async_trait::async_trait"
	const derives = "Debug Clone Copy PartialEq Eq PartialOrd Ord Hash Default Serialize Deserialize Error Arbitrary serde thiserror arbitrary"
	switch name.Text() {
	case "derive":
		for trait := range name.Next().Children() {
			if trait.Named() && !kit.Lists(derives, trait.Text()) {
				return true
			}
		}
		return false
	case "cfg_attr":
		for token := range name.Next().Children() {
			if token.Is(",") && !kit.IsTrailing(token) && rustAttributeMayReadDocs(token.Next()) {
				return true
			}
		}
		return false
	}
	return !kit.Lists(inert, name.Text())
}

func indentOf(text string) int {
	space := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	return len(space) + 3*strings.Count(space, "\t")
}

// docTestLines marks the lines that rustdoc may compile. It gives up on code
// in quotations, beside HTML, and under fences that do not pair up plainly.
func docTestLines(lines []docLine) (isTest []bool, understood bool) {
	margin := 1
	for _, line := range lines {
		if strings.TrimSpace(line.text) != "" {
			margin = min(margin, indentOf(line.text))
		}
	}
	isTest = make([]bool, len(lines))
	var fence string
	var fenceIndent int
	var isRust, inParagraph, hasHTML bool
	for i, line := range lines {
		text, indent := strings.TrimSpace(line.text), indentOf(line.text)-margin
		content := strings.TrimLeft(text, ">-+*0123456789.) \t")
		markers := text[:len(text)-len(content)]
		opens := strings.HasPrefix(content, "```") && !strings.Contains(strings.TrimLeft(content, "`"), "`") || strings.HasPrefix(content, "~~~")
		switch {
		case fence != "":
			closes := strings.HasPrefix(text, fence) && strings.Trim(text, fence[:1]) == ""
			if text != "" && indent < fenceIndent || closes && indent != fenceIndent {
				return nil, false
			}
			if isTest[i] = isRust; closes {
				fence = ""
			}
		case opens && (markers != "" || indent >= 4):
			return nil, false
		case opens:
			info := strings.TrimLeft(text, text[:1])
			fence, fenceIndent, inParagraph = text[:len(text)-len(info)], indent, false
			isRust = !kit.Lists("text txt plain toml json yaml sh bash shell console c js html xml", strings.TrimSpace(info))
			isTest[i] = isRust
		case text == "":
			inParagraph = false
		case indent >= 4 && !inParagraph, strings.Contains(markers, "     "), strings.Contains(markers, "\t"), strings.Contains(markers, ">    "):
			isTest[i], inParagraph = true, false
		default:
			hasHTML = hasHTML || strings.HasPrefix(text, "<") && !strings.HasPrefix(text, "<http")
			inParagraph = text[0] != '#' && strings.Trim(text, "-=*_> ") != "" && !strings.Contains(text, "]:") && !strings.ContainsAny(text, "|<")
		}
	}
	return isTest, fence == "" && (!hasHTML || !slices.Contains(isTest, true))
}
