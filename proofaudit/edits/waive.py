"""Adds a waiver to proof.waivers.yaml."""

from datetime import date

from proofaudit.edits.files.plan import Plan
from proofaudit.edits.lifecycle import Signature
from proofaudit.edits.yaml.text import dump
from proofaudit.model.waiver import WAIVERS_FILE
from proofaudit.project.project import Project
from proofaudit.project.waivers import waiver_file
from proofaudit.readers.io.text import decode
from proofaudit.readers.yaml.values import load_yaml


def waive(
    project: Project,
    plan: Plan,
    check_id: str,
    scope: str,
    signature: Signature,
    expires: date,
    role: str | None = None,
) -> None:
    """A waiver of the same check and scope is renewed in place."""
    if faults := waiver_file(project)[1]:
        raise faults[0]
    entry = {"check": check_id, "scope": scope, "reason": signature.reason, "by": signature.by}
    entry |= {"role": role} if role else {}
    entry |= {"created_at": signature.at[:10], "expires": expires.isoformat()}
    old = decode(plan.read(WAIVERS_FILE) or b"", WAIVERS_FILE)
    if load_yaml(old.text, WAIVERS_FILE) is None:
        # The file is new, or holds only comments.
        added = "\n" * (old.text[-1:] not in "\n") + dump({"waivers": [entry]}).decode()
        line_end = "\r\n" if "\r\n" in old.text else "\n"
        plan.write(WAIVERS_FILE, old.encode(old.text + added.replace("\n", line_end)))
        return
    edit = plan.yaml(WAIVERS_FILE)
    entries = edit.get(("waivers",))
    for index, other in enumerate(entries if isinstance(entries, list) else ()):
        if (other["check"].strip(), other["scope"].strip()) == (check_id, scope):
            # The role was that of whoever decided last time.
            kept = {key: value for key, value in other.items() if key != "role"}
            edit.set(("waivers", index), kept | entry)
            return
    edit.append(("waivers",), entry)
