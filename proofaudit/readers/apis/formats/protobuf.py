"""The RPCs of a .proto file, and the HTTP routes that `google.api.http` options give them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from proofaudit.model.contracts.description import ApiDescription, Endpoint, ShapeMember
from proofaudit.model.contracts.operation import HTTP_METHODS, Operation, without_bound_variables
from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.readers.apis.api_format import ApiFormat
from proofaudit.readers.apis.files import ApiFiles
from proofaudit.readers.apis.proto_syntax import ProtoStatement, unquoted
from proofaudit.readers.apis.proto_types import ProtoTypes, package_of

_RPC = re.compile(r"rpc (\w+) \( (stream )?([\w. ]*?) ?\) returns \( (stream )?([\w. ]*?) ?\)")


def read_protobuf(files: ApiFiles, path: str) -> ApiDescription:
    types = ProtoTypes(files, path)
    top = types.files[path]
    package = package_of(top)
    rpcs, routes = [], []
    for service in (x for x in top.body if x.word(0) == "service"):
        target = f"{package}.{service.word(1)}".lstrip(".")
        for rpc in (x for x in service.body if x.word(0) == "rpc"):
            operation = Operation("rpc", rpc.word(1), target, path, rpc.line)
            sides = _sides(types, rpc, package, Location(path, rpc.line))
            rpcs.append(Endpoint(operation, types.table.group(sides)))
            for method, url, line, bodies in _routes(rpc):
                route = Operation("http", method, url, path, line, rpc=str(operation))
                mapped = {
                    key: ShapeMember(
                        "side", key, x.shape, False, x.reverses, "", bodies[key], at=x.at
                    )
                    for key, x in sides.items()
                }
                routes.append(Endpoint(route, types.table.group(mapped)))
    return ApiDescription(rpcs + routes, types.finish())


def _sides(
    types: ProtoTypes, rpc: ProtoStatement, package: str, at: Location
) -> dict[str, ShapeMember]:
    match = _RPC.fullmatch(" ".join(rpc.words))
    if match is None:
        cause = "has an RPC that is not written as `rpc Name(Request) returns (Response);`"
        raise InputError(at.path, at.line, cause)
    settings = rpc.settings()
    of_call = {
        "idempotency": settings.get("idempotency_level", "").replace("IDEMPOTENCY_UNKNOWN", ""),
        "deprecated": "true" if settings.get("deprecated") == "true" else "",
    }
    sides = {}
    for name, group, others in (("request", 2, of_call), ("response", 4, {})):
        traits = {"streaming": "stream" if match[group] else "unary"}
        traits |= {key: value for key, value in others.items() if value}
        shape = types.shape(match[group + 1].replace(" ", ""), package, at)
        sides[name] = ShapeMember("side", name, shape, False, name == "response", "", traits, at=at)
    return sides


def _routes(rpc: ProtoStatement) -> Iterator[tuple[str, str, int, dict[str, dict[str, str]]]]:
    """Each with its line, and the fields that are the bodies of its request and response."""
    for option in (x for x in rpc.body if "google.api.http" in "".join(x.words[:4])):
        words = [x for x in option.all_words() if x not in (":", "=")]
        pairs = [(key.lstrip("."), unquoted(x)) for key, x in pairwise(words)]
        kinds = iter([value for key, value in pairs if key == "kind"])
        bodies = {
            side: {"HTTP body": named} if (named := _values(pairs, key)) else {}
            for side, key in (("request", "body"), ("response", "response_body"))
        }
        for key, value in pairs:
            if key in (*HTTP_METHODS, "path") and value.startswith("/"):
                method = next(kinds, "") if key == "path" else key
                yield method.upper(), without_bound_variables(value), option.line, bodies


def _values(pairs: list[tuple[str, str]], wanted: str) -> str:
    return ", ".join(sorted({value for key, value in pairs if key == wanted}))


PROTOBUF = ApiFormat(
    "protobuf",
    "a name that ends in .proto",
    lambda files, path: path.lower().endswith(".proto"),
    read_protobuf,
)
