"""What a contract's `compatibility_policy` and `version` make of a change."""

import re

from proofaudit.model.contracts.api_change import ApiChange, Compatibility
from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.review import ContractTerms
from proofaudit.project.compatibility.offers import major_of

_NO_PROMISE = frozenset({"none", "unstable", "experimental"})


def terms_of(contract: Requirement) -> ContractTerms:
    version, policy = (contract.text("interface", x) for x in ("version", "compatibility_policy"))
    return ContractTerms(version.strip(), policy.strip())


def verdict_under(change: ApiChange, then: ContractTerms, now: ContractTerms) -> Compatibility:
    """By the stricter policy, so that a change cannot loosen its own."""
    policies = {_policy(then), _policy(now)}
    if "frozen" in policies:
        return Compatibility.BREAKING
    if policies & {"full", "forward"}:
        return min(change.verdict, change.converse, key=lambda verdict: verdict.rank)
    return change.verdict


def excuse_under(then: ContractTerms, now: ContractTerms) -> str:
    """Why the contract allows a break, if it does."""
    policies = {_policy(then), _policy(now)}
    if policies <= _NO_PROMISE:
        return f"its compatibility_policy is {now.policy}"
    before, after = major_of(then.version), major_of(now.version)
    if policies == {"semver"} and before is not None and after is not None and after > before:
        return f"its version went from {then.version} to {now.version}"
    return ""


def _policy(terms: ContractTerms) -> str:
    """Its first word, as in `semver-strict` and `FULL_TRANSITIVE`."""
    return re.split(r"[^a-z]", terms.policy.lower())[0]
