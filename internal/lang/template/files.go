// Package template holds the rules for Helm and Jinja templates.
//
// Both put text together without knowing what it is. So the text counts byte for byte, once the
// white space that a tag trims is gone, and only the inside of a tag is read as code.
package template

import (
	"path"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

func init() {
	lang.Declare(&lang.Files{Language: "helm", Extensions: []string{".gotmpl"}, Names: []string{"_helpers.tpl"}, Takes: isHelm, IsTemplate: true})
	lang.Declare(&lang.Files{Language: "jinja", Extensions: []string{".j2", ".jinja", ".jinja2"}, Takes: isJinja, IsTemplate: true})
	lang.DeclareData("helm")
	lang.DeclareData("jinja")
}

func isHelm(detected, file, content string) bool {
	name := strings.ToLower(path.Base(file))
	switch extension := path.Ext(name); {
	case detected == "yaml":
		if isInTemplates(file) && hasChartTag(content) {
			return true
		}
		return hasGoTag(content) && !hasJinjaStatement(content) && !isRoleTemplate(file) && kit.HasTagOutsideScalars(content)
	case detected != "":
		return false
	case extension == ".tpl", extension == ".tmpl": // Smarty and Terraform use these too.
		return (isInTemplates(file) || kit.IsYAMLName(strings.TrimSuffix(name, extension))) && hasGoTag(content)
	}
	return name == "notes.txt" && isInTemplates(file) && !hasJinjaStatement(content)
}

func isJinja(detected, file, content string) bool {
	if detected != "yaml" || !kit.HasJinjaMark(content) {
		return false
	}
	if kit.IsSaltName(file) {
		renderers, _, _ := strings.Cut(content, "\n")
		return !strings.HasPrefix(renderers, "#!") || strings.HasPrefix(renderers, "#!jinja")
	}
	if isRoleTemplate(file) {
		return true
	}
	// A bare {{ name }} is no sign: sed may fill it in, and would mind the spaces.
	return (hasJinjaStatement(content) || hasFilterCall(content)) && kit.HasTagOutsideScalars(content)
}

// mayBeParsedFirst finds a version of a file in which the tags may be data, though the other version is a template.
// Its layout would then matter even inside and before a tag.
func mayBeParsedFirst(file, content string) bool {
	return kit.IsYAMLName(file) && !isInTemplates(file) && kit.HasJinjaMark(content) && !kit.HasTagOutsideScalars(content)
}

func isInTemplates(file string) bool { return kit.IsUnder(file, "templates") }

func isRoleTemplate(file string) bool { return isInTemplates(file) && kit.IsUnder(file, "roles") }

// hasFilterCall finds {{ port | default(80) }}.
func hasFilterCall(content string) bool {
	return hasTag(content, "{{", func(inside string) bool {
		_, filter, _ := strings.Cut(inside, "|")
		filter = strings.TrimLeft(filter, " ")
		name := firstWord(filter)
		return name != "" && strings.HasPrefix(filter[len(name):], "(")
	})
}

func hasJinjaStatement(content string) bool {
	return hasTag(content, "{%", func(inside string) bool { return kit.Lists(jinjaStatements, firstWord(inside)) })
}

const jinjaStatements = "if for set from import include extends macro block raw filter with do load_yaml import_yaml"

// hasGoTag finds a tag that only Go's templates have.
func hasGoTag(content string) bool {
	return hasTag(content, "{{", func(inside string) bool {
		startsAsGo := strings.HasPrefix(inside, "/*") || strings.IndexAny(inside, ".$") == 0 // {{ .Name }}, {{ $a }}
		word, argument, _ := strings.Cut(inside, " ")
		callsAsGo := word == firstWord(word) && strings.IndexAny(argument, `.$"`) == 0 && word != "not" // {{ if .A }}, {{ include "a" . }}
		return startsAsGo || callsAsGo || strings.Contains(inside, " .Values.")
	})
}

// hasChartTag finds a tag that uses what Helm gives to a chart. Argo and others keep YAML with tags of their own in a folder named templates.
func hasChartTag(content string) bool {
	return hasTag(content, "{{", func(inside string) bool {
		return kit.HoldsAny(inside, ".Values", ".Release.", ".Chart.", ".Capabilities.", ".Template.", ".Files.", `include "`, `template "`, `define "`)
	})
}

// hasTag tries a test on the first line of each tag, from its first token on.
func hasTag(content, opener string, test func(inside string) bool) bool {
	const maxBytes = 200
	for {
		_, rest, found := strings.Cut(content, opener)
		if !found {
			return false
		}
		inside := rest[:min(len(rest), maxBytes)]
		if end := strings.IndexAny(inside, "}\n"); end >= 0 {
			inside = inside[:end]
		}
		if test(strings.TrimLeft(inside, "-+ ")) {
			return true
		}
		content = rest
	}
}

func firstWord(text string) string {
	reading := kit.Reading{Source: text}
	return text[:reading.WordEnd(0)]
}
