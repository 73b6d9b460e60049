"""All that a check may import. The modules of this package add facts by topic."""

from proofaudit.api.definition import Check, Report, ResultOf, Skip, check
from proofaudit.graph.cycles import Cycle, find_cycles
from proofaudit.graph.elements import Edge, Node, NodeType, Step
from proofaudit.graph.trace_graph import TraceGraph
from proofaudit.model.advice import NextStep, RootCause
from proofaudit.model.config import CheckSettings, Component, Config, NamedRepository
from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.fault import Fault
from proofaudit.model.finding import (
    BlindSpot,
    Finding,
    Notice,
    Origin,
    Remedy,
    Severity,
    SharedFact,
    Stage,
    Summary,
    Table,
)
from proofaudit.model.location import Location
from proofaudit.model.requirement import (
    UNRESOLVED_LINKS,
    UPWARD,
    Direction,
    Interface,
    Link,
    LinkKind,
    Requirement,
    Spec,
    id_order,
)
from proofaudit.model.result import Baseline, CheckResult, ExitCode, ReportedFinding, Status
from proofaudit.model.reviews.authored import as_text, authored_fields
from proofaudit.model.rules.vocabulary import ItemType, Vocabulary
from proofaudit.model.spelling import (
    agreeing,
    counted,
    did_you_mean,
    fold,
    listing,
    one_line,
    share,
    shorten,
)
from proofaudit.model.waiver import Waiver
from proofaudit.project.contracts.twins.comparison import side_by_side
from proofaudit.project.faults import all_faults
from proofaudit.project.project import Project, fact
from proofaudit.project.waivers import today, waivers
from proofaudit.project.whole_graph import trace_graph
from proofaudit.readers.git.repository import Git, GitError
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.specs.issue_records import IssueRecords

__all__ = [
    "UNRESOLVED_LINKS",
    "UPWARD",
    "Baseline",
    "BlindSpot",
    "Cache",
    "Check",
    "CheckResult",
    "CheckSettings",
    "Component",
    "Config",
    "Cycle",
    "Direction",
    "Edge",
    "ExitCode",
    "Fault",
    "Finding",
    "Git",
    "GitError",
    "InputError",
    "Interface",
    "IssueRecords",
    "ItemType",
    "Link",
    "LinkKind",
    "Location",
    "NamedRepository",
    "NextStep",
    "Node",
    "NodeType",
    "Notice",
    "Origin",
    "Project",
    "ProofError",
    "Remedy",
    "Report",
    "ReportedFinding",
    "Requirement",
    "ResultOf",
    "RootCause",
    "Severity",
    "SharedFact",
    "Skip",
    "Spec",
    "Stage",
    "Status",
    "Step",
    "Summary",
    "Table",
    "TraceGraph",
    "Vocabulary",
    "Waiver",
    "agreeing",
    "all_faults",
    "as_text",
    "authored_fields",
    "check",
    "counted",
    "did_you_mean",
    "fact",
    "find_cycles",
    "fold",
    "id_order",
    "listing",
    "one_line",
    "share",
    "shorten",
    "side_by_side",
    "today",
    "trace_graph",
    "waivers",
]
