package yaml

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// Ansible parses the YAML first, so comments, quotes and margins mean no more than in any YAML. Then it gives each value to Jinja.
func ansibleRules() *syntax.Language {
	language := rules()
	language.Nodes = map[string]syntax.Rule{"scalar": spellAnsibleScalar, "string": spellAnsibleScalar, "block_scalar": spellAnsibleBlock}
	language.Styles = append(language.Styles, "spaces, quotes and trailing commas inside a Jinja tag")
	language.Unsafe = findUnusual
	return language
}

func spellAnsibleScalar(n syntax.Raw) syntax.Action {
	text := n.Text()
	var value string
	if n.Is("string") {
		value = valueOf(text[1:len(text)-1], text[0])
	} else if value = valueOf(text, 0); !plainIsString(value) {
		return syntax.Respell(value)
	}
	switch {
	case kit.HasJinjaMark(value) && isGivenToJinja(n):
		value = spellTags(value)
	case isCondition(n):
		value = spellCondition(value)
	}
	return syntax.Action{Op: syntax.OpRespell, Text: value, As: "string"}
}

// spellAnsibleBlock makes one token of a block scalar that has tags, since a tag may be wrapped over its lines.
func spellAnsibleBlock(block syntax.Raw) syntax.Action {
	if !kit.HasJinjaMark(block.Text()) || !isGivenToJinja(block) {
		return syntax.Keep
	}
	// Each sort of piece has a separator of its own, and to Jinja all of them are white space.
	var value strings.Builder
	for piece := range block.Descendants() {
		switch text := piece.Text(); {
		case piece.Is("comment"):
			return syntax.Keep
		case text == "\n":
			value.WriteString("\r")
		case piece.Is("string_word"):
			value.WriteString(text + " ")
		case piece.Is("unended_string_line"):
			value.WriteString("\n" + text + "\x00")
		default:
			value.WriteString("\n" + text + "\n")
		}
	}
	// The last line ends as the header says, whether it is folded or not.
	spelling := value.String()
	if kit.IsOneOf(spelling[len(spelling)-1], " \n") {
		spelling = spelling[:len(spelling)-1]
	}
	return syntax.Respell(spellTags(spelling))
}

// isGivenToJinja is false for a key, and for all that lies below the tag !unsafe.
func isGivenToJinja(scalar syntax.Raw) bool {
	for n := scalar; n.Exists(); n = n.Parent() {
		for property := n.Prev(); property.Is("anchor_alias_or_tag"); property = property.Prev() {
			if strings.HasPrefix(property.Text(), "!") {
				return false
			}
		}
	}
	return scalar.Next().Text() != ":"
}

// isCondition finds the value of a task's "when" and the like, or an item of it. It is an expression without braces.
func isCondition(scalar syntax.Raw) bool {
	pair := scalar.Parent()
	if pair.Is("item") {
		pair = pair.Parent().Parent()
	}
	if !pair.Is("pair") || !kit.Lists("when changed_when failed_when until", pair.First().Text()) || !isGivenToJinja(scalar) {
		return false
	}
	for {
		task := pair.Parent().Parent()
		if pair = task.Parent().Parent(); !task.Is("item") || pair.Is("document") {
			return task.Is("item")
		}
		if !kit.Lists("block rescue always tasks pre_tasks post_tasks handlers", pair.First().Text()) {
			return false
		}
	}
}

func spellCondition(expression string) string {
	if strings.Contains(expression, "}}") {
		return expression
	}
	// The NUL tells it from a value that has these braces itself.
	return "\x00" + spellTags("{{ "+expression+" }}")
}

// spellTags puts one space between the tokens of each tag. A value that Jinja cannot read stays as it is.
func spellTags(value string) string {
	if strings.Contains(value, "#jinja2:") { // It may set other delimiters.
		return value
	}
	var spelling strings.Builder
	tags, end := kit.TagScanner{Reading: kit.Reading{Source: value}}, 0
	for tags.NextJinjaTag() {
		if len(tags.Tag.Tokens) == 0 {
			continue
		}
		words := make([]string, len(tags.Tag.Tokens))
		for i, token := range tags.Tag.Tokens {
			if !token.IsOptional {
				words[i] = kit.SpellJinjaToken(tags.TokenText(i-1), tags.TokenText(i), tags.TokenText(i+1))
			}
		}
		spelling.WriteString(value[end:tags.Tag.Start])
		spelling.WriteString(strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " "))
		end = tags.Tag.End
	}
	if tags.IsBroken {
		return value
	}
	return spelling.String() + value[end:]
}
