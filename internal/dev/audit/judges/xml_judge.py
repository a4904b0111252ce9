"""Expat as a judge. The form is its tree, without comments and without the layout of elements that hold no text."""

import json
import sys
from dataclasses import dataclass, field
from xml.parsers import expat

SPACES = " \t\r\n"
# By root element: those that hold text whatever they look like, and those whose text nothing reads.
TEXTUAL = {"resources": {"string", "item"}, "svg": {"text", "tspan", "textPath", "title", "desc", "foreignObject"}}
TEXTLESS = {
    "project": {"dependencies", "plugins", "properties", "modules", "profiles", "exclusions", "executions"},
    "Project": {"Project", "PropertyGroup", "ItemGroup", "Target", "PackageReference", "ProjectReference"},
    "plist": {"dict", "array"},
    "resources": {"resources", "style", "declare-styleable", "string-array", "plurals"},
    "svg": {"svg", "g", "defs", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "use", "stop"},
}


@dataclass
class Element:
    name: str
    attributes: dict[str, str]
    content: list["Element | str"] = field(default_factory=list)


def parse(text: str) -> Element:
    """Gives the document as an element. Instructions and declarations are elements too."""
    stack = [Element("", {})]

    def add(name: str, *facts: object) -> None:
        stack[-1].content.append(Element(name, {"": repr(facts)}))

    def start(name: str, attributes: dict[str, str]) -> None:
        stack.append(Element(name, attributes))
        stack[-2].content.append(stack[-1])

    def characters(data: str) -> None:
        content = stack[-1].content
        if content and isinstance(content[-1], str):
            content[-1] += data
        else:
            content.append(data)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = characters
    parser.ProcessingInstructionHandler = lambda *facts: add("?", *facts)
    parser.StartDoctypeDeclHandler = lambda *facts: add("!doctype", *facts)
    parser.EntityDeclHandler = lambda *facts: add("!entity", *facts)
    parser.SkippedEntityHandler = lambda name, _: characters(f"\0{name};")
    parser.Parse(text.encode(), True)
    return stack[0]


def reduce(element: Element, root: Element, preserves: bool, in_text: bool) -> object:
    attributes = dict(element.attributes)
    if "xsi:schemaLocation" in attributes:
        attributes["xsi:schemaLocation"] = " ".join(attributes["xsi:schemaLocation"].split())
    if "xml:space" in attributes:
        preserves = attributes["xml:space"] != "default"
    texts = [part for part in element.content if isinstance(part, str)]
    in_text = in_text or any(text.strip(SPACES) for text in texts) or element.name in TEXTUAL.get(root.name, ())
    is_android_view = root.name != "resources" and any("/apk/res/android" in value for value in root.attributes.values())
    is_value = len(texts) == len(element.content) and not is_android_view and element.name not in TEXTLESS.get(root.name, ())
    content = [
        part if isinstance(part, str) else reduce(part, root, preserves, in_text)
        for part in element.content
        if isinstance(part, Element) or preserves or in_text or is_value
    ]
    return element.name, sorted(attributes.items()), content


def read(text: str) -> object:
    document = parse(text)
    root = next(part for part in document.content if isinstance(part, Element) and part.name[0] not in "?!")
    return reduce(document, root, False, False)


for line in sys.stdin.buffer:
    try:
        print(json.dumps({"text": ascii(read(json.loads(line)["text"]))}), flush=True)
    except (expat.ExpatError, ValueError, LookupError, RecursionError):
        print(json.dumps({"invalid": True}), flush=True)
