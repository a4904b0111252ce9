package xml

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// A vocabulary is what is known of the programs that read one sort of XML. Its lists are separated by spaces.
type vocabulary struct {
	// isData says that no element holds running text, unless it is listed in textual.
	isData bool
	// textual elements hold text, even where it all lies in their children: <string><b>a</b> <i>b</i></string>.
	textual string
	// containers hold no text, even where they have no children. With noText, that goes for all elements.
	containers string
	noText     bool
	// setsInOrder says that attributes are assignments, which run from first to last.
	setsInOrder bool
	// keepsBreaks says that a line break in an attribute does not become a space.
	keepsBreaks bool
	// needsNoDeclaration says that nothing looks for "<?xml" to recognise the file.
	needsNoDeclaration bool
	// pairsKeys says that each <key> names the element after it.
	pairsKeys bool
}

// vocabularyOf goes by the root element's start tag.
func vocabularyOf(tag string) vocabulary {
	switch root := nameAt(tag, len("<")); {
	case root == "project" && strings.Contains(tag, "maven.apache.org/POM"):
		return vocabulary{isData: true, needsNoDeclaration: true, containers: "dependencies plugins properties modules profiles exclusions executions"}
	case root == "Project": // MSBuild
		return vocabulary{isData: true, needsNoDeclaration: true, keepsBreaks: true, containers: "Project PropertyGroup ItemGroup Target PackageReference ProjectReference"}
	case root == "plist":
		return vocabulary{isData: true, pairsKeys: true, containers: "dict array"}
	case root == "resources": // Android's values
		return vocabulary{isData: true, needsNoDeclaration: true, textual: "string item", containers: "resources style declare-styleable string-array plurals"}
	case strings.Contains(tag, "schemas.android.com/apk/res/android"): // layouts, drawables and manifests
		return vocabulary{isData: true, needsNoDeclaration: true, noText: true}
	case localName(root) == "svg":
		return vocabulary{isData: true, textual: "text tspan textPath title desc foreignObject flowRoot script style", containers: "svg g defs path rect circle ellipse line polyline polygon use stop"}
	case root == "xliff":
		return vocabulary{textual: "source target"}
	case kit.HoldsAny(tag, "/xaml", "avaloniaui", "/dotnet/2021/maui", "javafx.com/"): // ItemsSource must be set before SelectedItem.
		return vocabulary{setsInOrder: true, textual: "TextBlock Paragraph"}
	}
	return vocabulary{}
}

// holdsText reports whether an element is known to hold running text, whatever its content looks like.
func (v *vocabulary) holdsText(name string) bool {
	name = localName(name)
	return kit.Lists(v.textual, name) || (!v.isData && isTextElement(name)) || v.isInline(name)
}

// isTextElement knows those of XHTML, DocBook, DITA, TEI, XLIFF and their kin.
func isTextElement(name string) bool {
	switch name {
	case "p", "para", "simpara", "h1", "h2", "h3", "h4", "h5", "h6", "title", "subtitle", "caption", "shortdesc", "term", "text",
		"li", "dt", "dd", "td", "th", "div", "button", "blockquote", "l", "pre", "programlisting", "screen", "literallayout", "codeblock",
		"seg", "seg-source", "translation", "summary", "remarks", "mj-text":
		return true
	}
	return false
}

// isInline reports whether an element is one that stands between words, so that its parent holds running text.
func (v *vocabulary) isInline(name string) bool {
	if v.isData {
		return false
	}
	switch localName(name) {
	case "b", "i", "u", "em", "strong", "span", "br", "img", "sub", "sup", "tt", "kbd", "small", "big", "strike", "abbr", "tspan",
		"emphasis", "literal", "phrase", "ulink", "xref", "keycap", "guilabel", "replaceable", "ph", "codeph", "uicontrol", "hi", "mrk",
		"bold", "italic", "Run", "Span", "Bold", "Italic", "Underline", "Hyperlink", "LineBreak", "InlineUIContainer":
		return true
	}
	return false
}

// isContainer reports whether white space alone in an element is layout. Elsewhere it is a value: <string> </string>.
func (v *vocabulary) isContainer(name string) bool { return v.noText || kit.Lists(v.containers, name) }
