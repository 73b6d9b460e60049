"""The texts that an expression may have, and what a pattern reads from a call."""

import re
from collections.abc import Sequence

from proofaudit.readers.calls.flow.codebase import Codebase
from proofaudit.readers.calls.flow.context import CallSite, Found, Vantage
from proofaudit.readers.calls.flow.holes import (
    bare,
    distinct,
    format_pieces,
    hole,
    is_known,
    joined,
    known_part,
    note,
    shown,
)
from proofaudit.readers.calls.flow.names import ADDRESS_NAME
from proofaudit.readers.calls.flow.selectors import Selectors
from proofaudit.readers.calls.flow.settings import ComponentSettings
from proofaudit.readers.calls.patterns.pattern import SELECTOR, CallPattern, PatternSet
from proofaudit.readers.calls.sketch.records import (
    LIST,
    MAPPING,
    Alternatives,
    CallTerm,
    Concatenation,
    NameTerm,
    ScopeTerm,
    Term,
)

# What is deployed goes before the value that the code gives such a name.
_ENVIRONMENT_VARIABLE = re.compile(r"(?i:_*env(?:iron)?|settings)\.[A-Z][A-Z_\d]*")


class Texts(Selectors):
    def __init__(
        self, codebase: Codebase, settings: ComponentSettings, patterns: PatternSet
    ) -> None:
        super().__init__(codebase)
        self.settings = settings
        self._patterns = patterns
        self._meanings: dict[int, CallPattern | None] = {}

    def texts(self, term: Term, at: Vantage) -> list[str]:
        """Never empty: what is not known is a hole."""
        if isinstance(term, str):
            if term.startswith("#{"):  # An expression that the framework evaluates.
                return [hole(term.strip("#{}"))]
            return self.settings.expand(term) if "${" in term else [term]
        if isinstance(term, ScopeTerm):
            return [hole("function")]
        with self.budget.visiting(term) as may:
            if not may or term is None:
                return [hole()]
            if isinstance(term, Concatenation):
                return self._concatenated([(part, at) for part in term.parts])
            if isinstance(term, Alternatives) and term.is_fallback:
                return _first_known([self.texts(part, at) for part in term.parts])
            if isinstance(term, CallTerm):
                site = CallSite(at.unit.sketch.calls[term.index], at)
                if site.call.callee.name == LIST:
                    return self._all([(x, at) for x in site.call.arguments]) or [""]
                if pattern := self._meaning(site):
                    return self._given(pattern, site) or [hole(site.call.callee.name)]
            name = _spelling(term, at)
            found = self._all(self.step(term, at))
            if _ENVIRONMENT_VARIABLE.fullmatch(name):
                found = self.settings.get(name.partition(".")[2]) or found
            if any(map(known_part, found)):
                return [note(name) + x for x in found] if ADDRESS_NAME.search(name) else found
            return (
                self._configured(term, name)
                or [hole(name) if x == hole() else x and x + note(name) for x in found]
                or [hole(name)]
            )

    def _configured(self, term: Term, name: str) -> list[str]:
        """A name that the code gives no value may be that of a setting."""
        last = name.rpartition(".")[2]
        if isinstance(term, NameTerm) and (term.name.isupper() or not term.name.isidentifier()):
            return self.settings.get(term.name)
        if ADDRESS_NAME.search(last):
            return self.settings.get(last) or self.settings.address_like(last)
        return self.settings.address_like(name) if "." in name else []

    def _all(self, found: Sequence[Found]) -> list[str]:
        return distinct(text for one in found for text in self.texts(*one))

    def _concatenated(self, parts: Sequence[Found]) -> list[str]:
        found = [""]
        for term, at in parts:
            if all("?" in text for text in found):
                break  # A query never decides where a call goes.
            found = (
                [x + term for x in found]
                if isinstance(term, str) and "${" not in term
                else joined(found, self.texts(term, at))
            )
        return found

    def is_understood(self, site: CallSite) -> bool:
        return self._meaning(site) is not None

    def _meaning(self, site: CallSite) -> CallPattern | None:
        if id(site.call) not in self._meanings:
            self._meanings[id(site.call)] = None
            patterns = self._patterns.of_values(site.at.unit.language, site.call.callee.name)
            self._meanings[id(site.call)] = next((x for x in patterns if self.fits(x, site)), None)
        return self._meanings[id(site.call)]

    def _given(self, pattern: CallPattern, site: CallSite) -> list[str]:
        if pattern.setting:
            keys = [shown(key) for key in self.fill(pattern.setting, site)]
            values = [x for key in keys for x in self.settings.get(key) or [hole(key)]]
            return _first_known([values, self.fill(pattern.default, site) or [""]])
        if not pattern.formats:
            given = self.fill(pattern.gives, site)
            return (
                _first_known([given, self.fill(pattern.default, site)])
                if pattern.default
                else given
            )
        return self._formatted(pattern, site)

    def _formatted(self, pattern: CallPattern, site: CallSite) -> list[str]:
        call, at = site
        values = call.arguments[pattern.formats != ["$RECEIVER"] :]
        keywords = call.keywords
        if len(values) == 1 and isinstance(values[0], CallTerm):
            inner = at.unit.sketch.calls[values[0].index]
            if inner.callee.name in (LIST, MAPPING):
                values, keywords = inner.arguments, inner.keywords
        found = []
        for template in self.fill(pattern.formats, site):
            parts: list[Term] = []
            for text, key in format_pieces(template):
                parts.append(text)
                if isinstance(key, int):
                    parts.append(values[key] if key < len(values) else None)
                elif key:
                    parts.append(
                        keywords.get(
                            key, NameTerm(key, None, call.callee.scope, call.callee.offset)
                        )
                    )
            found += self._concatenated([(part, at) for part in parts])
        return distinct(found)

    def fits(self, pattern: CallPattern, site: CallSite) -> bool:
        """Whether a call of the right name meets the pattern's other conditions."""
        call, at = site.call, Vantage(site.at.unit)
        if pattern.marks:
            kind = None if call.marks is None else at.unit.sketch.scopes[call.marks].kind.name
            if kind != pattern.marks.upper():
                return False
        if pattern.bare is not None and pattern.bare != (call.callee.owner is None):
            return False
        if len(call.arguments) < pattern.arguments:
            return False
        if pattern.on is not None:
            labels = self.labels(
                call.callee if call.callee.owner is None else call.callee.owner, at
            )
            if not any(map(re.compile(pattern.on).fullmatch, labels)):
                return False

        def holds(template: str, wanted: str) -> bool:
            return any(
                re.search(wanted, shown(x)) for x in self.fill([template], CallSite(call, at))
            )

        return all(holds(*x) for x in pattern.when.items()) and not any(
            holds(*x) for x in pattern.unless.items()
        )

    def fill(self, templates: Sequence[str], site: CallSite) -> list[str]:
        """The texts of the first template for which the call has every part; or none."""
        in_doubt = False
        for template in templates:
            found, start = [""], 0
            for match in SELECTOR.finditer(template):
                selector, _, suffix = (match[1] or match[2]).partition("|-")
                selected = self.select(selector, site)
                in_doubt = in_doubt or selected is None
                values = [x.removesuffix(suffix) for x in self._all(selected or [])]
                before = template[start : match.start()]
                found, start = [a + before + b for a in found for b in values], match.end()
            if found:
                # What could not be seen into may hold the value, so a default must not stand in.
                return (
                    [hole()]
                    if in_doubt and not start
                    else distinct(x + template[start:] for x in found)
                )
        return [hole()] if in_doubt else []


def _spelling(term: Term, at: Vantage) -> str:
    """The last two names of an expression, a getter as its field."""
    names: list[str] = []
    while len(names) < 2:
        term = at.unit.sketch.calls[term.index].callee if isinstance(term, CallTerm) else term
        if not isinstance(term, NameTerm):
            break
        names.append(re.sub(r"^get(?=[A-Z])", "", term.name))
        term = term.owner
    return ".".join(reversed(names))


def _first_known(choices: Sequence[list[str]]) -> list[str]:
    """A default stands in for what is wholly unknown, and keeps its name as a note."""
    lost = ""
    for texts in choices:
        if any(map(known_part, texts)):
            notes = lost.replace("\0", "\2")
            return [notes + text for text in texts if known_part(text)]
        lost += next((bare(text) for text in texts if not is_known(text)), "")
    return [lost.partition("\1")[0] + "\1" if lost else ""]
