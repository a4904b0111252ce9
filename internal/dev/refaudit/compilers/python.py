"""Drives Pyright's language server; script.go has the protocol."""

from __future__ import annotations

import ast
import functools
import itertools
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Function = ast.FunctionDef | ast.AsyncFunctionDef


class Source:
    def __init__(self, content: bytes) -> None:
        self.content = content
        self.lines = content.splitlines(keepends=True) + [b""]
        self.starts = [0, *itertools.accumulate(map(len, self.lines))]
        if content.startswith(b"\xef\xbb\xbf"):  # ast does not count it
            self.starts[0] = 3
            self.lines[0] = self.lines[0][3:]
        self.tree = ast.parse(content)

    def start(self, node: Any) -> int:
        return self.starts[node.lineno - 1] + node.col_offset

    def end(self, node: Any) -> int:
        return self.starts[node.end_lineno - 1] + node.end_col_offset

    def name(self, function: Function) -> int:
        return self.content.index(function.name.encode(), self.content.index(b"def", self.start(function)) + 3)

    def offset(self, at: Json) -> int:
        """The language server counts in UTF-16."""
        before = self.lines[at["line"]].decode().encode("utf-16-le")[: 2 * at["character"]]
        return self.starts[at["line"]] + len(before.decode("utf-16-le").encode())


parse = functools.lru_cache(maxsize=1000)(Source)


def read(path: str) -> Source:
    return parse(Path(path).read_bytes())


class Pyright:
    def __init__(self, tools: str) -> None:
        # This takes the place of the project's own settings, which may leave files or rules out.
        settings = {
            "typeCheckingMode": "standard",
            "extraPaths": ["src"],
            "pythonPlatform": "All",
            "enableTypeIgnoreComments": False,
            "enableReachabilityAnalysis": False,
        }
        Path("pyrightconfig.json").write_text(json.dumps(settings))
        server = ["node", f"{tools}/node_modules/pyright/langserver.index.js", "--stdio"]
        self.process = subprocess.Popen(server, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.numbers = itertools.count(1)
        self.opened: dict[str, bytes] = {}
        root = Path.cwd().as_uri()
        capabilities = {"textDocument": {"diagnostic": {"dynamicRegistration": True}}}
        self.ask("initialize", {"rootUri": root, "workspaceFolders": [{"uri": root, "name": "project"}], "capabilities": capabilities})
        self.send({"method": "initialized", "params": {}})
        self.send({"method": "workspace/didChangeConfiguration", "params": {"settings": {}}})

    def send(self, message: Json) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def ask(self, method: str, parameters: Json) -> Json:
        assert self.process.stdout
        self.send({"id": next(self.numbers), "method": method, "params": parameters})
        while True:
            length = int(self.process.stdout.readline().removeprefix(b"Content-Length:"))
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(length))
            if "error" in message:
                raise RuntimeError(message["error"])
            if "method" not in message:
                return message["result"]
            if "id" in message:
                self.send({"id": message["id"], "result": None})

    def update(self, paths: list[str]) -> None:
        for path in paths:
            content = Path(path).read_bytes()
            if self.opened.get(path) == content:
                continue
            document = {"uri": Path(path).absolute().as_uri(), "version": next(self.numbers)}
            text = content.decode("utf-8-sig")
            if path in self.opened:
                self.send({"method": "textDocument/didChange", "params": {"textDocument": document, "contentChanges": [{"text": text}]}})
            else:
                self.send({"method": "textDocument/didOpen", "params": {"textDocument": {**document, "languageId": "python", "text": text}}})
            self.opened[path] = content

    def errors(self, path: str) -> list[Json]:
        report = self.ask("textDocument/diagnostic", {"textDocument": {"uri": Path(path).absolute().as_uri()}})
        return [item for item in report["items"] if item.get("severity") == 1]


def parameter(source: Source, function: Function) -> Json:
    """Adds a keyword-only parameter, since an optional argument could fill a positional one."""
    arguments = function.args
    positional = [*arguments.posonlyargs, *arguments.args, *arguments.defaults]
    if arguments.kwonlyargs:
        at, text = source.start(arguments.kwonlyargs[0]), "audit_extra: int, "
    elif arguments.vararg:
        at, text = source.end(arguments.vararg), ", audit_extra: int"
    elif arguments.kwarg:
        at, text = source.content.rindex(b"**", 0, source.start(arguments.kwarg)), "*, audit_extra: int, "
    elif positional:
        at, text = max(map(source.end, positional)), ", *, audit_extra: int"
        if arguments.posonlyargs and not arguments.args:
            at = source.content.index(b"/", at) + 1
    else:
        at, text = source.content.index(b"(", source.name(function)) + 1, "*, audit_extra: int"
    return {"start": at, "end": at, "text": text}


