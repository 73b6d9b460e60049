import re
from typing import TYPE_CHECKING

from proofaudit.readers.source.declarations import (
    Declared,
    ParsedSource,
    arguments_of,
    named,
    titled,
)
from proofaudit.readers.source.kinds import SPEC_FILES
from proofaudit.readers.source.language import Language

if TYPE_CHECKING:
    from tree_sitter import Node

_TEST = re.compile(r"[xf]?(?:it|specify|example|scenario|test)")
_SUITE = re.compile(r"[xf]?(?:describe|context|feature)|shared_(?:examples(?:_for)?|context)")
_INCLUDE = re.compile(r"include\s+(?:\w+::)*(\w+)")


def _declare(role: str, node: "Node", source: ParsedSource) -> Declared | None:
    if role == "spec":
        return _spec(node, source)
    found = named(role, node, source)
    if found and role == "type":
        members = arguments_of(node.child_by_field_name("body"))
        calls = (_INCLUDE.match(source.text(x)) for x in members if x.type == "call")
        return found._replace(bases=tuple(call[1] for call in calls if call))
    return found if found and (role != "variable" or found.parts[-1][0].isupper()) else None


def _spec(node: "Node", source: ParsedSource) -> Declared | None:
    """RSpec's and Minitest's `describe` and `it`, and the `test "…" do` of Rails."""
    receiver, method = (node.child_by_field_name(name) for name in ("receiver", "method"))
    if not method or (receiver and source.text(receiver) != "RSpec"):
        return None
    word = source.text(method)
    is_test = word in source.test_macros or _TEST.fullmatch(word)
    if not (is_test or _SUITE.fullmatch(word)):
        return None
    values = arguments_of(node.child_by_field_name("arguments"))
    if not node.child_by_field_name("block") and not (values and "string" in values[0].type):
        return None
    words = [
        source.text(x) if x.type in ("constant", "scope_resolution") else source.title(x)
        for x in values[:2]
        if x.type not in ("pair", "hash", "simple_symbol")
    ]
    # RSpec names an example that has no title after what it expects.
    title = " ".join(words).replace("#{", "${") or source.title(node)
    if word.startswith("shared_"):
        return titled("suite", title, node, "${}")
    aliases = ["test_" + "_".join(title.split())] if word == "test" else []
    return titled("test" if is_test else "suite", title, node, *aliases)


RUBY = Language(
    "ruby",
    ".rb",
    "Ruby",
    test_files=SPEC_FILES,
    grammar="tree_sitter_ruby:language",
    nodes={
        "comment": "comment",
        "function": "method singleton_method",
        "type": "class module",
        "variable": "assignment",
        "spec": "call",
    },
    declare=_declare,
    has_overloads=False,
    base_nodes="superclass",
    test_name="test_",
)
