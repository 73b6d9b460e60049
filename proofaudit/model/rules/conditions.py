"""What can be asked of an item, in a rule or a filter."""

from collections.abc import Iterator

from msgspec import Struct

from proofaudit.model.finding import Severity


class Is(Struct, frozen=True):
    field: str
    values: tuple[str, ...]
    """The field has one of these."""


class Matches(Struct, frozen=True):
    field: str
    pattern: str


class AtLeast(Struct, frozen=True):
    field: str
    value: str | None
    """None stands for the value of each parent that has one."""


class Has(Struct, frozen=True):
    name: str
    """A field, a link kind, or a fact such as `passing_test`."""


class Linked(Struct, frozen=True):
    kind: str
    other: "Condition"
    is_incoming: bool = False
    is_every: bool = False
    """Every item at the other end fits `other`, rather than some live one."""


class Not(Struct, frozen=True):
    inner: "Condition"


class AnyOf(Struct, frozen=True):
    parts: tuple["Condition", ...]


class AllOf(Struct, frozen=True):
    parts: tuple["Condition", ...] = ()


Condition = Is | Matches | AtLeast | Has | Linked | Not | AnyOf | AllOf


class Rule(Struct, frozen=True):
    name: str
    subjects: Condition
    require: Condition
    unless: Condition | None = None
    severity: Severity = Severity.ERROR
    description: str = ""
    fix: str = ""

    @property
    def terms(self) -> list[Condition]:
        return list(terms_of(AllOf((self.subjects, self.require, self.unless or AllOf()))))


class ApprovalDemand(Struct, frozen=True):
    subjects: Condition
    approvers: int = 1
    roles: tuple[str, ...] = ()
    """Each needs a person of its own."""
    not_author: bool = False


def terms_of(condition: Condition) -> Iterator[Condition]:
    """The condition, and each within it."""
    yield condition
    match condition:
        case Linked(other=inner) | Not(inner):
            yield from terms_of(inner)
        case AnyOf(parts) | AllOf(parts):
            for part in parts:
                yield from terms_of(part)


def in_words(condition: Condition) -> str:
    """What an item that fits does, as in "each item …"."""
    match condition:
        case Is(field, values):
            return f"has the {field} {' or '.join(values)}"
        case Matches(field, pattern):
            return f"has a value of {field} that matches {pattern}"
        case AtLeast(field, value):
            return f"has a value of {field} that is at least {value or 'that of its parents'}"
        case Has(name):
            return f"has `{name}`"
        case Not(Has(name)):
            return f"lacks `{name}`"
        case Linked(kind, other, is_incoming, is_every):
            way = "from" if is_incoming else "to"
            if is_every:
                return f"has `{kind}` links only {way} what {in_words(other)}"
            fits = "" if other == AllOf() else f" that {in_words(other)}"
            return f"has a `{kind}` link {way} a live item{fits}"
        case Not(inner):
            return f"is not one that {in_words(inner)}"
        case AnyOf(parts):
            return "either " + ", or ".join(map(in_words, parts))
        case AllOf(parts):
            return " and ".join(map(in_words, parts)) or "is any item"
