"""What components offered before: at a commit, or when a contract was reviewed."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from msgspec import Struct

from proofaudit.model.contracts.boundary import Boundary, Site
from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.location import Location
from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.review import ContractTerms, FileReview, ReviewedInterface
from proofaudit.model.spelling import listing
from proofaudit.project.changes.reviews import file_reviews, review_in_force
from proofaudit.project.compatibility.offers import Offer, Offers, offers
from proofaudit.project.compatibility.operations import OfferComparer
from proofaudit.project.compatibility.policy import terms_of
from proofaudit.project.contracts.apis import ProvidedFile, provided_files, read_provided
from proofaudit.project.contracts.boundaries import survey
from proofaudit.project.contracts.catalog import belongs
from proofaudit.project.contracts.components import bordering_contracts, components, parties
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.earlier import lost_to_base
from proofaudit.project.repositories.joined import is_at_home, others, unpinned_providers
from proofaudit.project.snapshot import require_git, snapshot
from proofaudit.readers.git.repository import Git, GitError
from proofaudit.readers.io.text import split_lines
from proofaudit.readers.stored.review_records import record_path

_COMMITS_SEARCHED = 200


class ApiBase(Struct, frozen=True):
    label: str
    """Completes "since …"."""
    offers: Offers
    """By the name that each component has today."""
    terms: Mapping[str, ContractTerms] = {}
    """By contract."""
    calls: Sequence[Boundary] = ()
    """Calls of that time whose lines are still there. Today's scan may not know a lost route."""
    at_home: frozenset[str] = frozenset()
    """With other repositories: those of `offers` that were the project's own then."""
    unpinned: Mapping[str, str] = {}
    """The components of which it cannot tell what they offered, each with its repository."""


def comparer(project: Project, component: str) -> OfferComparer:
    known = _comparers(project)
    if component not in known:
        known[component] = OfferComparer(offers(project).get(component) or Offer(()))
    return known[component]


@fact
def _comparers(project: Project) -> dict[str, OfferComparer]:
    return {}


def base_at(project: Project, commit: str, label: str) -> ApiBase:
    then: Offers = {}
    terms, calls, at_home = {}, [], frozenset[str]()
    unpinned: dict[str, str] = {}
    with snapshot(project, commit) as base:
        if base and (lost := lost_to_base(base, project)):
            raise ProofError(f"this machine lacks {listing(lost)} as of {commit[:12]}; fetch it")
        if base:
            loose = unpinned_providers(base)
            unpinned = {components(project).name(x): loose[x] for x in loose if x in offers(base)}
            then = _under_todays_names(project, offers(base))
            then = {name: offer for name, offer in then.items() if name not in unpinned}
            if others(project):
                own = {name: x for name, x in offers(base).items() if is_at_home(base, name)}
                at_home = frozenset(_under_todays_names(project, own))
            terms = {contract.id: terms_of(contract) for contract in bordering_contracts(base)}
            heirs = (comparer(project, x).heir(y) for x in then for y in then[x].offered.values())
            if not all(heirs):
                calls = [_remaining(project, base, x) for x in survey(base).boundaries]
        listed = set(provided_files(base)) if base else set()
    then = _with_unlisted(project, commit, then, listed)
    return ApiBase(label, then, terms, calls, at_home, unpinned)


def _with_unlisted(project: Project, commit: str, then: Offers, listed: set[str]) -> Offers:
    """A file that is new to proof.yaml may have been there, and had consumers, before."""
    found = dict(then)
    git = require_git(project, "A comparison with a revision")
    for component in components(project).all:
        for path, _, service in (entry.partition("#") for entry in component.provides):
            if path not in listed and (file := _file_at(project, git, commit, path)).sources:
                known = found.get(component.name) or Offer(())
                offered = Offer.of(file.description).offered
                own = (offered[x] for x in offered if belongs(x, service))
                faults = (*known.faults, *filter(None, [file.fault]))
                found[component.name] = Offer((*known.offered.values(), *own), faults)
    return found


