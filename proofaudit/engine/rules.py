"""Makes a check of each rule in proof.yaml."""

from collections.abc import Iterator
from functools import partial

from proofaudit.api import BlindSpot, Check, Finding, Location, Project, Report, Severity, Stage
from proofaudit.model.finding import Summary
from proofaudit.model.requirement import Requirement
from proofaudit.model.rules.conditions import AllOf, AtLeast, Has, Is, Rule, in_words
from proofaudit.project.items.selection import (
    find_field,
    fits,
    instead,
    select,
    spelled_alike,
    unmet,
    values_of,
)
from proofaudit.project.items.unknown_names import unknown_names
from proofaudit.project.results.matrix import passing
from proofaudit.readers.stored.rules import read_rules

_STAGES = {Has("passing_test"): Stage.VERIFY, Has("test"): Stage.VERIFY, Has("code"): Stage.IMPL}


def rule_checks(project: Project) -> list[Check]:
    return list(map(_as_check, read_rules(project.config.data)))


def _as_check(rule: Rule) -> Check:
    stage = next((stage for term, stage in _STAGES.items() if term in rule.terms), Stage.SPEC)
    subjects = "" if rule.subjects == AllOf() else f" that {in_words(rule.subjects)}"
    unless = f", unless it {in_words(rule.unless)}" if rule.unless else ""
    statement = f"Each live item{subjects} {in_words(rule.require)}{unless}."
    page = "\n\n".join(filter(None, [rule.description, statement, "It is a rule of proof.yaml."]))
    flags = {"enabled": True, "always_runs": False, "waivable": True, "reads_results": False}
    return Check(rule.name, stage, rule.severity, partial(_run, rule), page, **flags)


# Implements: SW-REQ-761
def _run(rule: Rule, project: Project) -> Report:
    place = (Location(project.config.path, keys=("project", "rules", rule.name)),)
    if unknown := unknown_names(project, rule.terms):
        for phrase in unknown:
            fix = "Correct the name, or declare it in `item_types`, `link_kinds` or `fields`."
            yield BlindSpot(f"the rule {phrase}", locations=place, fix=fix)
        yield Summary("the rule was not applied", 0)
        return
    subjects = [item for item in select(project, rule.subjects) if item.is_live]
    if subjects and Has("passing_test") in rule.terms and passing(project) is None:
        fix = "Run the tests, and name their report with `--test-report`."
        yield BlindSpot("no test report was read, so no test is known to pass", (), place, fix)
        yield Summary("the rule was not applied", 0)
        return
    if not subjects:
        fix = "Correct its `for`, or remove the rule."
        yield Finding("the rule matches no live item", (), place, fix, severity=Severity.WARNING)
    yield from _unlisted_values(rule, project)
    due = (x for x in subjects if not (rule.unless and fits(project, x, rule.unless)))
    breaches = list(filter(None, (_breach(rule, project, item) for item in due)))
    yield from breaches
    yield Summary(f"kept by {len(subjects) - len(breaches)} of {len(subjects)}", len(subjects))


def _breach(rule: Rule, project: Project, item: Requirement) -> Finding | None:
    terms = list(unmet(project, item, rule.require))
    if not terms:
        return None
    remarks = (instead(project, item, term) for term in terms)
    wanted = (in_words(x) + (f" ({y})" if y else "") for x, y in zip(terms, remarks, strict=True))
    keys = find_field(item, getattr(terms[0], "field", ""))[0]
    return Finding(
        f"{item.id} must be an item that {' and '.join(wanted)}",
        requirements=(item.id,),
        locations=(item.at(*keys),),
        fix=rule.fix
        or f"Change it, or record an exception with `proof waive {rule.name} --scope ID`.",
        key=item.id,
        parts=tuple(map(in_words, terms)),
    )


def _unlisted_values(rule: Rule, project: Project) -> Iterator[Finding]:
    """`asil: DD` would otherwise slip past a rule for `asil: D`."""
    for field in dict.fromkeys(x.field for x in rule.terms if isinstance(x, Is | AtLeast)):
        listed = project.config.vocabulary.fields.get(field, ())
        alike = set(map(spelled_alike, listed))
        for item in project.live if listed else ():
            for value in values_of(item, field):
                if spelled_alike(value) not in alike:
                    yield Finding(
                        f"{item.id} has the {field} `{value}`, which is not one of "
                        + ", ".join(listed),
                        requirements=(item.id,),
                        locations=(item.at(*find_field(item, field)[0]),),
                        fix=f"Correct it, or add it to `fields.{field}` in proof.yaml.",
                    )
