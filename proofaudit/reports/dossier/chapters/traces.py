"""Traces in both directions, and how each requirement is verified."""

from collections import defaultdict
from collections.abc import Iterator

from proofaudit.model.code import CodeLink
from proofaudit.model.requirement import Requirement
from proofaudit.project.code.coverage import Covered, coverage
from proofaudit.project.project import Project
from proofaudit.project.results.link_results import link_results
from proofaudit.project.results.matrix import Row, matrix, passing
from proofaudit.project.verifications import needs_test, unknown_methods, verifications
from proofaudit.reports.dossier.chapters.specification import live_items, parents_of
from proofaudit.reports.dossier.document import (
    Run,
    Section,
    Text,
    Words,
    chapter,
    item_link,
    item_links,
    joined,
    lead,
    page_of,
    part,
    runs,
    state,
    table,
)
from proofaudit.reports.dossier.edition import Edition
from proofaudit.reports.dossier.prose import phrase
from proofaudit.reports.placed import clipped

_LONGEST_FAILURE = 300
_NAMES_IN_A_LINE = 8
_OF_VERDICTS = (
    "Each method shows its last verdict, with the name that was typed for it. A hash is of the "
    "file as it was then, with LF line ends if it is text."
)


def traces(edition: Edition) -> Section:
    project = edition.project
    rows = {row.requirement.id: row for row in matrix(project)}
    items = list(live_items(project))

    def down(item: Requirement) -> list[Words]:
        row, held = rows[item.id], coverage(project).implemented[item.id]
        documents = (runs(Run("Document: ", "quiet"), x.target) for x in row.documented_by)
        children = item_links(project.trace.live_children(item.id))
        code = _by_file(row.implemented_by) or [_without_links(held, bool(children))]
        return [item_link(item.id), children or _none(), joined([*code, *documents])]

    up = (
        (item_link(x.id), page_of(x.id), phrase(x.text("title")), parents_of(project, x) or _top(x))
        for x in items
    )
    has_titles = any(item.text("title") for item in items)
    columns = {"Requirement": 22, "Page": 7, "Title": 38, "Parents": 33}
    if not has_titles:
        del columns["Title"]
    return chapter(
        "Traces",
        part(
            "Downwards: to children and code",
            lead("Closed requirements are left out. Tests are in the next chapter."),
            table({"Requirement": 22, "Children": 35, "Implemented by": 46}, map(down, items)),
        ),
        part(
            "Upwards: to parents", table(columns, (x if has_titles else (*x[:2], x[3]) for x in up))
        ),
        part(
            "Upwards: from code, tests and documents",
            table(
                {"File": 34, "Its parts, and the requirements that they name": 66},
                _from_files(matrix(project)),
                "No file is linked to a requirement.",
            ),
        ),
    )


def _by_file(links: tuple[CodeLink, ...]) -> list[Words]:
    symbols = defaultdict(list)
    for link in links:
        symbols[link.path].append(link.symbol or "")
    return [
        joined(
            [path, Run(", ".join(filter(None, names[at : at + _NAMES_IN_A_LINE])), "quiet")], ": "
        )
        for path, names in symbols.items()
        for at in range(0, len(names), _NAMES_IN_A_LINE)
    ]


def _from_files(rows: tuple[Row, ...]) -> Iterator[tuple[str, Text]]:
    files: dict[str, dict[tuple[str, str], list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        for link in (*row.implemented_by, *row.verified_by, *row.documented_by):
            files[link.path][link.symbol or "", link.role].append(row.requirement.id)
    for path, parts in sorted(files.items()):
        lines = (
            runs(symbol or "The file", Run(f" {role} ", "quiet"), item_links(ids))
            for (symbol, role), ids in sorted(parts.items())
        )
        yield path, joined(lines)


def _without_links(held: Covered, has_children: bool) -> Run:
    if held is Covered.MISSING:
        return Run("no code, and not all its children" if has_children else "nothing", "doubt")
    return Run("its children" if held is Covered.THROUGH_CHILDREN else "not needed", "quiet")


def _top(item: Requirement) -> Run:
    if item.is_derived:
        return Run("none: it is derived", "quiet")
    return Run("none", "doubt") if item.spec.parent_spec else _none()


def _none() -> Run:
    return Run("none", "quiet")


def verification(edition: Edition) -> Section:
    project = edition.project
    rows = {row.requirement.id: row for row in matrix(project)}
    results = (
        (item_link(item.id), _result(project, rows[item.id]), _evidence(project, rows[item.id]))
        for item in live_items(project)
    )
    verdicts = (
        (
            item_link(identifier),
            joined([entry.method, state(entry.state), *entry.changes]),
            f"{record.by}\n{record.at[:10]}",
            joined([phrase(record.reason), *(_file(*x) for x in record.evidence.items())]),
        )
        for identifier, entries in verifications(project).items()
        for entry in entries
        if (record := entry.record)
    )
    no_report = "No test report was read. These tests are linked, and none is known to pass."
    return chapter(
        "Verification",
        part(
            "Results",
            *([] if link_results(project).reports else [lead(Run(no_report, "doubt"))]),
            table({"Requirement": 22, "Result": 14, "Verified by": 64}, results),
        ),
        part(
            "Inspections, analyses and demonstrations",
            *([lead(_OF_VERDICTS)] if verifications(project) else []),
            table(
                {"Requirement": 20, "Verdict": 20, "By": 18, "Reason and evidence": 42},
                verdicts,
                "No verdict is recorded.",
            ),
        ),
    )


def _result(project: Project, row: Row) -> Run:
    identifier = row.requirement.id
    held, passed = coverage(project).verified[identifier], passing(project)
    verdicts = [entry.state for entry in verifications(project).get(identifier, ())]
    if "failed" in (row.outcome, *verdicts):
        return state("failed")
    if held is Covered.NOT_NEEDED or held is Covered.MISSING:
        return state("not verified" if held is Covered.MISSING else "not needed")
    if passed is None:
        is_untested = not (row.verified_by or needs_test(project, identifier))
        return state("passed" if is_untested and held is Covered.DIRECTLY else "no result")
    if passed[identifier] is not Covered.MISSING:
        return state("passed")
    return state(row.outcome if row.outcome and row.outcome != "passed" else "not passed")


def _evidence(project: Project, row: Row) -> Words:
    identifier, results = row.requirement.id, link_results(project)
    lines: list[Words] = [] if results.reports else _by_file(row.verified_by)
    for link in row.verified_by if results.reports else ():
        found = results.of(link)
        word = state(found.outcome) if found.is_test else Run("not a test", "quiet")
        reason = f" ({clipped(found.reason, _LONGEST_FAILURE)})" if found.reason else ""
        lines.append(runs(word, f"  {link.target}", Run(reason, "quiet")))
    lines += (
        runs(state(x.state), f"  {x.method}") for x in verifications(project).get(identifier, ())
    )
    lines += (
        runs(state("unknown method"), f"  {x}")
        for x in unknown_methods(project).get(identifier, ())
    )
    if not lines and (children := project.trace.live_children(identifier)):
        return runs(Run("Only its children: ", "quiet"), item_links(children))
    return joined(lines) or Run("nothing", "quiet")


def _file(path: str, digest: str) -> Text:
    return runs(path, Run(f" (SHA-256 {digest[:16]}…)", "quiet"))
