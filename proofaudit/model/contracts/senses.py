"""What a signature may mean, read as loosely as people write. Only twins are found this way."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from proofaudit.model.contracts.operation import (
    HTTP_METHODS,
    MAX_SIGNATURE,
    Reading,
    method_key,
    route,
)
from proofaudit.model.contracts.operation_lists import read_operations
from proofaudit.model.contracts.signature_key import signature_key
from proofaudit.model.spelling import one_line

# Soft hyphens and zero-width marks, which come along with pasted text.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_DECORATION = re.compile(
    r"""(?<=\()f["']|[`"'\u2018\u2019\u201c\u201d]|\*\*(?=\w)|(?<=\w)\*\*|\bHTTP/[\d.]+"""
)

_METHOD = "|".join(HTTP_METHODS)
_ORIGIN = r"(?:https?://[^/\s]*|(?:\$?\{+\w+\}+|\$\w+|<\w+>)(?::\d+)?|[\w-]+(?:[.:][\w-]+)+)"
_PATH = rf"{_ORIGIN}?(?P<path>/[^\s,;()]*)"
_HTTP_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?P<before>.*?)(?:\b|(?<=Map)|(?<=Http))(?P<method>{_METHOD})(?:Mapping|Async)?"
        rf"[\s:()\[\]>=\u2013\u2014→-]++(?:(?:request|call|to|on|at|value|path)\b[ =]*)*"
        rf"(?:{_PATH}|(?P<relative>[\w-]+/[^\s,;()]*|(?-i:(?<=[A-Z] )[a-z-]+$))).*",
        rf"(?P<before>(?:\S+ )?){_PATH}[\s:,(\[\u2013\u2014-]+(?P<method>{_METHOD})\b.*",
        rf"(?P<before>(?:(?:https?|rest|curl|endpoint):? |fetch\()?)"
        rf"(?P<method>){_PATH}(?:[ )].*)?",
    )
]
_ONLY_MENTIONS = re.compile(r"(?i)\b(?:replac\w+|instead|not|(?:un)?like|after|before|was|see)\b|/")
_REGEX_GROUP = re.compile(r"\(\?P?<\w+>[^)]*\)")
_VARIABLE = re.compile(r"\$\w+|%[sdv]|\*|#\{\}|<[\w:-]+>|\(\w+\)|\{\w+\}")
_COLON_VARIABLE = re.compile(r"(?<=/):[\w-]+(?:\([^)]*\))?")
_EXAMPLE = re.compile(r"\d+|[A-Z][A-Z_]+|[A-Z]+-\d+|[0-9a-fA-F]{8}-[0-9a-fA-F-]{27}")

_EVENT_WORDS = "event|topic|queue|channel|subject|message"
_EVENT = re.compile(
    rf"(?i)(?P<lead>(?:(?:{_EVENT_WORDS}|kafka|rabbitmq|nats|amqp|sqs|sns|mqtt|publish(?:es)?|emits?"
    r"|produces?|consumes?|subscribes?)(?::? (?:(?:to|on|the) )*|:(?://)?))*)"
    rf"(?P<name>\w[\w.:/{{}}-]*)(?P<trail> (?:{_EVENT_WORDS}))?(?P<rest> ?[({{].*| (?:->|with) .*)?"
)

_RPC_FORMS = [
    (re.compile(form), plain)
    for form, plain in (
        (r"^(?:POST |grpcs?://[^/\s]*)/((?:\w+\.)+[A-Z]\w*/[A-Z]\w*)$", r"\1"),
        (r"^grpcs?://[^/\s]*/", ""),
        (r"(?i)^(?:(?:calls?|invokes?|unary|method|operation(?:Id)?):? )+", ""),
        (r"(?i)^g?rpc:? (?:call|method):? ", "rpc "),
        (r"(?i)^(\S+) \(?(?:via |over )?(?:g?rpc|unary)(?: call)?\)?$", r"rpc \1"),
        (r"^\S+\.proto[#: ]+", ""),
        (r"^service (\w+) ?\{ ?rpc (\w+)[^{}]*\}$", r"rpc \1.\2"),
        (r"^([A-Z]\w+) (?:on|of|in) ([\w.]+Service)$", r"\2.\1"),
        (r"^(\w+service)/(\w+)$", r"\1.\2"),
        (r"^[\w.]+\([^()]*\)\.(?=\w+\()", ""),
        (r"^((?:g?(?i:rpc) )?[\w.]+Service) ?(?:->|→|:| ) ?(?:rpc )?([A-Z]\w+)", r"\1.\2"),
        (r"^([\w./]+)(?: [-\u2013\u2014] .*|: \w+ ?(?:->|→).*)", r"\1"),
        (r"^func \((?:\w+ )?\*?(\w+)\) (?=\w+\()", r"\1."),
        (r"^(?!(?i:g?rpc) )(?:[\w.<>\[\]*&]+ ){1,4}(?=[\w.:]+\()", ""),
    )
]
_CLIENT_SUFFIX = re.compile(r"(?:service|svc|api)?(?:blocking|async)?(?:client|stub)?$")


