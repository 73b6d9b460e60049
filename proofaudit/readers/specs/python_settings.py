"""The settings in a Python file, which is parsed and never run."""

import ast
import warnings
from collections.abc import Collection
from typing import Any

from proofaudit.model.errors import InputError


def python_settings(
    text: str, path: str, names: Collection[str]
) -> tuple[dict[str, Any], dict[str, int]]:
    """What is assigned or passed by those names, and the lines of what only running could tell."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = f"is not valid Python: {getattr(error, 'msg', error)}"
        raise InputError(path, getattr(error, "lineno", None), cause) from None
    given: dict[str, list[ast.expr]] = {}
    for node in ast.walk(module):
        if isinstance(node, ast.keyword) and node.arg:
            given.setdefault(node.arg, []).append(node.value)
        elif isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                name = getattr(target, "id", None) or getattr(target, "attr", "")
                given.setdefault(name, []).append(node.value)
    values, computed = {}, {}
    for name in given.keys() & names:
        nodes = given[name]
        if isinstance(nodes[0], ast.Name) and len(nodes) == 1:
            nodes = given.get(nodes[0].id, nodes)
        nodes = [node for node in nodes if getattr(node, "id", None) != name] or nodes
        try:
            [values[name]] = map(_literal, nodes)
        except (ValueError, TypeError, RecursionError):
            values.pop(name, None)
            computed[name] = given[name][0].lineno
    return values, computed


def _literal(node: ast.expr) -> Any:
    """`dict(a=1)` and a record such as `Entry(a=1)` read as mappings."""
    if isinstance(node, ast.List):
        return list(map(_literal, node.elts))
    if isinstance(node, ast.Call) and node.keywords and not node.args:
        name = getattr(node.func, "id", "")
        if (name == "dict" or name[:1].isupper()) and all(x.arg for x in node.keywords):
            return {x.arg: _literal(x.value) for x in node.keywords}
    return ast.literal_eval(node)
