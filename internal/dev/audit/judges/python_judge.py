"""Python's own compiler as a judge, and black as the formatter."""

import ast
import hashlib
import json
import sys
import warnings


def read(text: str) -> str:
    # From bytes, so that the coding line counts.
    tree = ast.parse(text.encode())
    compile(tree, "audit", "exec", dont_inherit=True)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            node.kind = None  # the u prefix
        elif isinstance(node, ast.Delete) and len(node.targets) == 1 and isinstance(node.targets[0], ast.Tuple):
            node.targets = node.targets[0].elts  # "del (a, b)" compiles as "del a, b"
    return hashlib.sha256(ascii(ast.dump(tree)).encode()).hexdigest()


def reformat(text: str, width: int) -> str:
    import black

    # The magic trailing comma would keep a wider line from being joined.
    return black.format_str(text, mode=black.Mode(line_length=width, magic_trailing_comma=width < 88))


warnings.simplefilter("ignore")
for line in sys.stdin.buffer:
    request = json.loads(line)
    try:
        text = reformat(request["text"], request["width"]) if "width" in request else read(request["text"])
        print(json.dumps({"text": text}), flush=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        print(json.dumps({"invalid": True}), flush=True)
