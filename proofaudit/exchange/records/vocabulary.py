"""The words that other tools use for statuses, kinds of link, kinds of item and levels."""

import re
import unicodedata
from functools import lru_cache

from proofaudit.model.requirement import LIVE_STATUSES, TERMINAL_STATUSES

_NOT_WORD = re.compile(r"[\W_]+")
_WORD = re.compile(r"[^\W\d_]+")


@lru_cache(maxsize=4096)
def simplify(name: str) -> str:
    """`Req. ID`, `req_id` and `REQID` are one name. A name of signs alone stays as it is."""
    name = unicodedata.normalize("NFKC", name).casefold()
    return _NOT_WORD.sub("", name) or name.strip()


def is_true(text: str) -> bool:
    return simplify(text) in ("true", "yes", "on", "1", "y", "t", "enabled")


def words(text: str) -> tuple[str, ...]:
    return tuple(simplify(word) for word in text.split(",") if word.strip())


def _table(**meanings: str) -> dict[str, str]:
    return {word: name for name, text in meanings.items() for word in words(f"{name},{text}")}


STATUS_CHOICES = LIVE_STATUSES + TERMINAL_STATUSES
STATUSES = _table(
    draft="new, proposed, open, in progress, in work, wip, work in progress, entwurf",
    review="in review, under review, reviewed, for review, ready for review, pending review,"
    "to be reviewed, submitted, pending approval, awaiting approval",
    approved="accepted, agreed, released, baselined, active, final, implemented, verified,"
    "validated, done, completed, freigegeben",
    deprecated="",
    superseded="replaced, superceded",
    retired="obsolete, obsoleted, deleted, removed, withdrawn, inactive, archived, cancelled,"
    "canceled, veraltet",
    rejected="declined, not accepted, won't do, won't fix, abgelehnt",
)

# What `source <type> target` means. The names are those of fields that hold links.
LINK_TYPES = _table(
    parent="has parent, child of, is child of",
    satisfies="satisfy, satisfaction, derived from, is derived from, derives from, derive,"
    "deriveReq, deriveReqt, derive requirement, derivation, refines, refine, refinement,"
    "implements, realizes, realises, fulfils, fulfills, elaborates, traces to, trace, upstream,"
    "verifies, verify, validates, tests",
    children="child, has child, parent of, is parent of, satisfied by, is satisfied by,"
    "refined by, is refined by, implemented by, is implemented by, decomposes to, downstream,"
    "verified by, is verified by, validated by, tested by",
    superseded_by="replaced by, is replaced by, is superseded by",
    deprecated_by="",
    retired_by="",
    criteria="criterion derives",
    related="related to, relates to, is related to, relates, see also, references, reference,"
    "depends on, dependency, conflicts, conflicts with, duplicates, duplicate of, is duplicated by,"
    "blocks, is blocked by, mitigates, mitigated by, caused by, copy, branched from, supersedes,"
    "replaces",
)
LINK_CHOICES = ("satisfies", "parent", "children", "superseded_by", "related", "skip")

ITEM_TYPES = _table(
    heading="header, headline, chapter, section, folder, set, information, info, informative,"
    "note, comment, text, prose, überschrift",
    requirement="",
)
ITEM_CHOICES = ("requirement", "heading", "skip")

LEVELS = _table(
    stakeholder="stk, strs, sh, user, urs, ur, customer, business, brs, need, needs",
    system="sys, sysrs, syrs, sysreq, hlr",
    software="sw, swr, swrs, swreq, subsystem, llr",
    interface="interfaces, int, icd, irs, integration, contract, contracts",
)
LEVEL_CHOICES = ("stakeholder", "system", "software", "interface", "skip")

NO_VALUE = frozenset({"-", "--", "–", "—", "n/a", "na", "none", "null", "nan"})


def link_meaning(name: str) -> str | None:
    """`Refine Relationship` and `Satisfies Link` mean what their first word means."""
    stem = re.sub(r"(?:relationship|relation|links?)?(?:type)?\Z", "", simplify(name), count=1)
    return LINK_TYPES.get(stem)


def level_named_in(text: str) -> str | None:
    """The level that a name such as `SYS-12` or `Software Requirements` states, if just one."""
    named = {LEVELS.get(word.casefold()) for word in _WORD.findall(text[:200])} - {None}
    return named.pop() if len(named) == 1 else None
