"""Python's json and tomllib, and PyYAML, as judges. The argument names the language."""

import json
import sys
import tomllib
from collections.abc import Callable

import yaml


def read_json(text: str) -> object:
    # Pairs keep the order of keys, and their duplicates.
    return json.loads(text, object_pairs_hook=lambda pairs: {"pairs": pairs})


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
    try:
        print(json.dumps({"text": ascii(read(json.loads(line)["text"]))}), flush=True)
    except (ValueError, yaml.YAMLError, RecursionError):
        print(json.dumps({"invalid": True}), flush=True)
