"""A call that a sheet gives in two columns: an HTTP method and a path."""

import re

from proofaudit.exchange.records.vocabulary import NO_VALUE, simplify, words

METHOD_NAMES = words("http method, http verb, request method, method, verb, operation")
PATH_NAMES = words("endpoint, path, url path, resource path, api path, route, url, uri, resource")

_VERBS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "CONNECT"})


def is_http_method(text: str) -> bool:
    """`GET`, or `PUT/PATCH`."""
    return _VERBS.issuperset(re.split(r"[\s,/|]+", text.strip().upper()))


def has_method_name(column: str) -> bool:
    return simplify(column) in METHOD_NAMES


def has_path_name(column: str) -> bool:
    return simplify(column) in PATH_NAMES


def joined(method: str, path: str) -> str:
    if method.lower() in NO_VALUE or path.upper().startswith(f"{method.upper()} "):
        return path
    return f"{method.upper() if is_http_method(method) else method} {path}"
