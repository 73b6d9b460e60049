"""Makes a check of each rule in proof.yaml."""

from dataclasses import replace
from functools import partial

from proofaudit.api import (
    BlindSpot,
    Check,
    Finding,
    Location,
    Project,
    Report,
    Severity,
    SharedFact,
    Stage,
    check,
)
from proofaudit.model.finding import Summary
from proofaudit.model.requirement import Requirement
from proofaudit.model.rules.conditions import AllOf, Has, Rule, in_words
from proofaudit.project.items.selection import (
    find_field,
    fits,
    instead,
    select,
    unmet,
)
from proofaudit.project.items.unknown_names import unknown_names, unlisted_values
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
    declared = check(stage=stage, severity=rule.severity)(_run)
    return replace(declared, id=rule.name, run=partial(_run, rule), help=page)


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
    for item, field, text in unlisted_values(project, rule.terms):
        fix = f"Correct it, or add it to `fields.{field}` in proof.yaml."
        yield Finding(text, (item.id,), (item.at(*find_field(item, field)[0]),), fix)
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
        instance_of=SharedFact("items break the rule"),
    )
