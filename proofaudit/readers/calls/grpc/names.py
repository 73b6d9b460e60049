"""The names that gRPC's generators give to clients, and the calls that make one."""

import re
from typing import TYPE_CHECKING

from proofaudit.readers.calls.access_chains import arguments_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_CLIENT = re.compile(
    r"(?:New)?([A-Z]\w*?)"
    r"(?:(?:Blocking|BlockingV2|Future|Async|Coroutine)?Stub|(?:Promise|Async)?Client(?:Impl)?)"
)
_JAVA_FACTORY = re.compile(r"new\w*Stub")
_GENERIC_FACTORY = re.compile(r"create(?:Promise|Callback)?Client|getService")
_CREDENTIALS = re.compile(r"cred|secure|ssl|tls", re.IGNORECASE)
_WORD = re.compile(r"\w+")


def constructed(node: "Node", names: list[str]) -> str:
    """The service of which a call makes a client."""
    if _GENERIC_FACTORY.fullmatch(names[-1]) and (arguments := arguments_of(node)):
        words = _WORD.findall(text_of(arguments[0]))
        return words[-1].removesuffix("Definition") if words else ""
    if node.type == "new_expression" and not _CLIENT.fullmatch(names[-1]):
        # grpc-js names a loaded client as its service, and so may any class of the project.
        second = "".join(map(text_of, arguments_of(node)[1:2]))
        return names[-1] if _CREDENTIALS.search(second) else ""
    if len(names) > 1 and names[-1] in ("new", "connect", "with_interceptor"):
        names = names[:-1]
    return client_of(names)


def client_of(names: list[str]) -> str:
    """The service whose generated client has this qualified name."""
    last, before = names[-1], names[-2] if len(names) > 1 else ""
    if last in ("NewStub", "Stub", "StubInterface"):
        return before
    if _JAVA_FACTORY.fullmatch(last):
        return before.removesuffix("Grpc")
    match = _CLIENT.fullmatch(last) if last != "NewClient" else None
    return match[1] if match else ""


def declared_client(node: "Node") -> str:
    """The origin of a value of this type, which may be wrapped: `Optional[CartStub]`."""
    words = _WORD.findall(text_of(node))
    services = (client_of(words[max(0, end - 2) : end]) for end in range(len(words), 0, -1))
    named = next(filter(None, services), "").removeprefix("Mutiny")
    # Quarkus injects a client under the plain name of its service.
    before = node.prev_named_sibling
    if not named and before and before.type == "modifiers" and "@GrpcClient" in text_of(before):
        named = "".join(words[-1:])
    return named and f"={named}"
