import re
from collections.abc import Iterator

from proofaudit.readers.source.kinds import CLASS_TESTS
from proofaudit.readers.source.language import Language

_DISPLAY_NAME = re.compile(r'(?:\b(?:Display|Test)Name\s*=|TestMethod\()\s*"((?:[^"\\\n]|\\.)*+)"')


def _aliases(head: str) -> Iterator[str]:
    return (re.sub(r"\\(.)", r"\1", x).replace("{", "${") for x in _DISPLAY_NAME.findall(head))


C_SHARP = Language(
    "c_sharp",
    ".cs",
    "C#",
    test_files=CLASS_TESTS,
    grammar="tree_sitter_c_sharp:language",
    has_only_slash_comments=True,
    nodes={
        "comment": "comment documentation_comment",
        "function": "local_function_statement",
        "method": "method_declaration constructor_declaration",
        "type": "class_declaration interface_declaration struct_declaration enum_declaration "
        "record_declaration delegate_declaration",
        "variable": "field_declaration property_declaration",
    },
    base_nodes="base_list",
    namespace=r"\s*namespace\s+([\w.]+)",
    test_attribute=r"[\[,.]\s*(?:\w*Fact|\w*Theory|Test|TestCase|TestCaseSource"
    r"|(?:Data)?TestMethod)\s*[\](,]",
    aliases=_aliases,
)
