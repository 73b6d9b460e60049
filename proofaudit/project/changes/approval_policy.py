"""What `approvals` in proof.yaml asks of each requirement, and what is still lacking."""

from collections import Counter
from collections.abc import Sequence

from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.people import is_same_person
from proofaudit.model.rules.conditions import ApprovalDemand, terms_of
from proofaudit.model.spelling import counted, fold, listing
from proofaudit.project.changes.approvals import Approver
from proofaudit.project.items.selection import fits, values_of
from proofaudit.project.items.unknown_names import unknown_names, unlisted_values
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


def approval_policy_slips(project: Project) -> list[str]:
    """What would let an item escape `approvals` by mistake."""
    terms = [term for demand in approval_demands(project) for term in terms_of(demand.subjects)]
    slips = [f"`approvals` {phrase}" for phrase in unknown_names(project, terms)]
    return slips + [text for _, _, text in unlisted_values(project, terms)]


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
    lacking = []
    for demand in demands_on(project, item):
        counting = [person for person in people if person.is_current]
        if demand.not_author:
            if not authors_of(project, item):
                lacking.append("an `author`, to tell its approvers from")
            counting = [x for x in counting if not is_author(project, item, x.name)]
        if (more := demand.approvers - len(counting)) > 0:
            other = " besides its author" * demand.not_author
            lacking.append(counted(more, "more approver" if counting else "approver") + other)
        roles = Counter(map(fold, demand.roles)) - Counter(fold(x.role) for x in counting)
        if roles:
            lacking.append(f"approval as {listing(roles.elements())}")
    return list(dict.fromkeys(lacking))


@fact
def _creators(project: Project) -> dict[str, str]:
    folders = [spec.path for spec in project.config.specs]
    return file_creators(project.git, folders) if project.git else {}
