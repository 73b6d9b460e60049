"""Drafts of contracts for the boundaries that have none."""

from collections.abc import Sequence
from typing import Any

from proofaudit.edits.create import create_requirement, find_spec, require_live_parents
from proofaudit.edits.files.plan import Plan
from proofaudit.edits.ids import new_ids
from proofaudit.edits.lifecycle import timestamp
from proofaudit.model.contracts.boundary import Use
from proofaudit.model.errors import ProofError
from proofaudit.model.requirement import Spec
from proofaudit.model.spelling import listing
from proofaudit.project.contracts.boundary_coverage import uses
from proofaudit.project.project import Project

_TYPES = {"rpc": "grpc", "import": "function_call"}


# Implements: SW-REQ-208
def draft_contracts(
    project: Project, plan: Plan, spec_name: str | None, satisfies: Sequence[str]
) -> dict[Use, str]:
    """Plan a draft for each use that no live contract covers, and return their ids."""
    if project.unreadable:
        paths = listing(project.unreadable.values())
        raise ProofError(f"{paths} cannot be read and may hold contracts; run `proof validate`")
    require_live_parents(project, satisfies)
    uncovered = [use for use in uses(project) if not use.contracts]
    if not uncovered:
        return {}
    spec = find_spec(project, spec_name) if spec_name else _interface_spec(project)
    drafted = dict(zip(uncovered, new_ids(project, plan, spec), strict=False))
    for use, identifier in drafted.items():
        create_requirement(plan, spec, _draft(identifier, use, satisfies))
    return drafted


def _interface_spec(project: Project) -> Spec:
    specs = [spec for spec in project.config.specs if spec.type == "interface"]
    if len(specs) != 1:
        raise ProofError(
            f"{project.config.path} has {len(specs)} specs of type `interface`; name one with "
            "--spec, or add `{path: specs/interface, prefix: INT-REQ, type: interface}` to `specs`"
        )
    return specs[0]


def _draft(identifier: str, use: Use, satisfies: Sequence[str]) -> dict[str, Any]:
    site = use.sites[0]
    call = {"caller": use.caller, "callee": use.callee}
    if site.kind != "trace":
        call["type"] = _TYPES.get(site.kind, site.kind)
    # An import does not say what is called, so its signature is left for a person to write.
    if use.operation:
        call["signature"] = use.operation
    what = use.operation or "the interface that it uses"
    duty = f"provide {use.caller} with {what}"
    if site.kind == "event":
        duty = f"consume the {what} that {use.caller} publishes"
    return {
        "id": identifier,
        "version": 1,
        "status": "draft",
        "description": f"{use.callee} shall {duty}.",
        "rationale": f"Found by `proof interface discover` in {site.location.path}.",
        "component": use.callee,
        **({"traces": {"satisfies": list(dict.fromkeys(satisfies))}} if satisfies else {}),
        "interface": call,
        "history": {"created_at": timestamp()},
    }
