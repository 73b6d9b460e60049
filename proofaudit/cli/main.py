"""The entry point: names every command, and turns failures into exit statuses."""

import os
import sys
from collections.abc import Sequence

import click

from proofaudit import __version__
from proofaudit.cli.common.console import prepare_streams, warn
from proofaudit.cli.common.lazy import LazyGroup
from proofaudit.cli.common.options import project_options
from proofaudit.cli.common.progress import clock
from proofaudit.model.errors import ProofError

_COULD_NOT_RUN = 3
_INTERRUPTED = 130

trace = LazyGroup(
    "trace",
    help="Follow links to code and tests, and review what changed.",
    lazy={
        "matrix": ("trace.views:matrix", "Each requirement with its parents, code and tests."),
        "coverage": ("trace.views:coverage", "How much is implemented and verified."),
        "impact": ("trace.reviews:impact", "All that a change would touch."),
        "suspect": ("trace.reviews:suspect", "What changed since it was reviewed."),
        "review": ("trace.reviews:review", "Record a review of requirements and their links."),
    },
)
cite = LazyGroup(
    "cite",
    help="Check that citations are correct.",
    lazy={
        "check": ("cite.prose:check", "Check the path:line citations in prose."),
        "fix": ("cite.prose:fix", "Rewrite the citations that certainly moved."),
        "eval": ("cite.answers:eval", "Judge the citations of retrieval answers."),
        "compare": ("cite.answers:compare", "Set two variants or runs side by side."),
        "sample": ("cite.answers:sample", "Draw a worksheet of claims to try to falsify."),
        "calibrate": ("cite.runs:calibrate", "Measure a judge's errors on your own labels."),
        "trend": ("cite.runs:trend", "Show rates over time, and fail on a steady fall."),
    },
)
_COMMANDS = {
    "audit": ("audit:audit", "Run the checks."),
    "validate": ("audit:validate", "Check only that every file can be read."),
    "workflow": ("workflow:workflow", "Gate a stage, or see where each stands."),
    "req": ("req.reading:req", "List, show, create, approve, supersede and retire requirements."),
    "trace": ("main:trace", str(trace.help)),
    "interface": ("interface:interface", "List, discover and document interface contracts."),
    "mirror": ("mirror:mirror", "Keep the ledger of a rewrite."),
    "cite": ("main:cite", str(cite.help)),
    "diff": ("diff:diff", "Show how requirements changed between revisions."),
    "waive": ("waive:waive", "Set a finding aside until a date."),
    "graph": ("graph:graph", "Give the graph to other tools."),
    "import": ("exchange:import_", "Bring in ReqIF, a spreadsheet or a Doorstop tree."),
    "export": ("exchange:export", "Write ReqIF, CSV or XLSX."),
    "init": ("setup:init", "Start a project."),
    "recover": ("setup:recover", "Undo an edit that was interrupted."),
    "dossier": ("dossier:dossier", "Write the documents of a release, for an assessor."),
    "qualify": ("qualify:qualify", "Validate this installation, for an assessor."),
    "completion": ("setup:completion", "Print a script for shell completion."),
    "help": ("help:help_", "List the checks, or explain one."),
}


@click.group(
    cls=LazyGroup, lazy=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, message="proof %(version)s")
@project_options
def proof() -> None:
    """Audit the links between requirements, contracts, code, tests and citations.

    Exit status: 0 passed; 1 errors; 2 only lesser findings, at a fail level that counts them;
    3 could not do the job.
    """


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command line, and return its exit status."""
    prepare_streams()
    try:
        with clock():
            status = proof.main(arguments, "proof", standalone_mode=False)
        sys.stdout.flush()
        return status if isinstance(status, int) else 0
    except (click.Abort, KeyboardInterrupt):
        warn("proof: interrupted")
        return _INTERRUPTED
    except click.exceptions.NoArgsIsHelpError as error:
        warn(error.format_message())
    except click.ClickException as error:
        warn(f"proof: error: {error.format_message()}")
        if context := getattr(error, "ctx", None):
            warn(f"See `{context.command_path} --help`.")
    except ProofError as error:
        warn(f"proof: error: {error}")
    except SystemExit as error:
        # Click exits with 1 on a closed pipe, which would read as a verdict.
        if not error.code:
            return 0
        _drop_output()
    except OSError as error:
        _drop_output()
        if not isinstance(error, BrokenPipeError):
            name = f"{error.filename}: " if error.filename else ""
            warn(f"proof: error: {name}{error.strerror or error}")
    except Exception as error:
        if os.environ.get("PROOF_DEBUG"):
            raise
        warn(f"proof: internal error: {error!r}. Please report it; PROOF_DEBUG=1 shows where.")
    return _COULD_NOT_RUN


def main() -> None:
    import gc

    # A run builds millions of small objects and few cycles; looking for those dominates big audits.
    gc.disable()
    status = run()
    # Nor need they be looked for once more as Python exits.
    gc.freeze()
    sys.exit(status)


def _drop_output() -> None:
    """Python flushes once more as it exits, and would print a traceback if that failed again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
