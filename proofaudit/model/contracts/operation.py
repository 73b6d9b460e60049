"""Operations: those that a component provides, and those that a signature names."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from msgspec import Struct

from proofaudit.model.spelling import one_line

HTTP_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")
ANY_METHOD = "ANY"
"""Of a route in code that answers every method."""
MAX_SIGNATURE = 2000
"""A longer signature is prose: it is compared, but not parsed."""

_HTTP = re.compile(
    rf"(?:(?:https?|rest):? )?({'|'.join(HTTP_METHODS)}|connect|(?-i:ANY)):? ?"
    r"(?:https?://[^/ ]*)?(/(?:(?!->|=>)[^\s→])*)",
    re.IGNORECASE,
)
_RPC = re.compile(
    r"(?P<keyword>g?rpc:? )?(?P<rooted>/)?(?:(?P<service>[^\W\d][\w.]*)(?P<joint>[/.#]|::))?"
    r"(?P<method>[^\W\d]\w*|\*)(?P<rest> ?(?:\(|->|→|=>|returns\b).*)?;?",
    re.IGNORECASE,
)
_EVENT = re.compile(r"event:? (?P<name>[^\s(,;]+?)\.?(?P<rest> ?(?:\(|->|→|=>).*)?", re.IGNORECASE)
_BOUND_VARIABLE = re.compile(r"\{[\w.]+=([^{}]*)\}")
_QUERY_TEMPLATE = re.compile(r"\{[?&#][^{}]*\}")
# {id}, ${id}, {{id}}, {id:int}, <id>, <int:id>, [id] and :id
_PLACEHOLDER = re.compile(r"\$?\{\{?[^{}]*\}\}?|<[\w:]+>|\[[\w.]+\]|(?<=/)(?::\w+|\*(?=/))")
_SPACED = re.compile(r" ?[/?=&] ?|(?<=[{<]) | (?=[}>])")


@dataclass(frozen=True, slots=True)
class Operation:
    """An HTTP operation (`GET`, `/pets/{id}`), an RPC (`GetCart`, `shop.Cart`) or an event."""

    kind: str
    """`http`, `rpc` or `event`."""
    method: str
    """Empty for an event."""
    target: str
    """The path, the service with its package, or the event's channel."""
    path: str = ""
    """The file that declares it."""
    line: int = 1
    bases: tuple[str, ...] = ()
    """Prefixes that the server puts before an HTTP path."""
    identifier: str = ""
    """Its `operationId`."""
    sends: bool = False
    """The component that declares it starts it: a webhook, or an event that it publishes."""
    aliases: tuple[str, ...] = ()
    """Other names of an event, such as those of its messages."""
    rpc: str = ""
    """`package.Service/Method`, for the HTTP route of an RPC."""
    in_code: bool = False
    """It was found in source code, not in an API file."""

    def __str__(self) -> str:
        if self.kind != "rpc":
            return f"{self.method or self.kind} {self.target}"
        return f"{self.target}/{self.method}" if self.target else self.method

    @property
    def service(self) -> str:
        """Without its package."""
        return self.target.rpartition(".")[2]


class Reading(Struct, frozen=True):
    """What a signature names."""

    operation: Operation
    certain: bool
    """False for `Cart.Get(id)`, which may as well be a function."""
    rest: str
    """What follows the name."""


def read_signature(signature: str) -> Reading | None:
    """The operation with which a signature starts, or None for prose."""
    if len(signature) > MAX_SIGNATURE:
        return None
    text = one_line(signature.replace("`", " "))
    tight = _SPACED.sub(lambda match: match[0].strip(), text)
    if match := _HTTP.match(tight):
        path = match[2].rstrip(".,;")
        return Reading(Operation("http", match[1].upper(), path), True, tight[match.end() :])
    if match := _EVENT.fullmatch(text):
        return Reading(Operation("event", "", match["name"]), True, match["rest"] or "")
    if match := _RPC.fullmatch(re.sub(r" ?([.#]|::) ?", r"\1", tight)):
        rest = match["rest"] or ""
        on_the_wire = match["joint"] == "/" and match["method"][0].isupper()
        if (match["rooted"] or match["joint"] == "/") and not (on_the_wire or "*" in match[0]):
            return None
        certain = bool(match["keyword"] or on_the_wire or re.search(r"\) ?returns ?\(", rest))
        return Reading(Operation("rpc", match["method"], match["service"] or ""), certain, rest)
    return None


def route(path: str) -> str:
    """An HTTP path without its parameters' names, its query and its trailing slash."""
    blanked = _PLACEHOLDER.sub("{}", without_bound_variables(_QUERY_TEMPLATE.sub("", path)))
    return unquote(blanked.partition("?")[0]).rstrip("/") or "/"


def without_bound_variables(path: str) -> str:
    """In a `google.api.http` route, `{name=shelves/*}` stands for `shelves/{id}`."""
    return _BOUND_VARIABLE.sub(lambda match: re.sub(r"\*+", "{id}", match[1]), path)


def topic_fits(name: str, subscription: str) -> bool:
    """`*` and `{id}` stand for one word of a topic; `#` and `>` for the rest."""
    wanted, given = re.split(r"[./]", route(subscription)), re.split(r"[./]", route(name))
    if wanted[-1] in ("#", ">"):
        wanted, given = wanted[:-1], given[: len(wanted) - 1]
    return len(wanted) == len(given) and all(
        word in ("*", "{}", other) for word, other in zip(wanted, given, strict=True)
    )


def method_key(name: str) -> str:
    """Generated clients spell `GetCart` as `getCart` or `get_cart`."""
    return name.replace("_", "").lower()
