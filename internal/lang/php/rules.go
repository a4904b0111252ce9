package php

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

const keywords = "abstract and as break case catch class clone const continue declare default do echo else elseif enddeclare endfor endforeach " +
	"endif endswitch endwhile extends final finally fn for foreach function global if implements include include_once instanceof interface " +
	"list namespace new or print private protected public require require_once return static switch throw trait try use while xor yield"

func rules() *syntax.Language {
	tokens := map[string]syntax.Rule{
		",":     syntax.When(commaIsOptional, syntax.Drop),
		"?>":    syntax.When(closesFile, syntax.Drop),
		"array": syntax.When(isArrayLiteral, syntax.Drop),
		"(":     arrayBracket("["),
		"[":     arrayBracket("["),
		")":     arrayBracket("]"),
		"]":     arrayBracket("]"),
	}
	for keyword := range strings.FieldsSeq(keywords) {
		tokens[keyword] = kit.FoldCase
	}
	language := &syntax.Language{
		Comments: []string{"comment"},
		Atoms: []string{"string", "encapsed_string", "heredoc", "nowdoc", "shell_command_expression", "variable_name",
			"qualified_name", "namespace_name"},
		Nodes: map[string]syntax.Rule{
			"string":                   respellString,
			"encapsed_string":          respellString,
			"heredoc":                  reflowHeredoc,
			"nowdoc":                   reflowHeredoc,
			"integer":                  kit.ScriptNumber,
			"float":                    kit.ScriptNumber,
			"boolean":                  kit.FoldCase,
			"null":                     kit.FoldCase,
			"parenthesized_expression": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"empty_statement": syntax.When(func(n syntax.Raw) bool {
				return n.Parent().Is("compound_statement", "program") && n.Prev().Is("{", "expression_statement")
			}, syntax.Drop),
			"arguments": syntax.When(constructsWithoutArguments, syntax.Ungroup),
		},
		Tokens:            tokens,
		Styles:            []string{"trailing commas", "empty statements", "parentheses", "quotes", "number spelling", "keyword case", "array()", "the final ?>"},
		Gap:               nameGap,
		CRLF:              syntax.CRLFIsSpace,
		KeepsFinalNewline: true,
		Containers:        []string{"declaration_list"},
		Openers:           []string{"<<<", "?>", "<?", "#"},
		Unsafe:            findUnsafe,
		Check:             kit.DistrustAfter(isMisread),
		Symbols: map[string]syntax.SymbolRule{
			"function_definition":   syntax.Declares("function"),
			"method_declaration":    syntax.Declares("method"),
			"class_declaration":     syntax.Declares("class"),
			"interface_declaration": syntax.Declares("interface"),
			"trait_declaration":     syntax.Declares("trait"),
			"enum_declaration":      syntax.Declares("enum"),
			"enum_case":             syntax.Declares("constant"),
			"const_element":         declaresElement("constant"),
			"property_element":      declaresElement("field"),
		},
		Wrappers: []string{"const_declaration", "property_declaration"},
	}
	language.Directives = syntax.Directives{
		Words: []string{"phpcs:", "@phpstan-", "@psalm-", "@codeCoverageIgnore", "@codingStandards"},
		Code:  func(group syntax.Group) ([]syntax.Extent, bool) { return documentedTypes(language, group) },
	}
	return language
}

func respellString(n syntax.Raw) syntax.Action {
	action := syntax.Action{Op: syntax.OpRespell, Text: "raw " + n.Text(), As: "string"}
	if value, plain := kit.ScriptString(n.Text(), "$"); plain {
		action.Text = "'" + value + "'"
	}
	return action
}

// reflowHeredoc strips the closing label's indentation from every line, as PHP does.
func reflowHeredoc(n syntax.Raw) syntax.Action {
	text, margin := n.Text(), n.Last().LinePrefix()
	if margin == "" || strings.Trim(margin, " ") != "" && strings.Trim(margin, "\t") != "" {
		return syntax.Action{Op: syntax.OpReflow, Text: text}
	}
	_, body, _ := strings.Cut(text, "\n")
	for line := range strings.Lines(body) {
		if line != "\n" && !strings.HasPrefix(line, margin) {
			return syntax.Keep
		}
	}
	for part := range n.Child("value").Children() {
		if !part.Is("string_content", "nowdoc_string") && strings.Contains(part.Text(), "\n") {
			return syntax.Keep
		}
	}
	return syntax.Action{Op: syntax.OpReflow, Text: strings.ReplaceAll(text, "\n"+margin, "\n")}
}

func commaIsOptional(n syntax.Raw) bool {
	return kit.IsTrailing(n) && !n.Prev().Is("variadic_placeholder") && n.Parent().Is("array_creation_expression", "arguments", "formal_parameters",
		"match_block", "anonymous_function_use_clause", "namespace_use_group", "attribute_group")
}

// PHP swallows one line feed after "?>".
func closesFile(n syntax.Raw) bool {
	rest := n.Source()[n.End():]
	return (rest == "" || rest == "\n") && strings.IndexByte(";}", n.Source()[max(0, n.Parent().Prev().End()-1)]) >= 0
}

// isArrayLiteral reports whether a token belongs to an array that cannot be a pattern, which "array(" never is.
func isArrayLiteral(token syntax.Raw) bool {
	array := token.Parent()
	if !array.Is("array_creation_expression") {
		return false
	}
	for array.Parent().Is("array_element_initializer", "array_creation_expression") {
		array = array.Parent()
	}
	return array.Field() != "left" && !array.Parent().Is("list_literal", "pair") && !array.Prev().Is("as")
}

