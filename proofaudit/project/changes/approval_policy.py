"""What `approvals` in proof.yaml asks of each requirement, and what is still lacking."""

from collections import Counter
from collections.abc import Sequence

from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.people import is_same_person
from proofaudit.model.rules.conditions import (
    ApprovalDemand,
    AtLeast,
    Condition,
    Is,
    Matches,
    terms_of,
)
from proofaudit.model.spelling import counted, fold, listing
from proofaudit.project.changes.approvals import Approver, approvers
from proofaudit.project.items.selection import fits, values_of
from proofaudit.project.items.unknown_names import (
    doubtful_values,
    is_own_field,
    unknown_names,
    unlisted_values,
)
from proofaudit.project.project import Project, fact
from proofaudit.readers.git.provenance import file_creators
from proofaudit.readers.stored.rules import read_approval_demands

_AUTHOR_FIELDS = ("author", "history.created_by", "history.last_modified_by")


@fact
def approval_demands(project: Project) -> tuple[ApprovalDemand, ...]:
    return read_approval_demands(project.config.data)


def demands_on(project: Project, item: Requirement) -> list[ApprovalDemand]:
    demands = approval_demands(project) if item.is_normative else ()
    return [demand for demand in demands if fits(project, item, demand.subjects)]


def asks_approval(project: Project, item: Requirement) -> bool:
    return bool(demands_on(project, item))


# Implements: SW-REQ-855
def approval_policy_slips(project: Project, of: Requirement | None = None) -> list[str]:
    """What would let an item escape `approvals` by mistake: any item, or the one named."""
    return [text for items, text in _slips(project) if not (of and items) or of.id in items]


def without_chosen_fields(project: Project) -> dict[str, list[str]]:
    """By each field of the project's own that `approvals` chooses by, the items that lack it."""
    fields = (x.field for x in _terms(project) if isinstance(x, Is | AtLeast | Matches))
    items = [item for item in project.live if item.is_normative]
    unset = {
        field: [item.id for item in items if not values_of(item, field)]
        for field in fields
        if is_own_field(field)
    }
    return {field: identifiers for field, identifiers in unset.items() if identifiers}


def authors_of(project: Project, item: Requirement) -> list[str]:
    """As the item names them or, for a file of its own, as git knows who added it."""
    named = [name for field in _AUTHOR_FIELDS for name in values_of(item, field)]
    if named or item.is_foreign:
        return named
    return list(filter(None, [_creators(project).get(item.path)]))


def is_author(project: Project, item: Requirement, person: str) -> bool:
    return any(is_same_person(person, author) for author in authors_of(project, item))


# Implements: SW-REQ-765
def lacking_approvals(project: Project, item: Requirement, people: Sequence[Approver]) -> list[str]:
    """A phrase for each thing that it still needs, as in "it needs …"."""
    demands = demands_on(project, item)
    anyone = [person for person in people if person.is_current]
    strict = [demand for demand in demands if demand.not_author]
    others = [x for x in anyone if not is_author(project, item, x.name)] if strict else []
    lacking = []
    if strict and not authors_of(project, item):
        lacking.append("an `author` field")
    more_others = max([0, *(demand.approvers - len(others) for demand in strict)])
    if more_others:
        approver = "more approver" if others else "approver"
        lacking.append(f"{counted(more_others, approver)} besides its author")
    # Those who are not its author count towards every demand.
    if (more := max([0, *(x.approvers - len(anyone) for x in demands)]) - more_others) > 0:
        lacking.append(counted(more, "more approver" if anyone or more_others else "approver"))
    roles: Counter[str] = Counter()
    for demand in demands:
        held = Counter(fold(x.role) for x in (others if demand.not_author else anyone))
        roles |= Counter(map(fold, demand.roles)) - held
    return [*lacking, f"approval as {listing(roles.elements())}"] if roles else lacking


def approval_flaw(project: Project, item: Requirement) -> str:
    """Why the status `approved` would say too much of an item, if it would."""
    people = approvers(project, item.id)
    if people and not any(person.is_current for person in people):
        return "has changed since"
    return "lacks approvals" if lacking_approvals(project, item, people) else ""


def _terms(project: Project) -> list[Condition]:
    return [term for demand in approval_demands(project) for term in terms_of(demand.subjects)]


@fact
def _slips(project: Project) -> list[tuple[set[str], str]]:
    """Each with the items that it concerns; none stands for all."""
    terms = _terms(project)
    return [
        *((set(), f"`approvals` {phrase}") for phrase in unknown_names(project, terms)),
        *(({item.id}, text) for item, _, text in unlisted_values(project, terms)),
        *((ids, f"`approvals` {phrase}") for ids, phrase in doubtful_values(project, terms)),
    ]


@fact
def _creators(project: Project) -> dict[str, str]:
    folders = [spec.path for spec in project.config.specs]
    return file_creators(project.git, folders) if project.git else {}
