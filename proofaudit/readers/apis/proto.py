"""The RPCs of a .proto file, and the HTTP routes that `google.api.http` options give them."""

import re
from collections.abc import Iterator

from proofaudit.model.contracts.operation import HTTP_METHODS, Operation
from proofaudit.model.errors import InputError

_TOKEN = re.compile(
    r"""//[^\n]*+|/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|[\w.]++|\S|\n""",
    re.DOTALL,
)
_BOUND_VARIABLE = re.compile(r"\{[\w.]+=([^{}]*)\}")


def read_proto(text: str, path: str) -> list[Operation]:
    """An HTTP route has its service's name as `identifier`, so that `FILE#Service` can pick it."""
    tokens = [*_tokens(text), ("", 0), ("", 0)]
    package = service = ""
    opened: list[int] = []
    rpcs: list[tuple[str, str, int]] = []
    routes: list[Operation] = []
    for index, (word, line) in enumerate(tokens[:-2]):
        following, after = tokens[index + 1][0], tokens[index + 2][0]
        if word == "{":
            opened.append(line)
        elif word == "}":
            if not opened:
                raise InputError(path, line, "has a `}` that closes nothing")
            opened.pop()
            service = service if opened else ""
        elif not opened and word == "package" and after == ";":
            package = following
        elif not opened and word == "service" and after == "{":
            service = following
        elif service and len(opened) == 1 and word == "rpc" and after == "(":
            rpcs.append((service, following, line))
        elif service and word.removeprefix(".") in HTTP_METHODS and after[1:2] == "/":
            target = _BOUND_VARIABLE.sub(_expand, after[1:-1])
            method = word.removeprefix(".").upper()
            routes.append(Operation("http", method, target, path, line, identifier=service))
    if opened:
        raise InputError(path, opened[-1], "has a `{` that is never closed")
    prefix = f"{package}." if package else ""
    return [Operation("rpc", name, prefix + of, path, line) for of, name, line in rpcs] + routes


def _expand(match: re.Match[str]) -> str:
    """`{name=shelves/*}` stands for `shelves/{}`."""
    return re.sub(r"\*+", "{id}", match[1])


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token != "\n" and not token.startswith(("//", "/*")):
            yield token, line
        line += token.count("\n")
