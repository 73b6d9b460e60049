"""Spells a syntax tree without what a formatter may change.

A node's spelling is its tokens, bracketed as the tree groups them. Since the brackets hold the
order of operations, the source's own parentheses, semicolons and optional braces can go.
"""

import ast
import hashlib
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node

_TEXT = re.compile(r"(?<!concatenated_)string|char(?:acter)?_literal|regex|heredoc_body|rune_lit")
_NUMBER = re.compile(r"number|integer|float|int_literal|real_literal")
_QUOTED = re.compile(r"([A-Za-z]{0,2})('''|\"\"\"|'|\")(.*)\2", re.DOTALL)
_ESCAPE = re.compile(r"\\(['\"])|(\\.)", re.DOTALL)
_DECIMAL = re.compile(r"0*(\d*)\.(\d*?)0*(e[-+]?\d+)?")
_GOVERNS_ONE_STATEMENT = re.compile(r"(?:enhanced_)?(?:if|else|for|foreach|while|do|using|lock)_")
_BLOCKS = ("block", "statement_block", "compound_statement")
_TUPLES = ("tuple", "expression_list", "tuple_pattern", "pattern_list", "tuple_expression")
_PARAMETERS = ("formal_parameters", "inferred_parameters", "parameter_list")
_GROUPS = ("parenthesized_expression", "parenthesized_type", "with_clause")
_OPTIONAL_PARENTHESES = (*_GROUPS, *_TUPLES, *_PARAMETERS)
_HOLES = ("interpolation", "template_substitution")
_LONGEST_SPELLING = 200


def is_token(node: "Node") -> bool:
    return not node.child_count or bool(_TEXT.search(node.type))


def spell_token(node: "Node", parent: "Node", text: str, language: str) -> str:
    """Empty if it is only layout."""
    kind = node.type
    if kind == ";" or kind == "empty_statement":
        # In Rust, it tells a statement from a block's value.
        is_meant = language == "rust" and parent.type == "expression_statement"
        return ";" * (is_meant or parent.type.startswith("for"))
    if not node.is_named:
        return text.strip()
    if _TEXT.search(kind):
        is_key = parent.type == "pair" and node.start_byte == parent.start_byte
        if is_key and language != "python" and text[1:-1].isidentifier():
            return text[1:-1]
        if kind == "regex" and (flags := node.child_by_field_name("flags")):
            size = flags.end_byte - flags.start_byte
            text = text[:-size] + "".join(sorted(text[-size:]))
        text = _with_plain_holes(node, text, language)
        return repr(_unquoted(text, language) if kind in ("string", "encapsed_string") else text)
    if _NUMBER.match(kind):
        decimal = _DECIMAL.fullmatch(text.lower())
        return decimal.expand(r"\1.\2\3") if decimal else text.lower()
    return "" if kind == "line_continuation" else " ".join(text.replace("\\\n", " ").split())


def spell_node(node: "Node", parent: "Node", parts: list[str]) -> str:
    """From the spellings of its children."""
    kind = node.type
    if kind == "empty_statement":
        return ";" * parent.type.startswith("for")
    if kind in _OPTIONAL_PARENTHESES and len(parts) > 2 and (parts[0], parts[-1]) == ("(", ")"):
        parts = parts[1:-1]
        # They end an optional chain: `(a?.b).c` throws where `a?.b.c` does not.
        if parent.child_by_field_name("object") == node and "?." in parts[0]:
            return f"({parts[0]})"
    elif kind == "concatenated_string" and (joined := _joined(parts)):
        return joined
    elif kind == "import_from_statement":
        parts = [part for part in parts if part not in ("(", ")", ",")]
    elif kind in _BLOCKS and len(parts) == 3 and parts[0] == "{":
        is_optional = parent.type in ("match_arm", "closure_expression")
        if is_optional or _GOVERNS_ONE_STATEMENT.match(parent.type):
            return parts[1]
    elif parts == ["(", ")"] and parent.type in ("new_expression", "class_definition"):
        return ""
    if kind == "union_type" and parts[:1] == ["|"]:
        parts = parts[1:]
    elif kind in ("object_type", "interface_body"):
        parts = [part for part in parts if part != ","]
    elif "," in parts[-2:] and parts.count(",") > (kind in _TUPLES or kind == "subscript"):
        if parts[-1] == ",":
            parts = parts[:-1]
        elif parts[-1] in (")", "]", "}", ">") and parts[-3:-2] != ["["]:
            parts = [*parts[:-2], parts[-1]]
    if len(parts) < 2:
        return "".join(parts)
    spelling = f"<{' '.join(parts)}>"
    # Or each level of a deep tree would copy all that lies below it.
    return spelling if len(spelling) <= _LONGEST_SPELLING else short_digest(spelling)


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:24]


def _joined(parts: list[str]) -> str:
    """Strings side by side are one string, which formatters split and join."""
    texts = [ast.literal_eval(x) if x[0] in "'\"" else "" for x in parts]
    strings = [x for x in map(_QUOTED.fullmatch, texts) if x and x[2] == '"']
    if len(strings) < len(parts) or len({x[1].replace("f", "") for x in strings}) > 1:
        return ""
    prefix = max((x[1] for x in strings), key=len)
    bodies = (x[3] if x[1] == prefix else re.sub(r"[{}]", r"\g<0>\g<0>", x[3]) for x in strings)
    return repr(f'{prefix}"{"".join(bodies)}"')


def _with_plain_holes(node: "Node", text: str, language: str) -> str:
    """The code within a string has a layout too, unless it is printed, as in `f"{a = }"`."""
    holes = [x for x in node.children if x.type in _HOLES]
    content = bytearray(text.encode(errors="surrogatepass")) if holes else bytearray()
    for hole in (x for x in reversed(holes) if all(y.type != "=" for y in x.children)):
        words, waiting = [], [hole]
        while waiting:
            inner = waiting.pop()
            if is_token(inner) or inner.type == "format_specifier":
                word = (inner.text or b"").decode(errors="surrogatepass")
                words.append(_unquoted(word, language))
            else:
                waiting += inner.children[::-1]
        start, end = (x - node.start_byte for x in hole.byte_range)
        plain = f"{words[0]}{' '.join(words[1:-1])}{words[-1]}"
        content[start:end] = plain.encode(errors="surrogatepass")
    return content.decode(errors="surrogatepass") if holes else text


def _unquoted(text: str, language: str) -> str:
    if not (quoted := _QUOTED.fullmatch(text)):
        return text
    prefix, body = "".join(sorted(quoted[1].lower().replace("u", ""))), quoted[3]
    # There, only double quotes expand escapes and variables.
    if language in ("ruby", "php") and re.search(r"\\|\$|#[{@]", body):
        return text
    return f'{prefix}"{body if "r" in prefix else _ESCAPE.sub(lambda x: x[1] or x[2], body)}"'
