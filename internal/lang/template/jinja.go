package template

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func jinjaRules() *syntax.Language {
	language := sharedRules(dialect{nextTag: (*kit.TagScanner).NextJinjaTag, roleOf: roleOfStatement})
	language.Nodes["string"], language.Nodes["identifier"] = spellJinjaToken, spellJinjaToken
	language.Styles = []string{"quotes", "trailing commas", "True or true", "trim markers that trim nothing"}
	language.Gap = nameJinjaGap
	language.CRLF = syntax.CRLFIsLF
	language.Unsafe = findOtherDelimiters
	return language
}

// findOtherDelimiters knows Ansible's header, as in "#jinja2: variable_start_string: '[%'".
func findOtherDelimiters(_, source string) (offset int, reason string) {
	header, _, _ := strings.Cut(source, "\n")
	return 0, kit.NameIf(strings.HasPrefix(header, "#jinja2:") && kit.HoldsAny(header, "_string", "_prefix"), "the template sets its own delimiters")
}

func roleOfStatement(s *kit.TagScanner) role {
	if !strings.HasPrefix(s.TokenText(0), "{%") {
		return standsAlone
	}
	switch s.TokenText(1) {
	case "macro", "block":
		return opensDefinition
	case "raw":
		return opensRaw
	case "endmacro", "endblock", "endraw":
		return closesBlock
	}
	return standsAlone
}

func spellJinjaToken(n syntax.Raw) syntax.Action {
	return syntax.Respell(kit.SpellJinjaToken(n.Prev().Text(), n.Text(), n.Next().Text()))
}

// Settings outside the file say whether a statement or a comment takes white space with it.
type settings struct {
	trimBlocks   bool // the line feed after it
	lstripBlocks bool // its indentation
}

// nameJinjaGap gives what the gap puts out under each of the settings.
func nameJinjaGap(gap syntax.Gap) string {
	if isInsideTag(gap) {
		return ""
	}
	var closer, opener string
	if gap.Prev.Is(kindNames[kindCloser]) {
		closer = gap.Prev.Text()
	}
	if gap.Next.Is(kindNames[kindOpener]) {
		opener = gap.Next.Text()
	}
	if touchesRareSpace(gap) {
		return closer + gap.Text + opener
	}
	if closer == "%}" && gap.Prev.Prev().Text() == "raw" && gap.Prev.Parent().First().Next() == gap.Prev.Prev() {
		closer = "+%}" // The line feed after {% raw %} always stays.
	}
	startsFile := !gap.Prev.Exists()
	plain := settings{}.output(closer, gap.Text, opener, startsFile)
	if !kit.HoldsAny(closer, "%") && !kit.HoldsAny(opener, "%") && !strings.Contains(gap.Text, "{#") {
		return plain
	}
	name, differs := plain, false
	for _, other := range [...]settings{{true, false}, {false, true}, {true, true}} {
		output := other.output(closer, gap.Text, opener, startsFile)
		name, differs = name+"|"+output, differs || output != plain
	}
	if differs {
		return name
	}
	return plain
}

// touchesRareSpace finds text that ends or starts with a form feed, say. Jinja trims that too.
func touchesRareSpace(gap syntax.Gap) bool {
	last, _ := utf8.DecodeLastRuneInString(gap.Prev.Text())
	first, _ := utf8.DecodeRuneInString(gap.Next.Text())
	return last < ' ' || first < ' ' || unicode.IsSpace(last) || unicode.IsSpace(first)
}

// output is what is left of the white space and comments between two delimiters. Beside text, a delimiter is empty.
func (s settings) output(closer, gap, opener string, startsFile bool) string {
	var output strings.Builder
	for {
		comment := strings.TrimLeft(gap, space)
		if comment == "" {
			output.WriteString(s.trim(closer, gap, opener, startsFile))
			return output.String()
		}
		commentOpener := comment[:len("{#")]
		if kit.IsOneOf(comment[len("{#")], "-+") {
			commentOpener = comment[:len("{#-")]
		}
		output.WriteString(s.trim(closer, gap[:len(gap)-len(comment)], commentOpener, startsFile))
		body, rest, _ := strings.Cut(comment[len(commentOpener):], "#}")
		closer, gap, startsFile = "#}", rest, false
		if body != "" && kit.IsOneOf(body[len(body)-1], "-+") {
			closer = body[len(body)-1:] + closer
		}
	}
}

func (s settings) trim(closer, white, opener string, startsFile bool) string {
	if strings.HasPrefix(closer, "-") || strings.HasSuffix(opener, "-") {
		return ""
	}
	startsLine := startsFile || strings.Contains(white, "\n")
	if s.lstripBlocks && startsLine && (opener == "{%" || opener == "{#") {
		white = strings.TrimRight(white, " \t")
	}
	if s.trimBlocks && (closer == "%}" || closer == "#}") {
		white = strings.TrimPrefix(white, "\n")
	}
	return white
}
