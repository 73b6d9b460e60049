"""Finds the directives that an export was made from, in reStructuredText and MyST."""

import re
from dataclasses import dataclass, field, replace

from proofaudit.model.errors import InputError
from proofaudit.model.requirement import Spec
from proofaudit.readers.io.text import decode, split_lines
from proofaudit.readers.specs.drafts import ItemDraft, key_for
from proofaudit.readers.specs.formats.sphinx_needs.export import Need
from proofaudit.readers.specs.formats.sphinx_needs.settings import NeedsSettings, read_settings
from proofaudit.readers.specs.spec_tree import SpecTree, joined

_RST = re.compile(r"( *)\.\. +([\w:-]+?) ?::(?: +(.*))?")
_MYST = re.compile(r"( *)(`{3,}|:{3,}|~{3,}) *\{([\w:-]+)\}(?: +(.*))?")
_OPTION = re.compile(r" *:([\w-]+):(?: +(.*))?")
_FRONT_OPTION = re.compile(r" *([\w-]+):(?: +(.*))?")
_FENCE = re.compile(r" *(`{3,}|~{3,})(?! *\{(?!code))")
_LITERAL = re.compile(r" *(?:\.\. +(?:code|code-block|sourcecode|raw)::.*|\.\.(?: +(?!.*::).*)?)")


@dataclass(slots=True)
class Directive:
    name: str
    title: str
    line: int
    options: dict[str, tuple[str, int]] = field(default_factory=dict)
    """Each value with its line."""
    content: str = ""
    content_line: int = 0
    path: str = ""


@dataclass(slots=True)
class DirectiveFile:
    directives: list[Directive]
    is_template: bool
    """Jinja or a condition may decide what it holds."""


class NeedSources:
    def __init__(self, tree: SpecTree, folder: str | None, spec: Spec) -> None:
        self.folder = folder
        self.settings = read_settings(tree, folder) if folder else NeedsSettings()
        paths = tree.owners([replace(spec, path=folder)]) if folder else {}
        parsed = tree.parse(parse_directives, [x for x in paths if x.endswith((".rst", ".md"))])
        self.files = {x: file for x, file in parsed.items() if not isinstance(file, InputError)}
        self.errors = [error for error in parsed.values() if isinstance(error, InputError)]
        self.directives: dict[str, list[Directive]] = {}
        """By the id that they give."""
        self._without_id: dict[tuple[str, str | int], Directive] = {}
        """By path, and by title or else line."""
        for path, file in self.files.items():
            for directive in file.directives:
                if "id" in directive.options:
                    self.directives.setdefault(directive.options["id"][0], []).append(directive)
                else:
                    self._without_id.setdefault(
                        (path, directive.title or directive.line), directive
                    )

    def path_of(self, need: Need) -> str:
        return joined(self.folder, need.document) if self.folder and need.document else ""

    def directive_of(self, need: Need) -> Directive | None:
        path = self.path_of(need)
        same_id = self.directives.get(need.draft.id, []) if path else []
        ranked = sorted(same_id, key=lambda x: (x.path != path, abs(x.line - need.line)))
        names = ((path, need.draft.fields["title"]), (path, need.line))
        # A directive of another name at that line only made the need, as `src-trace` does.
        nameless = (x for x in map(self._without_id.get, names) if x and x.name == need.draft.type)
        return next(iter(ranked or nameless), None)

    @property
    def hold_linked_needs(self) -> bool:
        """Some directive names the id of another."""
        options = (x.options for same in self.directives.values() for x in same)
        values = (value for x in options for name, (value, _) in x.items() if name != "id")
        return any(x in self.directives for value in values for x in re.split(r"[\s,;\[]", value))

    def placed(self, need: Need) -> tuple[str, ItemDraft] | None:
        """The need with the file and the lines that its author sees."""
        directive, path = self.directive_of(need), self.path_of(need)
        if directive is None and path not in self.files:
            return None
        directive = directive or Directive("", "", need.line or 1, path=path)
        lines = {key_for(name): line for name, (_, line) in directive.options.items()}
        lines |= {"description": directive.content_line} if directive.content else {}
        links = [x._replace(line=lines.get(x.kind, directive.line)) for x in need.draft.links]
        return directive.path, replace(need.draft, line=directive.line, lines=lines, links=links)


def parse_directives(path: str, content: bytes) -> DirectiveFile:
    """A cacheable reader."""
    text = decode(content, path, legacy=True).text
    lines = [line.expandtabs().rstrip() for line in split_lines(text)]
    is_markdown = path.endswith(".md")
    directives, index = [], 0
    while index < len(lines):
        line, end = lines[index], index + 1
        if opening := _RST.fullmatch(line):
            directive = Directive(opening[2], opening[3] or "", index + 1, path=path)
            directives.append(_filled(directive, lines[end : _indented_end(lines, index)]))
        elif is_markdown and (opening := _MYST.fullmatch(line)):
            directive = Directive(opening[3], opening[4] or "", index + 1, path=path)
            directives.append(_filled(directive, lines[end : _fence_end(lines, index, opening[2])]))
        if is_markdown and (fence := _FENCE.match(line)) and line.strip() != fence[1]:
            end = _fence_end(lines, index, fence[1]) + 1
        elif _LITERAL.fullmatch(line) or (line.endswith("::") and not (opening or is_markdown)):
            end = _indented_end(lines, index)
        index = end
    is_template = re.search(r"\{[%{#]|\b(?:only|ifconfig|if)(?:::|\})|:delete:", text) is not None
    return DirectiveFile(directives, is_template)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _indented_end(lines: list[str], index: int) -> int:
    depth, below = _indent(lines[index]), range(index + 1, len(lines))
    return next((x for x in below if lines[x] and _indent(lines[x]) <= depth), len(lines))


def _fence_end(lines: list[str], index: int, fence: str) -> int:
    below = range(index + 1, len(lines))
    return next((x for x in below if lines[x].strip() == fence), len(lines))


def _filled(directive: Directive, body: list[str]) -> Directive:
    """The title may wrap, options follow it, and the content comes after them."""
    has_front_matter = body[:1] == ["---"] and "---" in body[1:]
    pattern, name = _FRONT_OPTION if has_front_matter else _OPTION, ""
    is_rst = not directive.path.endswith(".md")
    index = int(has_front_matter)
    while index < len(body) and body[index] not in ("", "---"):
        line = body[index]
        if option := pattern.fullmatch(line):
            name = option[1]
            directive.options[name] = (option[2] or "").strip(), directive.line + index + 1
        elif name and line.startswith(" "):
            value, number = directive.options[name]
            directive.options[name] = f"{value} {line.strip()}".strip(), number
        elif is_rst:
            directive.title = f"{directive.title} {line.strip()}".strip()
        else:
            break
        index += 1
    index += has_front_matter
    while index < len(body) and not body[index]:
        index += 1
    directive.content, directive.content_line = "\n".join(body[index:]), directive.line + index + 1
    return directive
