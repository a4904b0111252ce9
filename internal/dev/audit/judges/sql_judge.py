"""PostgreSQL's parser, as libpg_query packs it, as a judge. Nothing that it reads is run."""

import ctypes
import json
import re
import sys


class Parsed(ctypes.Structure):
    _fields_ = [("tree", ctypes.c_char_p), ("stderr", ctypes.c_char_p), ("error", ctypes.c_void_p)]


library = ctypes.CDLL("libpg_query.so.1504.0")
library.pg_query_parse.restype = Parsed
library.pg_query_free_parse_result.argtypes = [Parsed]


def without_positions(node: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in node.items() if key not in ("location", "stmt_location", "stmt_len")}


def as_statement(command: re.Match[str]) -> str:
    return f"; SELECT x'{command[1].encode().hex()}';"


def read(text: str) -> str | None:
    # A command for psql, such as \echo, takes the rest of its line.
    text = re.sub(r"(?m)^[ \t]*(\\[a-z].*?)[ \t\r]*$", as_statement, text)
    parsed = library.pg_query_parse(text.encode())
    form = None if parsed.error else ascii(json.loads(parsed.tree.decode(errors="replace"), object_hook=without_positions))
    library.pg_query_free_parse_result(parsed)
    return form


for line in sys.stdin.buffer:
    form = read(json.loads(line)["text"])
    print(json.dumps({"invalid": True} if form is None else {"text": form}), flush=True)
