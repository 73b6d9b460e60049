"""The manifest: what a dossier was made from, and the hash of each of its files."""

import hashlib
import json
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from proofaudit import __version__
from proofaudit.engine.qualify.installation import digest_of_files
from proofaudit.model.errors import InputError
from proofaudit.readers.io.text import MIB, read_bytes
from proofaudit.reports.dossier.edition import (
    Edition,
    configuration_of,
    repositories_of,
    test_reports_of,
)
from proofaudit.reports.dossier.lettering import MissingGlyph

MANIFEST, PDF, MATRIX, PAGE = FILES = ("manifest.json", "dossier.pdf", "matrix.xlsx", "report.html")
_KIND = "proofaudit dossier"
_LARGEST = 2048 * MIB


def manifest(
    edition: Edition, files: Mapping[str, bytes], missing: Sequence[MissingGlyph]
) -> dict[str, Any]:
    project, result, since = edition.project, edition.result, edition.since
    text, digest = configuration_of(project)
    return {
        "kind": _KIND,
        "schema_version": 1,
        "project": project.config.name,
        "commit": edition.provenance.commit,
        "date": edition.provenance.moment.strftime("%Y-%m-%dT%H:%M:%SZ"),
        "uncommitted": edition.provenance.uncommitted,
        "repositories": [
            {"name": name, "commit": state.commit, "uncommitted": state.uncommitted}
            for name, state in repositories_of(project).items()
        ],
        "since": since and {"name": since.revision, "commit": since.commit},
        "audit": {
            "verdict": result.verdict,
            "exit_code": int(result.exit_code),
            "fail_level": result.fail_level,
            "requirements": result.requirements,
            "totals": result.totals,
        },
        "tool": {
            "version": __version__,
            "sha256": digest_of_files(),
            "libraries": {name: metadata.version(name) for name in ("openpyxl", "typst")},
            "validated": edition.validation["passed"] if edition.validation else None,
        },
        "configuration": {"path": project.config.path, "sha256": digest, "text": text},
        "test_reports": [{"path": x, "sha256": y} for x, y in test_reports_of(project)],
        "fonts": [{"path": x, "sha256": y} for x, y in edition.fonts],
        "missing_glyphs": [glyph._asdict() for glyph in missing],
        "files": [{"path": x, "sha256": _sha256(content)} for x, content in files.items()],
    }


def written_files(folder: Path) -> set[str]:
    """The names in `folder` that an earlier dossier wrote, and that nobody has changed since."""
    found = set()
    with suppress(InputError, ValueError, TypeError, KeyError, RecursionError):
        data = json.loads(read_bytes(folder, MANIFEST, 256 * MIB))
        if data["kind"] == _KIND:
            found.add(MANIFEST)
            for name, digest in ((x["path"], x["sha256"]) for x in data["files"]):
                with suppress(InputError):
                    if name in FILES and _sha256(read_bytes(folder, name, _LARGEST)) == digest:
                        found.add(name)
    return found


def earlier_dossiers(root: Path, paths: Sequence[str]) -> Iterator[str]:
    """Those of a project's files that are the output of a dossier."""
    for folder, name in map(posixpath.split, paths):
        if name == MANIFEST:
            yield from (posixpath.join(folder, x) for x in written_files(root / folder))


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
