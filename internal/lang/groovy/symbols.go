package groovy

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// declare finds a class, a method, a field, or a block of a build script.
func declare(statement syntax.Raw) syntax.Declaration {
	first, isMember := skipAnnotations(statement.First()), statement.Parent().Is("class_body")
	var before, current syntax.Raw
	for next := first; ; before, current, next = current, next, next.Next() {
		isName := current.Is("identifier", "string")
		switch {
		case isName && kit.Lists("class interface enum trait record", before.Text()) && statement.Last().Is("class_body"):
			return syntax.Declaration{Kind: before.Text(), Name: current, Body: statement.Last()}
		case isName && next.Is("group") && (endsType(before) || (isMember && isCapitalised(current.Text()))):
			return declareMethod(statement, before, current)
		case !next.Exists(), next.Text() == "=", next.Text() == ",":
			if !current.Is("identifier") || !endsType(before) {
				return syntax.Declaration{}
			}
			return declareVariable(statement, current, next)
		case next.Is("block", "group", "optional_brackets"):
			return declareSection(statement, first, current)
		case next.Is("keyword") && kit.Lists("import package return throw assert new case else", next.Text()):
			return syntax.Declaration{}
		}
	}
}

func skipAnnotations(n syntax.Raw) syntax.Raw {
	for n.Text() == "@" && n.Next().Is("identifier") {
		n = n.Next().Next()
		for n.Text() == "." {
			n = n.Next().Next()
		}
		if n.Is("group") {
			n = n.Next()
		}
	}
	return n
}

// endsType reports whether a token can end the type or the modifiers of a declaration.
func endsType(n syntax.Raw) bool {
	switch text := n.Text(); {
	case n.Is("identifier"):
		return isCapitalised(text) || text == "var"
	case n.Is("keyword"):
		return isModifier(text) || sortOfWord(text) == valueWord
	default:
		return text == "[]" || text == ">" || text == ">>"
	}
}

func nameIn(n syntax.Raw) syntax.Raw {
	if n.Is("string") {
		return n.First()
	}
	return n
}

func declareMethod(statement, before, name syntax.Raw) syntax.Declaration {
	found := syntax.Declaration{Kind: "function", Name: nameIn(name), Body: statement.ChildOfKind("block")}
	isMember := statement.Parent().Is("class_body")
	hasType := endsType(before) && !isModifier(before.Text())
	switch {
	case !found.Body.Exists() && (!isMember || !endsType(before)):
		return syntax.Declaration{}
	case name.Is("string"): // Spock's def "adds two numbers"()
		found.Kind = "test"
	case isMember && !hasType && isCapitalised(name.Text()):
		found.Kind = "constructor"
	}
	return found
}

func declareVariable(statement, name, value syntax.Raw) syntax.Declaration {
	switch {
	case statement.Parent().Is("class_body"):
		return syntax.Declaration{Kind: "field", Name: name, Body: value}
	case statement.Parent().Is("file"):
		return syntax.Declaration{Kind: "variable", Name: name, Body: value}
	}
	return syntax.Declaration{}
}

// declareSection names "dependencies {", "task jar {", "stage('Build') {" and "tasks.named('test') {", outside any class or method.
func declareSection(statement, first, word syntax.Raw) syntax.Declaration {
	body := statement.Last()
	if !body.Is("block") || !first.Is("identifier") || !word.Is("identifier") || !isInScript(statement) {
		return syntax.Declaration{}
	}
	if arguments := word.Next(); arguments.Is("group") && arguments.First().Next().Is("string") {
		return syntax.Declaration{Kind: "section", Name: nameIn(arguments.First().Next()), Body: body}
	}
	if word == first || first.Text() == "task" {
		return syntax.Declaration{Kind: "section", Name: word, Body: body}
	}
	return syntax.Declaration{}
}

// isInScript reports whether only the blocks of a few calls lie around a statement.
func isInScript(statement syntax.Raw) bool {
	const maxDepth = 5
	for range maxDepth {
		holder := statement.Parent()
		if holder.Is("file") {
			return true
		}
		statement = holder.Parent()
		if first := statement.First(); !holder.Is("block") || !first.Is("identifier") || endsType(first) {
			return false
		}
	}
	return false
}
