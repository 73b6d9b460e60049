"""The operations of an OpenAPI 2 or 3 document, in YAML or JSON."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from proofaudit.model.contracts.operation import HTTP_METHODS, Operation
from proofaudit.model.errors import InputError
from proofaudit.model.location import KeyPath
from proofaudit.readers.io.jsonc import load_jsonc, mapping_at, texts_of
from proofaudit.readers.yaml.positions import Positions
from proofaudit.readers.yaml.values import load_yaml

_ORIGIN = re.compile(r"^(?:[^/]*//[^/]*)")


class _BadReference(Exception):
    pass


def read_openapi(text: str, path: str) -> list[Operation]:
    is_json = path.lower().endswith(".json")
    document = load_jsonc(text, path) if is_json else load_yaml(text, path)
    version = mapping_at(document).get("openapi") or mapping_at(document).get("swagger")
    if not isinstance(version, str) or version.partition(".")[0] not in ("2", "3"):
        cause = "is not OpenAPI 2 or 3: it has no `swagger: '2.0'` or `openapi: 3.x` at the top"
        raise InputError(path, None, cause)
    line_of = _line_finder(text, path)
    operations = []
    for target, entry in mapping_at(document, "paths").items():
        if target.startswith("x-"):
            continue
        try:
            item = _follow(document, mapping_at(entry))
        except _BadReference as fault:
            raise InputError(path, line_of(("paths", target, "$ref")), str(fault)) from None
        methods = {name: item[name] for name in HTTP_METHODS if name in item}
        for method, details in (methods | mapping_at(item, "additionalOperations")).items():
            bases = _bases(mapping_at(details)) or _bases(item) or _bases(document)
            name = "".join(texts_of(mapping_at(details).get("operationId")))
            line = line_of(("paths", target, method))
            operations.append(Operation("http", method.upper(), target, path, line, bases, name))
    return operations


def _line_finder(text: str, path: str) -> Callable[[KeyPath], int]:
    try:
        # JSON is YAML, but for tabs between its tokens.
        return Positions(text.replace("\t", " "), path).line_of
    except InputError:
        return lambda keys: 1


def _follow(document: Any, item: dict[str, Any]) -> dict[str, Any]:
    """A path item with its `$ref`s followed. Keys beside a `$ref` win."""
    seen = set()
    while isinstance(reference := item.get("$ref"), str):
        if not reference.startswith("#/"):
            raise _BadReference(
                f"`$ref: {reference}` leaves the file; only `#/…` is followed, so bundle it first"
            )
        if reference in seen:
            raise _BadReference(f"`$ref: {reference}` leads back to itself")
        seen.add(reference)
        parts = [unquote(p).replace("~1", "/").replace("~0", "~") for p in reference.split("/")[1:]]
        found = mapping_at(document, *parts[:-1]).get(parts[-1])
        if not isinstance(found, dict):
            raise _BadReference(f"`$ref: {reference}` points at nothing")
        item = found | {key: value for key, value in item.items() if key != "$ref"}
    return item


def _bases(holder: dict[str, Any]) -> tuple[str, ...]:
    urls = texts_of(holder.get("basePath"))
    servers = holder.get("servers")
    for server in servers if isinstance(servers, list) else ():
        url = "".join(texts_of(mapping_at(server).get("url")))
        for name, variable in mapping_at(server, "variables").items():
            default = "".join(texts_of(mapping_at(variable).get("default")))
            url = url.replace(f"{{{name}}}", default)[:2000]
        urls.append(url)
    return tuple(dict.fromkeys(_ORIGIN.sub("", url).rstrip("/") for url in urls))
