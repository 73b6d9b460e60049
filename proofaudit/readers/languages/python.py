from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from proofaudit.readers.source.language import Language

if TYPE_CHECKING:
    from tree_sitter import Node


def _docstrings(root: "Node", declarations: Iterable["Node"]) -> Iterator["Node"]:
    for body in (root, *(node.child_by_field_name("body") for node in declarations)):
        statements = body.named_children if body else ()
        first = next((node for node in statements if node.type != "comment"), None)
        if first and first.type == "expression_statement" and first.named_child_count == 1:
            first = first.named_children[0]
        if first and first.type == "string":
            yield first


PYTHON = Language(
    "python",
    ".py .pyi",
    "Python",
    test_files=r"^conftest\.py$",
    grammar="tree_sitter_python:language",
    nodes={
        "comment": "comment",
        "prefix": "decorator",
        "function": "function_definition",
        "type": "class_definition",
        "variable": "assignment",
    },
    plain_nodes="call string list dictionary return_statement assert_statement",
    signs=(b"#",),
    docstrings=_docstrings,
    has_indented_blocks=True,
    has_overloads=False,
    base_nodes="argument_list",
    test_name="test",
)
