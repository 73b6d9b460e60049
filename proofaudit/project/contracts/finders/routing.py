"""Decides which route of which component answers a request."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from proofaudit.model.contracts.operation import ANY_METHOD, Operation, route
from proofaudit.readers.calls.address import Address
from proofaudit.readers.calls.flow.holes import HOLE, is_known
from proofaudit.readers.calls.identifiers import words

# Words that do not tell one component from another.
_PLAIN_WORDS = """
    api service svc server microservice ms app application backend back end base url uri host
    hostname addr address endpoint port root prefix path origin domain http https rest client
    config configuration setting option env environment process public next react vite vue
    default this self get value remote proxy gateway target internal local dev prod v com
    location window instance builder name resource context version
"""
_PLAIN = frozenset(_PLAIN_WORDS.split())
_GATEWAY_STEP = re.compile(r"(?i)apis?|v\d+|rest|backend|services?|proxy|gateway")
_WHOLE_PATH = re.compile(r"(?i)(?:path|ur[il]|endpoint|route|resource)\W*$")
_MOST_SKIPPED = 3
# With this many steps in common, one more at the start may be anything.
_ENOUGH_LITERALS = 3
_Steps = tuple[str, ...]


class Responder(NamedTuple):
    component: str
    operation: Operation


class _Entry(NamedTuple):
    answer: Responder
    steps: tuple[str, ...]
    """In lower case, with `{}` for a parameter and `*` for the rest of the path."""


class Fit(NamedTuple):
    """How well a route fits. A greater one is better."""

    is_exact: bool
    """Neither has steps at its start that the other lacks."""
    literals: int
    is_closed: bool
    """The route does not end in a wildcard."""
    closeness: int
    is_named: bool
    """A step that a gateway would take off names the component."""


class RouteTable:
    def __init__(
        self, operations: Mapping[str, Iterable[Operation]], names: Mapping[str, Sequence[str]]
    ) -> None:
        """`names` has all that each component is called."""
        self._by_step: defaultdict[tuple[str | None, str], list[_Entry]] = defaultdict(list)
        """By component, or None for all, and by the last literal step."""
        for component, own in operations.items():
            for operation in own:
                for base in dict.fromkeys(("", *operation.bases)):
                    entry = _Entry(Responder(component, operation), _steps(base + operation.target))
                    literals = [step for step in entry.steps if "{}" not in step and step != "*"]
                    for owner in (None, component):
                        self._by_step[owner, literals[-1] if literals else ""].append(entry)
        counts = Counter(word for name in names for word in _telling(name))
        shared = {word for word, count in counts.items() if count > max(2, len(names) / 2)}
        self._names = {
            component: [
                found for x in own if (found := [w for w in _telling(x) if w not in shared])
            ]
            for component, own in names.items()
        }

    def named_by(self, hints: Iterable[str]) -> set[str]:
        """The components of which most is spelled out in the names of variables or hosts."""
        given = [_telling(hint) for hint in hints]
        scores = {
            component: len("".join(name))
            for component, own in self._names.items()
            for name in own
            if any(set(name) <= set(hint) or "".join(name) in _joinings(hint) for hint in given)
        }
        return {component for component, score in scores.items() if score == max(scores.values())}

    def fitting(
        self, methods: Sequence[str], address: Address, owner: str | None = None
    ) -> Iterator[tuple[Fit, Responder]]:
        """Among the routes of `owner`, or of every component."""
        steps = tuple(step.lower() if is_known(step) else step for step in address.steps)
        keys = dict.fromkeys(("", *(HOLE.sub("", step).lower() for step in steps)))
        for answer, served in (
            entry for key in keys for entry in self._by_step.get((owner, key), ())
        ):
            if methods and answer.operation.method not in (*methods, ANY_METHOD):
                continue
            for skipped in range(min(len(steps), _MOST_SKIPPED) + 1):
                fits = self._fits(steps[:skipped], steps[skipped:], served, answer, address)
                yield from ((fit, answer) for fit in fits)

    def _fits(
        self, skipped: _Steps, steps: _Steps, served: _Steps, answer: Responder, address: Address
    ) -> Iterator[Fit]:
        """`skipped` is the start of the path, which a gateway is taken to remove."""
        telling = [x for x in skipped if is_known(x) and not _GATEWAY_STEP.fullmatch(x)]
        # A base that is set out of sight, as by an interceptor, may still add `/api`.
        usual = len(list(takewhile(_GATEWAY_STEP.fullmatch, served)))
        most = 0 if skipped else len(served) - 1 if address.is_rootless else usual
        for lacked in range(max(most, 0) + 1):
            literals = _shared_literals(steps, served[lacked:])
            if literals is None:
                continue
            is_named = bool(telling) and answer.component in self.named_by(telling)
            if telling and not is_named and (len(skipped) > 1 or literals < _ENOUGH_LITERALS):
                continue
            distance, is_closed = len(skipped) + lacked, served[-1:] != ("*",)
            if literals or is_named or not distance:
                is_exact = is_closed and not distance
                yield Fit(is_exact, literals + is_named, is_closed, -distance, is_named)


def is_plain(hints: Iterable[str], steps: Iterable[str]) -> bool:
    """`API_BASE_URL` says nothing of who is called, nor does `LOGIN_URL` for the path `/login`."""
    repeated = {word for step in steps if is_known(step) for word in _telling(step)}
    return all(set(_telling(hint.rpartition(".")[2])) <= repeated for hint in hints)


def _telling(name: str) -> list[str]:
    singular = (
        word.removesuffix("s") if len(word) > 3 and word[-2] != "s" and word not in _PLAIN else word
        for word in words(name)
    )
    return [word for word in singular if word not in _PLAIN and not word.isdecimal()]


def _joinings(hint: list[str]) -> set[str]:
    """`orderservice` names `order`, and `product catalog` names `productcatalog`."""
    runs = {"".join(hint[start:end]) for end in range(len(hint) + 1) for start in range(end)}
    return runs | {re.sub(r"s?(?:service|svc|api)$", "", run) for run in runs}


def _steps(path: str) -> tuple[str, ...]:
    return tuple(filter(None, route(re.sub(r"\{\*\w*\}$", "*", path)).lower().split("/")))


def _shared_literals(called: Sequence[str], served: Sequence[str]) -> int | None:
    """None if the route does not answer that path."""
    if served[-1:] == ("*",):
        called, served = called[: len(served) - 1], served[:-1]
    if len(called) != len(served):
        return None
    count = 0
    for index, (step, wanted) in enumerate(zip(called, served, strict=True), 1):
        is_last = index == len(served)
        if wanted == "{}":
            if is_last and (unknown := HOLE.fullmatch(step)) and _WHOLE_PATH.search(unknown[1]):
                return None
        elif "{}" in wanted:
            if not re.fullmatch(re.escape(wanted).replace(r"\{\}", ".+"), step, re.IGNORECASE):
                return None
        # What is glued to the end of a path is its query.
        elif wanted == (re.sub(f"(?:{HOLE.pattern})+$", "", step).lower() if is_last else step):
            count += 1
        else:
            return None
    return count
