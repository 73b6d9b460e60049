"""`.env` files, a Dockerfile's `ENV`, and `${NAME:-default}`."""

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping

from proofaudit.model.location import Location
from proofaudit.readers.deployment.service import EnvironmentVariable

_MAX_VALUE = 4096
_MAX_NESTING = 8
_INNERMOST = re.compile(r"\$(?:(\w+)|\{(\w+)(?:(:?)([-+?])([^{}$]*))?\})")
_ASSIGNMENT = re.compile(
    r"""^[ \t]*+(?:export[ \t]++)?([\w.-]++)[ \t]*+[=:][ \t]*+"""
    r"""(?:'([^']*+)'|"((?:\\.|[^"\\])*+)"|(.*))""",
    re.MULTILINE,
)
_ENV = re.compile(r"^[ \t]*+ENV[ \t]++((?:.*\\[ \t\r]*+\n)*+.*)", re.MULTILINE | re.IGNORECASE)
_ENV_PAIR = re.compile(r"""([\w.-]++)=(?:"([^"]*+)"|'([^']*+)'|([^\s\\]*+))""")
# Noncharacters stand for the signs of text that is finished, while the rest is filled in.
_HIDE = str.maketrans("${}", "\ufdd3\ufdd4\ufdd5")
_SHOW = str.maketrans("\ufdd3\ufdd4\ufdd5", "${}")


def interpolate(text: str, values: Mapping[str, str]) -> str:
    """As Compose does it, except that a name with no value and no default stays as `${NAME}`."""

    def filled(found: re.Match[str]) -> str:
        bare, braced, colon, operator, other = found.groups()
        value = values.get(bare or braced)
        is_set = bool(value) if colon else value is not None
        if operator == "+":
            value = other if is_set else ""
        elif operator == "-" and not is_set:
            value = other
        return (f"${{{bare or braced}}}" if value is None else value).translate(_HIDE)

    text = text.replace("$$", "$".translate(_HIDE))
    for _ in range(_MAX_NESTING):
        text, count = _INNERMOST.subn(filled, text[:_MAX_VALUE])
        if not count:
            break
    return text[:_MAX_VALUE].translate(_SHOW)


def values_of(variables: Iterable[EnvironmentVariable]) -> dict[str, str]:
    return {variable.name: variable.value for variable in variables}


def read_env_file(text: str, path: str, outer: Mapping[str, str]) -> Iterator[EnvironmentVariable]:
    values = ChainMap({}, dict(outer))
    for line, found in _with_lines(_ASSIGNMENT, text):
        name, literal, quoted, plain = found.groups()
        written = quoted or re.split(r"[ \t]#", plain or "")[0].strip()
        values[name] = interpolate(written, values) if literal is None else literal
        yield EnvironmentVariable(name, values[name], Location(path, line))


def read_dockerfile_env(text: str, path: str) -> Iterator[EnvironmentVariable]:
    values: dict[str, str] = {}
    for line, instruction in _with_lines(_ENV, text):
        body = instruction[1]
        pairs = [(n, x[1], x[2] or x[3] or x[4] or "") for n, x in _with_lines(_ENV_PAIR, body)]
        if spaced := re.match(r"([\w.-]+)[ \t]+(.*)", body):
            pairs = [(1, spaced[1], spaced[2].strip().strip("\"'"))]
        for offset, name, written in pairs:
            values[name] = interpolate(written, values)
            yield EnvironmentVariable(name, values[name], Location(path, line + offset - 1))


def _with_lines(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, re.Match[str]]]:
    line, position = 1, 0
    for found in pattern.finditer(text):
        line += text.count("\n", position, found.start())
        position = found.start()
        yield line, found
