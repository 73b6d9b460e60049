"""C and C++."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from proofaudit.readers.source.declarations import Declared, ParsedSource, named, titled, unquoted
from proofaudit.readers.source.kinds import CLASS_TESTS
from proofaudit.readers.source.language import Language

if TYPE_CHECKING:
    from tree_sitter import Node

# GoogleTest, CppUTest, Unity, Zephyr, Boost, Check, Catch2 and doctest.
_TEST_MACRO = re.compile(
    r"(?:TYPED_)?TEST(?:_[FP])?|ZTEST(?:_USER)?(?:_[FP])?|BOOST_\w+_TEST_CASE|START_TEST"
    r"|(?:TEMPLATE_)?TEST_CASE(?:_METHOD|_FIXTURE|_TEMPLATE)?|SCENARIO(?:_METHOD)?"
)
# In a test file, so is any other that is named like one.
_LIKE_A_TEST = re.compile(r"(?!.*(?:GROUP|SUITE|SET_?UP|TEAR|RUN|MAIN))[A-Z_]*TEST[A-Z_]*")
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_ARGUMENTS = rf'(?:[^"();{{}}]|{_STRING}|\((?:[^"();{{}}]|{_STRING})*+\)){{1,2000}}+'
_HEAD = rf"(\w++)[ \t]*+\(({_ARGUMENTS})\)(?=(?:\s++|//.*+|/\*.*?\*/){{0,9}}+\{{)"
_HEAD_HERE = re.compile(_HEAD.encode())
_HEAD_OF_A_LINE = re.compile(rf"^[ \t]*+{_HEAD}".encode(), re.MULTILINE)
_PLAIN_HEAD = b"int f()"


def _is_test_macro(head: re.Match[bytes], source: ParsedSource) -> bool:
    name = head[1].decode()
    if name == "Test":  # Criterion's, unless it is a constructor.
        return re.match(rb"\w+, *\w+ *(?:,|$)", head[2]) is not None
    is_likely = source.is_test_file and _LIKE_A_TEST.fullmatch(name)
    return bool(_TEST_MACRO.fullmatch(name) or is_likely or name in source.test_macros)


def _with_plain_heads(source: ParsedSource) -> bytes:
    """A macro's arguments need not be C, and one that the grammar cannot read spoils the rest."""

    def plain(head: re.Match[bytes]) -> bytes:
        indent, length = head.start(1) - head.start(), head.end() - head.start(1)
        if length < len(_PLAIN_HEAD) or not _is_test_macro(head, source):
            return head[0]
        return head[0][:indent] + _PLAIN_HEAD.ljust(length)

    return _HEAD_OF_A_LINE.sub(plain, source.content)


def _declare(role: str, node: "Node", source: ParsedSource) -> Declared | None:
    head = _HEAD_HERE.match(source.content, node.start_byte) if role == "function" else None
    if head and _is_test_macro(head, source):
        return _test(head[1].decode(), head[2].decode("utf-8", "replace"), node)
    if node.type.endswith("_specifier") and not _field(node, "body"):
        return None
    return named("function" if role == "variable" and _is_prototype(node) else role, node, source)


def _test(macro: str, arguments: str, node: "Node") -> Declared:
    if string := re.match(rf'\s*(?:[^",]*,\s*)?({_STRING})', arguments):
        title = unquoted(string[1])
        aliases = [f"Scenario: {title}"] if "SCENARIO" in macro else []
        aliases += [title + " - ${}", title + "<${}>"] if "TEMPLATE" in macro else []
        return titled("test", title, node, *aliases)
    words = tuple(word.strip() for word in arguments.split(",")[: 1 if "BOOST" in macro else 2])
    # Zephyr's runner drops the prefix.
    aliases = [words[-1].removeprefix("test_")] if macro.startswith("Z") else []
    return Declared("test", words, node.end_byte, tuple(aliases))


def _is_prototype(node: "Node") -> bool:
    declarator = _field(node, "declarator")
    while declarator and declarator.type != "function_declarator":
        declarator = _field(declarator, "declarator")
    return declarator is not None


def _field(node: "Node", name: str) -> "Node | None":
    return node.child_by_field_name(name)


C = Language(
    "c",
    ".c",
    "C or C++",
    grammar="tree_sitter_c:language",
    has_only_slash_comments=True,
    prepare=_with_plain_heads,
    nodes={
        "comment": "comment",
        "function": "function_definition",
        "type": "struct_specifier union_specifier enum_specifier type_definition",
        "variable": "declaration preproc_def preproc_function_def",
    },
    declare=_declare,
    test_name="test_",
)
CPP = replace(
    C,
    name="cpp",
    endings=".h .cc .cpp .cxx .hh .hpp .hxx",
    test_files=rf"(?={CLASS_TESTS}).*\.(?:cpp|cc)$",
    grammar="tree_sitter_cpp:language",
    has_only_slash_comments=True,
    nodes={
        **C.nodes,
        "prefix": "template_parameter_list",
        "type": C.nodes["type"] + " class_specifier alias_declaration",
        "variable": C.nodes["variable"] + " field_declaration",
    },
)
