"""Puts the chapters in order, and makes them ready for the template."""

from proofaudit.model.spelling import counted
from proofaudit.readers.io.cache import Progress
from proofaudit.reports.dossier import lettering
from proofaudit.reports.dossier.chapters import (
    approvals,
    changes,
    contracts,
    findings,
    front,
    specification,
    tool,
    traces,
)
from proofaudit.reports.dossier.document import Dossier, Section, runs
from proofaudit.reports.dossier.edition import Edition
from proofaudit.reports.dossier.lettering import MissingGlyph
from proofaudit.reports.dossier.typesetting import Typesetter

_CHAPTERS = (
    front.summary,
    specification.requirements,
    specification.issue_records,
    traces.traces,
    traces.verification,
    contracts.contracts,
    approvals.approvals,
    findings.open_findings,
    findings.waived,
    findings.not_examined,
    changes.changes,
    tool.tool,
)


# Implements: SW-REQ-800
def assemble(
    edition: Edition, setter: Typesetter, progress: Progress
) -> tuple[Dossier, list[MissingGlyph]]:
    chapters: list[Section] = []
    steps = len(_CHAPTERS) + 2
    for done, write in enumerate(_CHAPTERS, 1):
        chapters += filter(None, [write(edition)])
        progress("Writing chapters", done, steps)
    name = runs(edition.project.config.name)
    dossier = Dossier(name, front.footer(edition), front.cover(edition), chapters)
    _number(chapters)
    missing = lettering.spell_out(dossier, setter.lacking(lettering.characters_in(dossier)))
    if missing:
        count = counted(len({glyph.code_points for glyph in missing}), "character")
        text = f"The fonts lack {count}. Each stands as its code point, as in [U+4E2D]."
        dossier.cover.insert(1, front.caution("Missing glyphs.", text))
    dossier.cover += front.signatures()
    progress("Linking ids", steps - 1, steps)
    lettering.finish(dossier)
    progress("Linking ids", steps, steps)
    return dossier, missing


def _number(sections: list[Section], prefix: str = "") -> None:
    for number, section in enumerate(sections, 1):
        section.title = runs(f"{prefix}{number}  ", section.title)
        parts = [x for x in section.blocks if isinstance(x, Section) and x.level == 2]
        _number(parts, f"{number}.")
