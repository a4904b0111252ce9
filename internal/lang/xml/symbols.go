package xml

import "github.com/siftdiff/siftdiff/internal/syntax"

// isIdentifier knows the attributes that name their element.
func isIdentifier(attribute string) bool {
	switch localName(attribute) {
	case "id", "name", "key", "Id", "Name", "Key", "Include":
		return true
	}
	return false
}

// declareElement names an element by an attribute or a child that identifies it. The root's children, and
// the properties of Maven and MSBuild, go by their tags.
func declareElement(element syntax.Raw) syntax.Declaration {
	tag, parent := element.First(), element.Parent()
	if parent.Is("document", "entry", "text_element") {
		return syntax.Declaration{}
	}
	found := syntax.Declaration{Kind: "field", Name: identifierOf(element), Body: tagName(element).Next()}
	if !found.Body.Exists() {
		found.Body = tag.Next()
	}
	if element.Is("element") && tag.Next().Is("element", "text_element") {
		found.Kind = "section"
	}
	parentName := tagName(parent).Text()
	isPlistRoot := parentName == "plist"
	goesByTag := parent.Parent().Is("document") || parentName == "properties" || parentName == "PropertyGroup"
	if !found.Name.Exists() && goesByTag && !isPlistRoot {
		found.Name = tagName(element)
	}
	return found
}

func tagName(element syntax.Raw) syntax.Raw { return element.First().First().Next() }

func identifierOf(element syntax.Raw) syntax.Raw {
	var first syntax.Raw // in the alphabet, since the order of attributes may change
	for attribute := range element.First().Children() {
		hasName := attribute.Last().First().Exists()
		if hasName && (!first.Exists() || attribute.First().Text() < first.First().Text()) {
			first = attribute
		}
	}
	if first.Exists() {
		return first.Last().First()
	}
	switch tagName(element).Text() {
	case "dependency", "plugin", "exclusion":
		return textOfChild(element, "artifactId")
	case "profile", "execution", "repository":
		return textOfChild(element, "id")
	}
	return syntax.Raw{}
}

func textOfChild(element syntax.Raw, name string) syntax.Raw {
	for child := range element.Children() {
		if child.Is("text_element") && tagName(child).Text() == name {
			return child.ChildOfKind("text")
		}
	}
	return syntax.Raw{}
}

// declareEntry names a property list's entry by its key.
func declareEntry(entry syntax.Raw) syntax.Declaration {
	found := syntax.Declaration{Kind: "field", Name: entry.First().ChildOfKind("text"), Body: entry.Last()}
	if name := tagName(found.Body).Text(); name == "dict" || name == "array" {
		found.Kind = "section"
	}
	return found
}
