"""Jinja's parser as the judge of a template or, behind PyYAML, of Ansible's YAML. The argument says which."""

import itertools
import json
import sys

import jinja2
import yaml
from jinja2 import nodes

CONDITIONS = {"when", "changed_when", "failed_when", "until"}

# A template does not say how its white space is trimmed, so it is read in every way.
environments = {
    (trim, lstrip): jinja2.Environment(
        trim_blocks=trim, lstrip_blocks=lstrip, keep_trailing_newline=True, extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"]
    )
    for trim, lstrip in itertools.product([False, True], repeat=2)
}
for_ansible = environments[True, False]


def parse(environment: jinja2.Environment, text: str) -> str:
    """Joins the texts that a comment has parted."""
    tree = environment.parse(text)
    for output in tree.find_all(nodes.Output):
        joined: list[nodes.Expr] = []
        for is_text, run in itertools.groupby(output.nodes, lambda node: isinstance(node, nodes.TemplateData)):
            joined += [nodes.TemplateData("".join(node.data for node in run))] if is_text else run
        output.nodes = joined
    return repr(tree)


def read_template(text: str) -> object:
    return [parse(environment, text) for environment in environments.values()]


def read_value(value: str, is_condition: bool) -> str:
    has_tags = any(mark in value for mark in ("{{", "{%", "{#"))
    try:
        if has_tags or is_condition:
            return parse(for_ansible, value if has_tags else "{{ " + value + " }}")
    except jinja2.TemplateSyntaxError:
        return "a value that fails when it is used"
    return repr(value)


def read_node(node: yaml.Node, is_rendered: bool = True, is_condition: bool = False) -> object:
    is_rendered = is_rendered and not node.tag.startswith("!")
    if isinstance(node, yaml.MappingNode):
        pairs = [(read_node(key, False), read_node(value, is_rendered, str(key.value) in CONDITIONS)) for key, value in node.value]
        return node.tag, pairs
    if isinstance(node, yaml.SequenceNode):
        return node.tag, [read_node(item, is_rendered, is_condition) for item in node.value]
    return node.tag, read_value(node.value, is_condition) if is_rendered else node.value


def read_ansible(text: str) -> object:
    return [read_node(document) for document in yaml.compose_all(text, yaml.SafeLoader)]


read = {"jinja": read_template, "ansible": read_ansible}[sys.argv[1]]
for line in sys.stdin.buffer:
    try:
        print(json.dumps({"text": ascii(read(json.loads(line)["text"]))}), flush=True)
    except (jinja2.TemplateSyntaxError, yaml.YAMLError, ValueError, RecursionError):
        print(json.dumps({"invalid": True}), flush=True)
