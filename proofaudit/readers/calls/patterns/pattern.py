"""A pattern names a call, and says what it means. docs/call-patterns.md describes each key."""

import functools
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from proofaudit.readers.calls.identifiers import WORD
from proofaudit.readers.yaml.values import load_yaml

FRAMEWORKS = Path(__file__).parent / "frameworks"
SELECTOR = re.compile(r"\$(?:\{([^}]+)\}|(\w+(?:\(\))?(?:\.\w+(?:\(\))?)*))")
NAMED_PARTS = (
    *("ALL", "REST", "LAST", "JOINED", "KEY", "KEYS", "CALL", "CALLS", "CHAIN", "RECEIVER", "HINT"),
    *("TYPE", "TYPES", "CLASS", "BASE", "FUNCTION", "ANNOTATIONS", "SIBLINGS", "FILE", "NAME"),
)
_IDENTIFIERS = "<operationId>"
_VALUES = ("gives", "formats", "setting")
_ROLES = (
    *("serves", "prefix", "requests", "base", "operation", "sets_method"),
    *("publishes", "consumes", "binds", "hides", *_VALUES),
)
_TEMPLATES = (
    *_ROLES,
    *("method", "of", "named", "default", "exchange", "key", "through", "only", "without"),
)

Templates = list[str]
"""The first for which the call has every part counts."""


class CallPattern(Struct, forbid_unknown_fields=True, kw_only=True):
    call: str = ""
    file: str = ""
    # Conditions
    on: str | None = None
    bare: bool | None = None
    marks: Literal["", "class", "function"] = ""
    arguments: int = 0
    when: dict[str, str] = {}
    unless: dict[str, str] = {}
    # Meanings
    serves: Templates = []
    prefix: Templates = []
    requests: Templates = []
    base: Templates = []
    operation: Templates = []
    sets_method: Templates = []
    publishes: Templates = []
    consumes: Templates = []
    binds: Templates = []
    hides: Templates = []
    gives: Templates = []
    formats: Templates = []
    setting: Templates = []
    # Details
    method: Templates = []
    of: Templates = []
    named: Templates = []
    everywhere: bool = False
    replaces: bool = False
    actions: dict[str, str] = {}
    only: Templates = []
    without: Templates = []
    exchange: Templates = []
    key: Templates = []
    through: Templates = []
    typed: bool = False
    default: Templates = []
    guess: bool = False

    def __post_init__(self) -> None:
        if bool(self.call) == bool(self.file):
            raise ValueError("needs either `call` or `file`")
        if not any(getattr(self, role) for role in _ROLES):
            raise ValueError(f"needs one of {', '.join(f'`{role}`' for role in _ROLES)}")
        if self.file and not self.serves:
            raise ValueError("`file` needs `serves`")
        for group in re.findall(r"\$(\d)", self.serves[0]) if self.file else ():
            if int(group) > re.compile(self.file).groups:
                raise ValueError(f"`file` has no group {group}")
        if any(action.count(" ") != 1 for action in self.actions.values()):
            raise ValueError("each of `actions` needs a method and a path, as in `GET /{id}`")

    @property
    def is_of_values(self) -> bool:
        return bool(self.gives or self.formats or self.setting)


class Framework(Struct, forbid_unknown_fields=True, kw_only=True, dict=True):
    patterns: list[CallPattern]
    languages: list[str] = []
    """None means all."""
    clues: list[str] = []
    """Only a file that has one of these texts is searched. None means every file."""
    libraries: list[str] = []
    """To import one of these with no event to show for it is a blind spot."""
    clients: list[str] = []
    """To import one of these is a blind spot, until a team's own pattern describes a request."""
    controllers: str = ""
    """The annotations of a class that serves the routes which it inherits from a library."""
    manifest: str = ""
    """A text that one of the component's package.json files must have."""
    rooted: str = ""
    """A route that starts so takes no prefix."""
    keeps_slash: bool = False
    """A slash at the end of a route is part of it."""
    tokens: dict[str, str] = {}
    prefix_settings: list[str] = []
    host_settings: list[str] = []
    name: str = ""

    @functools.cached_property
    def encoded_clues(self) -> list[bytes]:
        return [clue.encode() for clue in self.clues]

    @functools.cached_property
    def searches_all(self) -> bool:
        return not self.clues and any(x.call and not x.is_of_values for x in self.patterns)

    def speaks(self, language: str) -> bool:
        return not self.languages or language in self.languages


