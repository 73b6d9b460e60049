"""Works out what each finding comes from, and what to do first."""

import hashlib
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from proofaudit.model.advice import NextStep, RootCause
from proofaudit.model.result import AuditResult, ReportedFinding

_MOST_TARGETS = 5
_ID_IN_COMMAND = re.compile(r"(`proof [^`]*? )ID(?=[ `])")
_Links = Mapping[str, Sequence[str]]


# Implements: SW-REQ-810
def explained(result: AuditResult) -> AuditResult:
    """With each finding's `follows` and `cause`, and the audit's `causes` and `steps`.

    It comes after waivers and the baseline, and changes no verdict.
    """
    findings = result.findings
    follows = _named_origins(findings)
    effects = _reversed(follows)
    roots = [f.fingerprint for f in findings if f.fingerprint not in follows]
    order = _cleared_with(roots, follows, effects)
    # What a circle holds up is reached from no root, and stands for itself.
    follows = {name: follows[name] for name in order if name in follows}

    gathered = _grouped((_fact_of(f), f) for f in findings if f.fingerprint not in follows)
    cause_of: dict[str, str] = {}
    for group in gathered:
        cause_of |= dict.fromkeys((f.fingerprint for f in group), _cause_id(group))
    followers = defaultdict(list)
    for name, origins in follows.items():
        cause_of[name] = cause_of[origins[0]]
        followers[cause_of[name]].append(name)

    def resolved(finding: ReportedFinding) -> ReportedFinding:
        name = finding.fingerprint
        return replace(finding, cause=cause_of[name], follows=tuple(follows.get(name, ())))

    return replace(
        result,
        checks=tuple(replace(c, findings=tuple(map(resolved, c.findings))) for c in result.checks),
        causes=tuple(_cause(group, cause_of, followers) for group in gathered),
        steps=_steps(findings, follows),
    )


def _named_origins(findings: Sequence[ReportedFinding]) -> dict[str, list[str]]:
    """A finding follows only if all that it names is there to be cleared."""
    counted = [finding for finding in findings if finding.counts]
    index = defaultdict(list)
    for finding in counted:
        for scope in dict.fromkeys((finding.key, *finding.requirements)):
            index[finding.check, scope].append(finding.fingerprint)
    follows = {}
    for finding in counted:
        named = [index.get((x.check or finding.check, x.scope), []) for x in finding.follows_from]
        if named and all(named):
            follows[finding.fingerprint] = list(dict.fromkeys(x for some in named for x in some))
    return follows


def _reversed(follows: _Links) -> _Links:
    effects = defaultdict(list)
    for name, origins in follows.items():
        for origin in origins:
            effects[origin].append(name)
    return effects


def _cleared_with(roots: Iterable[str], follows: _Links, effects: _Links) -> list[str]:
    """The roots, then each finding after the last of its origins."""
    cleared = list(roots)
    gone: Counter[str] = Counter()
    for name in cleared:
        for effect in effects.get(name, ()):
            gone[effect] += 1
            if gone[effect] == len(follows[effect]):
                cleared.append(effect)
    return cleared


def _grouped(keyed: Iterable[tuple[Hashable, ReportedFinding]]) -> list[list[ReportedFinding]]:
    groups = defaultdict(list)
    for key, finding in keyed:
        groups[key].append(finding)
    return list(groups.values())


def _fact_of(finding: ReportedFinding) -> Hashable:
    if not finding.instance_of:
        return finding.fingerprint
    waiver = finding.waiver and (finding.waiver.by, finding.waiver.expires, finding.waiver.reason)
    standing = (finding.severity.value, finding.blind_spot, finding.new, str(waiver))
    return finding.check, finding.instance_of.many, *standing


def _cause_id(group: Sequence[ReportedFinding]) -> str:
    """That of a shared fact lasts while its members come and go."""
    if not group[0].instance_of:
        return group[0].fingerprint
    return hashlib.sha256(ascii(_fact_of(group[0])).encode()).hexdigest()[:16]


def _cause(
    group: Sequence[ReportedFinding], cause_of: Mapping[str, str], followers: _Links
) -> RootCause:
    first, name = group[0], cause_of[group[0].fingerprint]
    shared = first.instance_of if len(group) > 1 else None
    return RootCause(
        id=name,
        check=first.check,
        text=f"{len(group)} {shared.many}" if shared else first.message,
        findings=tuple(finding.fingerprint for finding in group),
        followers=tuple(followers.get(name, ())),
    )


# Implements: SW-REQ-811
def _steps(findings: Sequence[ReportedFinding], follows: _Links) -> tuple[NextStep, ...]:
    """One for each command, and one for each fix of a check that has none."""
    effects = _reversed(follows)
    by_name = {finding.fingerprint: finding for finding in findings}
    set_aside = {f.remedy.command for f in findings if f.remedy and not f.counts}
    roots = (f for f in findings if f.counts and f.fingerprint not in follows)
    steps = []
    for group in _grouped((_work_of(finding), finding) for finding in roots):
        first, remedy = group[0], group[0].remedy
        command = _command(group, set_aside)
        clears = _cleared_with((f.fingerprint for f in group), follows, effects)
        step = NextStep(
            action=remedy.action if remedy else _with_real_id(group) or first.message,
            check=first.check,
            subjects=tuple(dict.fromkeys(filter(None, (f.subject for f in group)))),
            command=command or ("proof", "audit", "--check", first.check),
            by_hand=not command,
            clears=tuple(clears),
            severity=max((by_name[x].severity for x in clears), key=lambda x: x.rank),
            choices=tuple((*remedy.command, *x) for x in remedy.choices) if remedy else (),
        )
        steps.append(step)
    steps.sort(key=lambda step: (-len(step.clears), -step.severity.rank, step.by_hand))
    return tuple(steps)


# Implements: SW-REQ-867
def _with_real_id(group: Sequence[ReportedFinding]) -> str:
    """Their fix. If all are about one item, its commands name that item in place of `ID`."""
    fix, about = group[0].fix, {finding.requirements for finding in group}
    match [*about]:
        case [(only,)] if not only.startswith("-") and "`" not in only:
            return _ID_IN_COMMAND.sub(lambda found: found[1] + shlex.quote(only), fix)
    return fix


def _work_of(finding: ReportedFinding) -> Hashable:
    remedy = finding.remedy
    return (remedy.command, remedy.choices) if remedy else (finding.check, finding.fix)


def _command(group: Sequence[ReportedFinding], set_aside: set[tuple[str, ...]]) -> tuple[str, ...]:
    """Empty if no one command clears them."""
    remedies = [finding.remedy for finding in group if finding.remedy]
    if not remedies or remedies[0].choices:
        return ()
    command, short = remedies[0].command, remedies[0].for_all
    targets = tuple(dict.fromkeys(target for remedy in remedies for target in remedy.targets))
    # The short form would also take in what is waived or known, which nobody was asked to read.
    is_exact = command not in set_aside and all(remedy.for_all == short for remedy in remedies)
    if short and is_exact and len(targets) > _MOST_TARGETS:
        return *command, *short
    looks_like_option = "--" not in command and any(target.startswith("-") for target in targets)
    return (*command, "--", *targets) if looks_like_option else (*command, *targets)
