"""Python's json and tomllib, and PyYAML, as judges. The argument names the language."""

import json
import re
import sys
import tomllib
from collections.abc import Callable

import yaml

STRING = r'("(?:[^"\\]|\\.)*")'


def read_json(text: str) -> object:
    # Pairs keep the order of keys, and their duplicates.
    return json.loads(text, object_pairs_hook=lambda pairs: {"pairs": pairs})


def without_comments(text: str) -> str:
    return re.sub(STRING + r"|//[^\r\n]*|/\*[\s\S]*?\*/", lambda found: found[1] or " ", text)


def without_extensions(text: str) -> str:
    """Drops the comments and trailing commas that TypeScript and VS Code allow in their configuration."""
    return re.sub(STRING + r"|([\[{,]\s*,)|,(?=\s*[\]}])", lambda found: found[1] or found[2] or "", without_comments(text))


def read_yaml(text: str) -> object:
    # Composing finds unknown anchors; the events hold the rest, whatever the tags.
    list(yaml.compose_all(text, yaml.SafeLoader))
    resolver = yaml.resolver.Resolver()
    events = []
    for event in yaml.parse(text, yaml.SafeLoader):
        tag, value = getattr(event, "tag", None), getattr(event, "value", None)
        if isinstance(event, yaml.ScalarEvent):
            tag = tag or resolver.resolve(yaml.ScalarNode, value, event.implicit)
        events.append((type(event).__name__, getattr(event, "anchor", None), tag, value))
    return events


readers: dict[str, Callable[[str], object]] = {"json": read_json, "toml": tomllib.loads, "yaml": read_yaml}
read = readers[sys.argv[1]]
for line in sys.stdin.buffer:
    request = json.loads(line)
    is_config = re.search(r"(^|/)([tj]sconfig[^/]*|\.vscode/(settings|launch|tasks|extensions))\.json$|\.jsonc$|\.code-workspace$|bun\.lock$", request["path"])
    has_comments = re.search(r"(^|/)(\.?devcontainer|\.eslintrc|tslint|api-extractor)\.json$", request["path"])
    try:
        text = without_comments(request["text"]) if has_comments else request["text"]
        text = without_extensions(text) if is_config else text
        print(json.dumps({"text": ascii(read(text))}), flush=True)
    except (ValueError, yaml.YAMLError, RecursionError):
        print(json.dumps({"invalid": True}), flush=True)
