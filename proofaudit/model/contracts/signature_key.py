"""A key under which signatures that differ only in spelling are equal."""

import re
from collections.abc import Iterator

from proofaudit.model.contracts.operation import MAX_SIGNATURE, read_signature
from proofaudit.model.spelling import fold, one_line

_TOKEN = re.compile(r"\w+|\S")
_NAME = re.compile(r"[a-z_]\w*")
_PLACEHOLDER = re.compile(
    r"(?<![\w\]>)])(?:\$?\{\{? ?[\w-]+ ?(?:: ?(?P<after>\w+) ?)?\}\}?)"
    r"|(?<=[/=])(?:<(?:(?P<before>\w+):)?\w+>|\[\w+\]|:\w+)"
)
_DECLARATION = re.compile(
    r"(?:(?:async|def|fn|fun|func|function|pub|public|rpc|static) )*"
    r"(?:\(|[\w.:/#]+ ?\(|[\w.<>\[\]*&]+ [\w.:*&]+\()"
)
# Lower-case words that say something about a parameter's type, and so are not its name.
_TYPE_WORD = re.compile(
    r"u?int\d*|[iuf](?:\d+|size)|float\d*|complex\d+|\w+_t|any|bigint|bool|boolean|byte|bytes|chan"
    r"|char|const|decimal|dict|double|error|func|interface|list|long|map|number|object|rune|set"
    r"|short|signed|str|stream|string|struct|tuple|uintptr|unknown|unsigned|void"
)
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}


# Implements: SW-REQ-204
def signature_key(signature: str) -> str:
    text = one_line(signature.replace("`", " ").replace("→", "->")).rstrip(".; ")
    if len(text) <= MAX_SIGNATURE:
        reading = read_signature(text)
        if reading and reading.operation.kind == "http":
            path, _, query = _blank_placeholders(reading.operation.target).partition("?")
            fields = "&".join(sorted(query.split("&")))
            text = f"{reading.operation.method} {path.rstrip('/')}?{fields} {reading.rest}"
        elif reading:
            name = f"{reading.operation.target}.{reading.operation.method}"
            text = name + _without_parameter_names(reading.rest)
        elif _DECLARATION.match(text):
            text = _without_parameter_names(text)
        text = _blank_placeholders(text).rstrip("/")
    return " ".join(_TOKEN.findall(fold(text)))


def _blank_placeholders(text: str) -> str:
    return _PLACEHOLDER.sub(lambda match: f"{{:{match['after'] or match['before'] or ''}:}}", text)


def _without_parameter_names(text: str) -> str:
    """Rewrites the lists in parentheses, but not a remark that follows other words."""
    result: list[str] = []
    for piece in _split(text, "()"):
        gap = result[-1].split() if len(result) > 1 else []
        if piece.startswith("(") and piece.endswith(")") and len(gap) <= 1:
            parameters = filter(None, (p.strip(", ") for p in _split(piece[1:-1], ",")))
            piece = f"({','.join(map(_type_of, parameters))})"
        result.append(piece)
    return "".join(result)


def _split(text: str, marks: str) -> Iterator[str]:
    """Cuts at the marks that stand in no brackets: before `(` and `,`, and after `)`."""
    waiting: list[str] = []
    start = 0
    for index, character in enumerate(text):
        if character in marks and character != ")" and not waiting:
            yield text[start:index]
            start = index
        if character in _CLOSERS:
            waiting.append(_CLOSERS[character])
        elif waiting and character == waiting[-1]:
            waiting.pop()
            if character == ")" and ")" in marks and not waiting:
                yield text[start : index + 1]
                start = index + 1
    yield text[start:]


def _type_of(parameter: str) -> str:
    """`id: int`, `id int` and `int id` all give `int`. A default value stays."""
    if match := re.fullmatch(r"([*.]*)\w+ ?(\??) ?:(?!:)(.*)", parameter):
        return "".join(match.groups())
    declared, equals, default = (part.strip() for part in parameter.partition("="))
    first, _, after = declared.partition(" ")
    last = re.split(r"[ *&]", declared)[-1]
    if _is_name(first):
        declared = after or "_"
    elif last != declared and _is_name(last):
        declared = declared.removesuffix(last)
    elif _TYPE_WORD.fullmatch(after) and first.isidentifier() and not _TYPE_WORD.fullmatch(first):
        declared = after
    return declared + equals + default


def _is_name(word: str) -> bool:
    return bool(_NAME.fullmatch(word)) and not _TYPE_WORD.fullmatch(word)