def base_of_review(project: Project, contract: Requirement) -> ApiBase | None:
    """None if no review covers an API. One that is not held, and not in git, has a fault."""
    own = review_in_force(project, contract.id)
    last = file_reviews(project).last(contract.id)
    of_apis = [review for path, review in sorted(last.items()) if path in provided_files(project)]
    if own and own.interface and not any(x.is_later_than(own.decision.at) for x in of_apis):
        held, terms = held_offers(project, own.interface), {contract.id: own.interface.terms}
        return ApiBase(f"the review of {own.decision.at[:10]}", held, terms) if held else None
    callee = components(project).named(parties(project, contract)[1])
    paths = {entry.partition("#")[0] for entry in callee.provides} if callee else set()
    if not (callee and (reviewed := [review for review in of_apis if review.path in paths])):
        return None
    named, known = own.decision.commit if own else None, _hashed_offers(project)
    if (key := (named, *((x.path, x.sha256) for x in reviewed))) not in known:
        files = [_reviewed_file(project, review, named) for review in reviewed]
        offered = (x for file in files for x in Offer.of(file.description).offered.values())
        known[key] = Offer(offered, (file.fault for file in files if file.fault))
    label = f"the review of {reviewed[0].at[:10] or 'unknown date'}"
    return ApiBase(label, {callee.name: known[key]})


@fact
def _hashed_offers(project: Project) -> dict[object, Offer]:
    return {}


def held_offers(project: Project, reviewed: ReviewedInterface) -> Offers:
    return _under_todays_names(project, {x: Offer.of(api) for x, api in reviewed.apis.items()})


def _under_todays_names(project: Project, then: Offers) -> Offers:
    """A component that has another name is known by an alias, or by its files."""
    now = offers(project)

    def name(old: str) -> str:
        if component := components(project).named(old):
            return component.name
        paths = {operation.path for operation in then[old].offered}
        heirs = (x for x in now if x not in then and any(y.path in paths for y in now[x].offered))
        return next(heirs, old)

    return {name(old): offer for old, offer in then.items()}


def _remaining(project: Project, base: Project, boundary: Boundary) -> Boundary:
    def today(site: Site) -> Iterator[Site]:
        path, line = site.location.path, site.location.line
        with suppress(InputError, IndexError):
            text = split_lines(base.read_text(path))[line - 1].strip()
            lines = enumerate(split_lines(project.read_text(path)), 1)
            if same := [number for number, now in lines if now.strip() == text]:
                yield replace(site, location=Location(path, min(same, key=lambda x: abs(x - line))))

    sites = (x for site in boundary.sites if site.operation for x in today(site))
    return replace(boundary, sites=tuple(sites))


def _reviewed_file(project: Project, review: FileReview, named: str | None) -> ProvidedFile:
    """For a review that has only a hash: the file with that hash, in a commit or in the tree."""
    now = provided_files(project)[review.path]
    is_same = now.digest == review.sha256
    with suppress(GitError):
        is_whole = is_same and len(now.sources) == 1
        if not is_whole and project.git and (commit := _commit_with(project.git, review, named)):
            return _file_at(project, project.git, commit, review.path)
    cause = "is not in git's history as it was reviewed"
    return now if is_same else ProvidedFile(fault=InputError(review.path, None, cause))


def _commit_with(git: Git, review: FileReview, named: str | None) -> str | None:
    """The commit that brought the record goes first, since it has the imports as reviewed."""

    def commits(count: int, path: str) -> list[str]:
        return git.run("rev-list", f"-{count}", "HEAD", "--", path).decode().split()

    likely = [*commits(1, record_path(review.requirement)), *filter(None, [named])]
    for commit in (*likely, *commits(_COMMITS_SEARCHED, review.path)):
        [content] = git.blobs([f"{commit}:./{review.path}"])
        forms = (content, content.replace(b"\n", b"\r\n")) if content else ()
        if any(hashlib.sha256(form).hexdigest() == review.sha256 for form in forms):
            return commit
    return None


def _file_at(project: Project, git: Git, commit: str, path: str) -> ProvidedFile:
    tree = git.tree(commit)

    def read(name: str) -> bytes:
        if name not in tree or (content := git.blobs([tree[name]])[0]) is None:
            raise InputError(name, None, f"is not in {commit[:12]}")
        return content

    return read_provided([path], read, lambda: list(tree), project.cache)[path]
