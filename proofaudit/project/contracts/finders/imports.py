"""Each import of another component's code is a boundary."""

from proofaudit.project.contracts.code.imports import foreign_imports
from proofaudit.project.contracts.finders.finder import BoundaryFinder, Crossing, Sweep
from proofaudit.project.project import Project


def _sweep(project: Project) -> Sweep:
    found = foreign_imports(project)
    crossings = [Crossing(x.caller, x.callee, x.site) for x in found.all]
    return Sweep(crossings, found.faults, found.unfollowed, found.read)


IMPORTS = BoundaryFinder("import", _sweep)
