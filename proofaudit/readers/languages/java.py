import re
from collections.abc import Iterator

from proofaudit.readers.source.kinds import CLASS_TESTS
from proofaudit.readers.source.language import Language

_STRING = r'"((?:[^"\\\n]|\\.)*+)"'
_DISPLAY_NAME = re.compile(rf"@(?:\w+\.)*DisplayName\(\s*(?:value\s*=\s*)?{_STRING}")
_REPEATED = re.compile(rf"@(?:\w+\.)*(Parameterized|Repeated)Test\b(?:\([^\"()]*{_STRING})?")
_DEFAULT_NAMES = {"Parameterized": "[{index}]{arguments}", "Repeated": "repetition {n} of {all}"}


def _aliases(head: str) -> Iterator[str]:
    """Gradle reports JUnit's display names, and for a repeated test only those of its runs."""
    names = [match[1] for match in _DISPLAY_NAME.finditer(head)]
    for match in _REPEATED.finditer(head):
        names.append((match[2] or _DEFAULT_NAMES[match[1]]).replace("{", "${").replace("''", "'"))
    if re.search(r"\bTest(?:Factory|Template)\b", head):
        names.append("${name}")
    return (re.sub(r"\\(.)", r"\1", name) for name in names)


JAVA = Language(
    "java",
    ".java",
    "Java",
    test_files=CLASS_TESTS,
    grammar="tree_sitter_java:language",
    has_only_slash_comments=True,
    nodes={
        "comment": "line_comment block_comment",
        "method": "method_declaration constructor_declaration",
        "type": "class_declaration interface_declaration enum_declaration record_declaration "
        "annotation_type_declaration",
        "variable": "field_declaration constant_declaration",
    },
    base_nodes="superclass super_interfaces extends_interfaces",
    namespace=r"package\s+([\w.]+)",
    test_attribute=r"@(?:\w+\.)*(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)\b",
    aliases=_aliases,
)