# Implements: SW-REQ-644
def own_pattern(entry: Any) -> Framework:
    """One entry of `project.patterns`. A ValueError says what is wrong with it."""
    try:
        pattern = msgspec.convert(_listed(entry), CallPattern, strict=False)
        conditions = (*pattern.when.values(), *pattern.unless.values())
        for expression in (
            pattern.call,
            pattern.file,
            pattern.on or "",
            *conditions,
            *(pattern.method if pattern.file else ()),
        ):
            re.compile(expression)
    except re.error as error:
        raise ValueError(f"has a faulty regular expression, `{error.pattern!s}`: {error}") from None
    except msgspec.ValidationError as error:
        raise ValueError(f"is faulty: {str(error).replace('`$.', '`')}") from None
    for template in (x for key in _TEMPLATES for x in getattr(pattern, key)):
        for match in SELECTOR.finditer(template):
            first = re.split(r"[.|]", match[1] or match[2])[0]
            if first.isupper() and first not in NAMED_PARTS:
                raise ValueError(f"has `${first}`, which is none of ${', $'.join(NAMED_PARTS)}")
    is_plain = re.fullmatch(r"[\w|]+", pattern.call)
    return Framework(patterns=[pattern], clues=pattern.call.split("|") if is_plain else [])


@functools.cache
def frameworks() -> list[Framework]:
    found = []
    for file in sorted(FRAMEWORKS.glob("*/*.yaml")):
        data = load_yaml(file.read_text("utf-8"), file.name)
        data |= {"name": file.stem, "patterns": list(map(_listed, data["patterns"]))}
        found.append(msgspec.convert(data, Framework, strict=False))
    return found


def _listed(entry: Any) -> Any:
    """A single template may stand for a list of one."""
    if not isinstance(entry, dict):
        return entry
    return {k: [v] if k in _TEMPLATES and isinstance(v, str) else v for k, v in entry.items()}


def _knowing(framework: Framework, identifiers: Collection[str]) -> Framework:
    if framework.clues != [_IDENTIFIERS]:
        return framework
    spelled = [WORD.findall(name) for name in sorted(identifiers)]
    names = "|".join("_?".join(words) for words in spelled if words)
    clues = {
        f".{first(joint.join(map(case, words)))}"
        for words in spelled
        for joint, case in (("", str), ("", str.capitalize), ("_", str.lower))
        for first in (str, lambda name: name[:1].lower() + name[1:])
    }
    patterns = [replace(x, call=x.call.replace(_IDENTIFIERS, names)) for x in framework.patterns]
    return replace(framework, clues=sorted(clues), patterns=patterns if names else [])


class PatternSet:
    """A team's own patterns come first, and guesses last."""

    def __init__(self, own: Sequence[Framework] = (), identifiers: Collection[str] = ()) -> None:
        """`identifiers` are the `operationId` values of the project's API files."""
        self.frameworks = [*own, *(_knowing(x, identifiers) for x in frameworks())]
        self._named: dict[tuple[str, str], list[tuple[Framework, CallPattern]]] = {}
        self._spoken: dict[str, list[tuple[re.Pattern[str], Framework, CallPattern]]] = {}

    def named(self, language: str, name: str) -> list[tuple[Framework, CallPattern]]:
        if (found := self._named.get((language, name))) is not None:
            return found
        if language not in self._spoken:
            spoken = [(f, p) for f in self.frameworks if f.speaks(language) for p in f.patterns]
            spoken.sort(key=lambda x: x[1].guess and not x[1].of)
            self._spoken[language] = [(re.compile(p.call), f, p) for f, p in spoken if p.call]
        found = [(f, p) for call, f, p in self._spoken[language] if call.fullmatch(name)]
        return self._named.setdefault((language, name), found)

    def of_values(self, language: str, name: str) -> list[CallPattern]:
        return [pattern for _, pattern in self.named(language, name) if pattern.is_of_values]