def declarations(path: str, scope: ast.Module | ast.ClassDef) -> Iterator[Json]:
    source = read(path)
    is_class = isinstance(scope, ast.ClassDef)
    is_protocol = is_class and any("Protocol" in ast.unparse(base) for base in scope.bases)
    for name, group in itertools.groupby(scope.body, lambda node: node.name if isinstance(node, Function) else ""):
        overloads: list[Any] = list(group)
        if not name:
            for node in overloads:
                if isinstance(node, ast.ClassDef):
                    yield from declarations(path, node)
            continue
        decorators = " ".join(ast.unparse(decorator) for node in overloads for decorator in node.decorator_list)
        if re.fullmatch(r"__\w+__", name) or re.search(r"property\b|\.(setter|getter|deleter)\b", decorators):
            continue
        start = source.start(overloads[0])
        if overloads[0].decorator_list:
            start = source.content.rindex(b"@", 0, source.start(overloads[0].decorator_list[0]))
        yield {
            "path": path,
            "name": name,
            "method": is_class,
            "abstract": is_protocol or "abstractmethod" in decorators,
            "start": start,
            "end": source.end(overloads[-1]),
            "names": [source.name(node) for node in overloads],
            "parameters": [parameter(source, node) for node in overloads],
        }


def head(source: Source, node: ast.AST, name: str) -> int | None:
    """Finds the name in name, x.name, a call of either, or an import."""
    match node:
        case ast.Call():
            return head(source, node.func, name)
        case ast.Attribute() if node.attr == name:
            return source.end(node) - len(name.encode())
        case ast.Name(id=found) | ast.alias(name=found) if found == name:
            return source.start(node)
    return None


def implementation(paths: list[str], message: str, name: str) -> Json | None:
    """Finds the method of a class that a message calls abstract, or unfit for a protocol."""
    blamed = re.search(r'abstract class "(\w+)"|"(\w+)(?:\[.*\])?" is incompatible with protocol', message)
    if not blamed or not re.search(rf'\b{name}(Renamed)?"', message):
        return None
    for path in paths:
        for node in ast.walk(read(path).tree):
            if isinstance(node, ast.ClassDef) and node.name in blamed.groups():
                for member in node.body:
                    if isinstance(member, Function) and member.name == name:
                        return {"path": path, "offset": read(path).name(member)}
    return None


def complaint(path: str, error: Json, name: str, candidates: list[str]) -> Json:
    source = read(path)
    start, end = source.offset(error["range"]["start"]), source.offset(error["range"]["end"])
    result = {"path": path, "offset": start, "message": error["message"]}
    if not name:
        return result
    found = None
    for node in ast.walk(source.tree):  # outer nodes come first
        if isinstance(node, Function) and node.name == name and source.name(node) == start:
            return {**result, "name": {"path": path, "offset": start}, "implements": True}
        if isinstance(node, ast.expr | ast.alias) and source.start(node) <= start and end <= source.end(node):
            inner = head(source, node, name)
            found = found if inner is None else inner
    if found is not None:
        return {**result, "name": {"path": path, "offset": found}}
    return {**result, "name": implementation(candidates, error["message"], name), "implements": True}


def is_readable(path: str) -> bool:
    try:
        read(path).content.decode()
    except (SyntaxError, ValueError):
        return False
    return True


def main() -> None:
    pyright = Pyright(sys.argv[1])
    files: list[str] = []
    try:
        for request in sys.stdin:
            command, *fields = request.rstrip("\n").split("\t")
            if command == "survey":
                files = [path for path in fields if is_readable(path)]
                found = [d for path in files if path.endswith(".py") for d in declarations(path, read(path).tree)]
                print(json.dumps({"files": files, "declarations": found}), flush=True)
                continue
            name, abstract, _, *paths = fields
            pyright.update(files)
            candidates = paths if abstract == "true" else []
            print(json.dumps([complaint(path, error, name, candidates) for path in paths for error in pyright.errors(path)]), flush=True)
    finally:
        pyright.process.kill()
        pyright.process.wait()


main()