func arrayBracket(bracket string) syntax.Rule {
	return syntax.When(isArrayLiteral, syntax.Action{Op: syntax.OpRespell, Text: bracket, As: "array_creation_expression"})
}

// standsAlone reports whether an expression has no operator beside it but an assignment's.
func standsAlone(n syntax.Raw) bool {
	parent := n.Parent()
	return parent.Is("return_statement", "echo_statement", "argument", "parenthesized_expression") ||
		parent.Is("array_element_initializer") && isArrayLiteral(parent) ||
		n.Field() == "right" && parent.Is("assignment_expression", "augmented_assignment_expression") && parent.Next().Is(";")
}

func parenthesesOnlyGroup(n syntax.Raw) bool {
	// These can take in what follows them, or bind more loosely than an assignment.
	return (standsAlone(n) || kit.ScriptBindsTighter(n)) && !holdsKind(n, "and", "or", "xor", "print", "yield", "throw", "fn", "include", "include_once",
		"require", "require_once", "assignment_expression", "augmented_assignment_expression", "reference_assignment_expression")
}

func constructsWithoutArguments(n syntax.Raw) bool {
	creation := n.Parent()
	return creation.Is("object_creation_expression") && n.First().Next().Is(")") && !n.Next().Exists() && creation.Next().Is("", ";", ",", ")") &&
		!creation.Parent().Is("binary_expression", "cast_expression", "unary_op_expression", "clone_expression")
}

func nameGap(gap syntax.Gap) string {
	prev, next := gap.Prev, gap.Next
	switch {
	case !prev.Exists(), prev.Is("text"), prev.Is("?>") && !closesFile(prev):
		return kit.NameIf(gap.Text != "", "output "+gap.Text)
	case prev.Is("php_tag"):
		rest := prev.Source()[prev.End():]
		return kit.NameIf(prev.Text() != "<?=" && rest != "" && rest[0] > ' ', "touching")
	case prev.Is("cast_type"), next.Is("cast_type"):
		// A cast is one token.
		return kit.NameIf(strings.Trim(gap.Text, " \t") != "", "broken cast")
	case next.Is("from"):
		return kit.NameIf(strings.TrimSpace(gap.Text) != "", "comment") + kit.NameIf(gap.Text == "", "touching")
	case next.Is(`\`):
		return kit.NameIf(gap.Text != "" && prev.Is("name", "namespace"), "apart")
	case gap.Text != "" || !next.Exists():
		return ""
	}
	left, right := prev.Text(), next.Text()
	last := left[len(left)-1]
	isNumber := prev.Is("integer", "float") && right[0] == '.' || last == '.' && next.Is("integer", "float")
	isName := syntax.IsWordByte(last) && (right[0] == '\\' || strings.EqualFold(left, "b") && strings.IndexByte(`"'<`, right[0]) >= 0)
	return kit.NameIf(isNumber || isName || kit.Fused(gap, "++", "--", "**", "==", "===", "!=", "!==", "=>", "->", "?->", "<=", "<=>", "<>", "<<", "<<<", ">=", ">>", "&&", "||",
		"??", "::", "?>", "...", "//", "/*", "+=", "-=", "*=", "/=", ".=", "%=", "&=", "|=", "^=", "**=", "<<=", ">>=", "??="), "touching")
}

func findUnsafe(path, source string) (offset int, reason string) {
	if strings.HasSuffix(strings.ToLower(path), ".blade.php") {
		return 0, kit.TemplatedText
	}
	const halt = "__halt_compiler"
	for at := 0; ; at++ {
		skip := strings.Index(source[at:], "__")
		if skip < 0 {
			return 0, ""
		}
		if at += skip; strings.EqualFold(source[at:min(at+len(halt), len(source))], halt) {
			return at, "data after " + halt
		}
	}
}

func isMisread(n syntax.Raw) bool {
	switch text := n.Text(); n.Kind() {
	case "php_tag":
		// A short tag is output unless a setting says otherwise.
		return text != "<?=" && (len(text) < len("<?php") || n.End() < len(n.Source()) && n.Source()[n.End()] > ' ')
	case "comment":
		return !strings.HasPrefix(text, "/*") && (strings.Contains(n.Source()[n.Start():min(n.End()+1, len(n.Source()))], "?>") || strings.HasPrefix(text, "#["))
	case "heredoc", "nowdoc":
		return endsEarlier(n)
	}
	return false
}

// endsEarlier finds a closing label that the grammar passed over because an operator follows it.
func endsEarlier(heredoc syntax.Raw) bool {
	label, ends := strings.TrimSpace(heredoc.Last().Text()), 0
	for line := range strings.Lines(heredoc.Text()) {
		if rest, found := strings.CutPrefix(strings.TrimLeft(line, " \t"), label); found && (rest == "" || !syntax.IsWordByte(rest[0])) {
			ends++
		}
	}
	return ends != 1
}

func declaresElement(kind string) syntax.SymbolRule {
	return func(n syntax.Raw) syntax.Declaration {
		return syntax.Declaration{Kind: kind, Name: n.First(), Body: n.First().Next()}
	}
}

func holdsKind(n syntax.Raw, kinds ...string) bool {
	for below := range n.Descendants() {
		if below.Is(kinds...) {
			return true
		}
	}
	return false
}