@dataclass(frozen=True, slots=True)
class Sense:
    key: str
    """The same for all that may be one operation."""
    label: str
    details: Mapping[str, str] = field(default_factory=dict)
    """What tells operations with one key apart, where both signatures give it."""

    def agrees_with(self, other: "Sense") -> bool:
        pairs = ((value, other.details.get(name)) for name, value in self.details.items())
        return self.key == other.key and all(a == b for a, b in pairs if a and b)


def as_seen(text: str) -> str:
    return _INVISIBLE.sub("", text)


# Implements: SW-REQ-662
def senses(signature: str, callee: str = "") -> list[list[Sense]]:
    """For each operation that a signature names, the ways to take it."""
    text = as_seen(signature)
    verbatim = Sense(signature_key(text), one_line(text))
    if len(text) > MAX_SIGNATURE:
        return [[verbatim]]
    text = _REGEX_GROUP.sub("{}", _DECORATION.sub("", unicodedata.normalize("NFKC", text)))
    line = plain = one_line(text).rstrip(".;")
    if len(listed := read_operations(text)) > 1:
        return [[_sense(reading)] for reading in listed]
    for form, replacement in _RPC_FORMS:
        plain = form.sub(replacement, plain)
    named = listed if plain == text else read_operations(plain)[:1]
    hosted = re.search(r" (?://)?([\w-]+)(?=/)", line)
    if hosted and (hosted[1].lower() == callee.lower() or hosted[1].endswith("-service")):
        # In `GET cart/items`, the callee's name may be the host or a part of the path.
        ways = (_loose_request(line.replace(hosted[0], " ", 1)), _loose_request(line))
        if any(ways):
            return [[*filter(None, ways), verbatim]]
    if not (named and named[0].certain) and (request := _loose_request(line)):
        return [[request, verbatim]]
    found = [_sense(reading) for reading in named]
    event = _EVENT.fullmatch(line)
    if event and (event["lead"] or event["trail"] or not event["rest"]):
        found.append(_event(event["name"], event["rest"] or ""))
    return [[*found, verbatim]]


def _sense(reading: Reading) -> Sense:
    named = reading.operation
    if named.kind == "http":
        return _request(named.method, named.target)
    if named.kind == "event":
        return _event(named.target, reading.rest)
    # An RPC cannot be overloaded, as a function can.
    parameters = None if reading.certain else re.match(r"\([^)]+\)", reading.rest)
    details = {
        "service": _CLIENT_SUFFIX.sub("", method_key(named.service)),
        "package": named.target.rpartition(".")[0].lower() if named.service[:1].isupper() else "",
        "parameters": signature_key(f"f{parameters[0]}") if parameters else "",
    }
    return Sense(f"name {method_key(named.method)}", str(named), details)


def _event(name: str, rest: str) -> Sense:
    letters = re.sub(r"\{\w*\}|[\W_]", "", name.lower()).removesuffix("event")
    return Sense(f"event {letters}", f"event {name}", {"payload": signature_key(rest)})


def _loose_request(line: str) -> Sense | None:
    for form in _HTTP_FORMS:
        if (found := form.fullmatch(line)) and not _ONLY_MENTIONS.search(found["before"]):
            return _request(found["method"].upper(), found["path"] or f"/{found['relative']}")
    return None


def _request(method: str, target: str) -> Sense:
    bare = _COLON_VARIABLE.sub("{}", re.sub(r"#\w.*|:$|\[\?.*", "", target))
    segments = list(filter(None, route(bare).split("/")))
    path = ("{}" if _VARIABLE.fullmatch(x) or _EXAMPLE.fullmatch(x) else x for x in segments)
    query = re.sub(r"\{[^{}]*\}", "{}", target).partition("?")[2]
    details = {
        "method": method,
        "query": "&".join(sorted(signature_key(f"?{x}") for x in query.split("&") if x)),
        "values": " ".join(filter(_EXAMPLE.fullmatch, segments)),
        "constraints": " ".join(map("".join, re.findall(r"\{\w+:(\w+)\}|<(\w+):\w+>", target))),
        "api": " ".join(x.lower() for x in segments if re.fullmatch(r"[vV]\d\w*", x)),
    }
    return Sense(f"path /{'/'.join(path).lower()}", f"{method} {target}".strip(), details)
