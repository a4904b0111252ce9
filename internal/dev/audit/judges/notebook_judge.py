"""nbformat, IPython's input transformer, Python's compiler and markdown-it as a judge, and black as the formatter."""

import ast
import hashlib
import json
import logging
import re
import sys
import tokenize
import warnings

import black
import nbformat
from IPython.core.displayhook import DisplayHook
from IPython.core.inputtransformer2 import TransformerManager
from markdown_it import MarkdownIt

LEFT_BY_A_RUN = {"execution", "ExecuteTime", "executionInfo", "papermill", "collapsed", "scrolled", "trusted", "id", "outputId", "colab"}
RUN_AS_PYTHON = {"time", "timeit", "capture", "prun"}
OTHER_PROGRAMS = {"bash", "sh", "javascript", "js"}

transformer = TransformerManager()
markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def is_quiet(source: str) -> bool:
    """Asks IPython whether a final semicolon hides the cell's value."""
    hook = DisplayHook.__new__(DisplayHook)
    history = type("History", (), {"input_hist_parsed": [source]})
    hook._trait_values = {"shell": type("Shell", (), {"history_manager": history})}
    return bool(hook.quiet())


def read_code(source: str) -> str:
    python = transformer.transform_cell(source)
    tree = ast.parse(python)
    if python.startswith("get_ipython().run_cell_magic("):
        name, arguments, body = (ast.literal_eval(argument) for argument in tree.body[0].value.args)
        if name in OTHER_PROGRAMS:
            raise ValueError("the judges of these languages speak for them")
        if name in RUN_AS_PYTHON:
            return repr((name, arguments, read_code(body)))
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            node.kind = None  # the u prefix
    return repr((ast.dump(tree), is_quiet(python)))


def read_markdown(source: str) -> str:
    parts = re.split(r"(<pre.*?</pre>)", re.sub(r"<!--.*?-->", "", markdown.render(source), flags=re.S), flags=re.S)
    return "".join(part if part.startswith("<pre") else " ".join(part.split()) for part in parts)


def read(text: str) -> str:
    notebook = nbformat.v4.to_notebook_json(json.loads(text))
    language_info = notebook.metadata.pop("language_info", {})
    notebook.metadata.pop("widgets", None)
    if notebook.nbformat != 4 or language_info.get("name", "python") != "python":
        raise ValueError("no notebook of IPython's")
    for cell in notebook.cells:
        for key in ("outputs", "execution_count", "id"):
            cell.pop(key, None)
        cell.metadata = {key: value for key, value in cell.metadata.items() if key not in LEFT_BY_A_RUN}
        cell.source = {"code": read_code, "markdown": read_markdown}.get(cell.cell_type, str)(cell.source)
    return hashlib.sha256(json.dumps(notebook, sort_keys=True).encode()).hexdigest()


def reformat(text: str, width: int) -> str:
    """Formats the cells of plain Python, and clears what the last run left."""
    notebook = nbformat.v4.to_notebook_json(json.loads(text))
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        cell.outputs, cell.execution_count = [], None
        if transformer.transform_cell(cell.source).strip() == cell.source.strip() and not is_quiet(cell.source):
            cell.source = black.format_str(cell.source, mode=black.Mode(line_length=width)).rstrip("\n")
    return nbformat.v4.writes_json(notebook) + "\n"


warnings.simplefilter("ignore")
logging.disable()
for line in sys.stdin.buffer:
    request = json.loads(line)
    try:
        text = reformat(request["text"], request["width"]) if "width" in request else read(request["text"])
        print(json.dumps({"text": text}), flush=True)
    except (SyntaxError, ValueError, AttributeError, KeyError, TypeError, tokenize.TokenError):
        print(json.dumps({"invalid": True}), flush=True)
