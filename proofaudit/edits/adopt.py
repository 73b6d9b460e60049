"""A proof.yaml for requirements that another tool keeps."""

from itertools import chain

from proofaudit.edits.create import DEFAULT_SPECS, create_project
from proofaudit.edits.files.plan import Plan
from proofaudit.model.config import CONFIG_NAMES
from proofaudit.model.spelling import counted, listing
from proofaudit.project.proposals.link_kinds import cross_references
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.specs.spec_format import format_names, spec_format
from proofaudit.readers.specs.spec_tree import SpecTree, is_example


# Implements: SW-REQ-705
def adopt_project(plan: Plan, name: str) -> list[str]:
    """Lines that say what was found. With none, nothing was written."""
    tree = SpecTree(plan.root, Cache())
    found = {x: specs for x in map(spec_format, format_names()) if (specs := [*x.recognise(tree)])}
    if not found:
        return []
    lines = []
    examples = [spec.path for spec in chain(*found.values()) if is_example(spec.path)]
    meant = {x: [spec for spec in found[x] if spec.path not in examples] for x in found}
    if examples and any(meant.values()):
        found = {tool: specs for tool, specs in meant.items() if specs}
        lines.append(f"Left out as examples: {listing(examples)}")
    has_own = any(tree.exists(f"{spec.path}/requirements") for spec in DEFAULT_SPECS)
    create_project(plan, name, [*DEFAULT_SPECS * has_own, *chain(*found.values())])
    config = plan.yaml(CONFIG_NAMES[0])
    # These tools do not ask for code and a test under every item, or a contract for every call.
    lowered = {name: {"severity": "info"} for name in ("coverage_met", "interface_coverage")}
    config.set(("project", "checks"), lowered)
    for tool, specs in found.items():
        reading = tool.read(tree, specs)
        count = counted(len(reading.items), f"{tool.title} item")
        lines.append(f"Found {count} in {listing(spec.path for spec in specs)}")
        unread = (x for x in reading.faults if x.locations[0].path in reading.unreadable.values())
        lines += (f"  {x.locations[0]}: {x.cause}. {x.fix}" for x in unread)
        for kind in cross_references(reading):
            config.set(("project", "link_kinds", kind), {"leads": "across"})
            lines.append(
                f"  `{kind}` runs in circles here, so it makes no parents: see `link_kinds`"
            )
    return lines
