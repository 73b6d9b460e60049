"""The texts that an expression may have, and what a pattern reads from a call."""

import re
from collections.abc import Iterator, Sequence

from proofaudit.readers.calls.flow.call_graph import CallGraph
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
from proofaudit.readers.calls.flow.settings import ComponentSettings
from proofaudit.readers.calls.patterns.pattern import NAMED_PARTS, SELECTOR, CallPattern, PatternSet
from proofaudit.readers.calls.sketch.records import (
    LIST,
    MAPPING,
    Alternatives,
    CallTerm,
    CodeCall,
    Concatenation,
    NameTerm,
    ScopeKind,
    ScopeTerm,
    Term,
)


class Texts(CallGraph):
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
            if (
                isinstance(term, NameTerm)
                and term.name.isupper()
                and isinstance(term.owner, NameTerm)
                and term.owner.name.lower().strip("_") in ("env", "environ", "settings")
            ):
                found = self.settings.get(term.name) or found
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
        call, at = site
        values_ = call.arguments[pattern.formats != ["$RECEIVER"] :]
        keywords = call.keywords
        if len(values_) == 1 and isinstance(values_[0], CallTerm):
            inner = at.unit.sketch.calls[values_[0].index]
            if inner.callee.name in (LIST, MAPPING):
                values_, keywords = inner.arguments, inner.keywords
        found = []
        for template in self.fill(pattern.formats, site):
            parts: list[Term] = []
            for text, key in format_pieces(template):
                parts.append(text)
                if isinstance(key, int):
                    parts.append(values_[key] if key < len(values_) else None)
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

    def select(self, selector: str, site: CallSite) -> list[Found] | None:
        """The expressions that a selector names. None if they cannot be seen."""
        first, *rest = selector.split(".")
        found = self._part(first, site)
        for step in rest:
            inner = [self._within(step, *one) for one in found]
            found = [x for some in inner for x in some or ()]
            if not found and None in inner:
                return None
        return found

    def _part(self, name: str, site: CallSite) -> list[Found]:
        call, at = site
        around = [scope for _, scope in at.unit.around(call.marks or call.callee.scope)]
        terms: Sequence[Term]
        match name:
            case _ if name.isdecimal():
                terms = call.arguments[int(name) :][:1]
            case _ if name.endswith("()"):
                return [(CallTerm(i), at) for i, x in _chain(site) if x.callee.name == name[:-2]]
            case "ALL" | "REST" | "LAST":
                terms = call.arguments[{"ALL": 0, "REST": 1, "LAST": -1}[name] :]
            case "JOINED":
                terms = [Concatenation([x for one in call.arguments for x in ("/", one)][1:])]
            case "CALL":
                terms = [call.callee.name]
            case "CHAIN":
                terms = [x.callee.name for _, x in _chain(site)]
            case "CALLS":
                terms = [call.callee.name, *(x.callee.name for _, x in _chain(site))]
            case "SIBLINGS":
                terms = [at.unit.sketch.calls[i].callee.name for i in around[0].annotations]
            case "KEY" | "KEYS":
                terms = list(call.keywords)[: 1 if name == "KEY" else None]
            case "HINT":
                terms = [hole(shown(x)) for one in call.arguments[:1] for x in self.texts(one, at)]
            case "TYPES":
                terms = call.types
            case "RECEIVER":
                terms = [] if call.callee.owner is None else [call.callee.owner]
            case "TYPE":
                terms = call.types[:1]
            case "CLASS" | "FUNCTION":
                terms = [x.name for x in around if x.kind == ScopeKind[name]][:1]
            case "ANNOTATIONS":
                terms = [at.unit.sketch.calls[i].callee.name for x in around for i in x.annotations]
            case "BASE":
                bases = [base for scope in around for base in scope.bases]
                calls = enumerate(at.unit.sketch.calls)
                terms = [CallTerm(i) for i, x in calls if x.callee.name in bases and x.arguments]
            case "FILE":
                terms = [at.unit.path]
            case _:
                terms = [call.keywords[name]] if name in call.keywords else []
        return [(term, at) for term in terms]

    def _within(self, step: str, term: Term, at: Vantage) -> list[Found] | None:
        if step == "RECEIVER" and isinstance(term, NameTerm):
            return [(term.owner, at)]
        found: list[Found] = []
        is_hidden, is_key = False, step.isidentifier() and step not in NAMED_PARTS
        for origin, where in self.origins(term, at):
            sketch = where.unit.sketch
            if isinstance(origin, ScopeTerm):  # What a function that configures something sets.
                found += (
                    (x, where) for x in sketch.scopes[origin.index].results if step == "RESULT"
                )
                sets = where.unit.calls.get(f"{step}=", ())
                found += ((x.arguments[0], where) for x in sets if x.callee.scope == origin.index)
            elif isinstance(origin, CallTerm):
                site = CallSite(sketch.calls[origin.index], where)
                if step.endswith("()") and site.call.callee.name == step[:-2]:
                    found.append((origin, where))
                elif site.call.callee.name == MAPPING and is_key:
                    held = self.bindings(NameTerm(step, origin), where)
                    found += ((x.value, place) for x, place in held)
                else:
                    found += self._part(step, site)
            elif not isinstance(origin, str | Concatenation):
                is_hidden = is_key
        if isinstance(term, NameTerm):  # `options.method = …`
            for call in at.unit.calls.get(f"{step}=", ()):
                owner = call.callee.owner
                if isinstance(owner, NameTerm) and (owner.name, owner.scope) == (
                    term.name,
                    term.scope,
                ):
                    found.append((call.arguments[0], at))
        return None if is_hidden and not found else found


def _chain(site: CallSite) -> Iterator[tuple[int, CodeCall]]:
    """The calls before it in `a().b().c()`, nearest first, and then those after it."""
    calls, call = site.at.unit.sketch.calls, site.call
    while isinstance(owner := call.callee.owner, CallTerm):
        yield owner.index, (call := calls[owner.index])
    call = site.call
    while (index := call.then) is not None:
        yield index, (call := calls[index])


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
