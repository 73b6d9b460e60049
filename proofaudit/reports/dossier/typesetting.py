"""Runs Typst, with its own fonts and those that were named, and never the system's."""

import hashlib
import re
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

import msgspec
import typst

from proofaudit.model.errors import ProofError
from proofaudit.reports.dossier.document import Dossier

_BODY = "Libertinus Serif"
_LAST_RESORTS = ("DejaVu Sans Mono", "New Computer Modern Math")
_UNASSIGNED = "\u0378"
_PROBE = """
#let data = json("data.json")
#set text(font: data.fonts)
#for one in data.content { page(width: auto, height: auto, one) }
"""
_PLACES = """query(heading.where(level: 3)).map(it => {
  let (page, y) = it.location().position()
  (str(it.label), page, y.pt())
})"""
_RUNS_TO_FORGET = 12
_GLYPH = re.compile(rb'href="#(\w+)"')

Places = dict[str, tuple[int, float]]
"""By anchor: the page, and the points from its top."""


@dataclass(frozen=True, slots=True)
class Typesetter:
    folder: Path
    """All that the template can read."""
    fonts: typst.Fonts
    families: list[str]
    digests: list[tuple[str, str]]
    """The name and SHA-256 of each font that was named."""

    def lacking(self, characters: Collection[str]) -> set[str]:
        """Typst does not tell, so each is drawn, to see if it gets the box of an unassigned one."""
        asked = sorted(characters)
        if not asked:
            return set()
        compiler = self._compiler(_PROBE, [_UNASSIGNED, *asked])
        box, *drawn = (set(_GLYPH.findall(x)) for x in compiler.compile(format="svg") or ())  # type: ignore[arg-type]
        return {one for one, glyphs in zip(asked, drawn, strict=True) if glyphs & box}

    def places(self, dossier: Dossier) -> Places:
        with _typesetting():
            found = self._compiler(_template(), dossier).eval(_PLACES)
        # Typst frees a layout only once it has gone unused for some runs.
        for _ in range(_RUNS_TO_FORGET):
            typst.Compiler(b"", root=self.folder, font_paths=self.fonts).compile()
        return {label: (page, y) for label, page, y in msgspec.json.decode(found)}

    def pdf(self, dossier: Dossier, places: Places, timestamp: int) -> bytes:
        compiler = self._compiler(_template(), dossier, places)
        with _typesetting():
            content = compiler.compile(format="pdf", timestamp=timestamp, pdf_tags=False)
        assert isinstance(content, bytes)
        return content

    def _compiler(
        self, source: str, content: object, places: Places | None = None
    ) -> typst.Compiler:
        data = msgspec.json.encode(
            {"fonts": self.families, "content": content, "places": places or {}}
        )
        (self.folder / "data.json").write_bytes(data)
        (self.folder / "main.typ").write_text(source, "utf-8")
        return typst.Compiler(self.folder / "main.typ", root=self.folder, font_paths=self.fonts)


@contextmanager
def typesetter(font_files: Sequence[Path]) -> Iterator[Typesetter]:
    with tempfile.TemporaryDirectory(prefix="proof-") as name:
        families, digests, folders = [_BODY], [], []
        for number, file in enumerate(font_files):
            content, folder = file.read_bytes(), Path(name, f"font-{number}")
            folder.mkdir()
            (folder / "font.ttf").write_bytes(content)
            if not (found := typst.Fonts(False, False, [folder]).families()):
                raise ProofError(f"{file} is not a TrueType or OpenType font")
            families += found
            digests.append((file.name, hashlib.sha256(content).hexdigest()))
            folders.append(folder)
        fonts = typst.Fonts(False, True, folders)
        yield Typesetter(
            Path(name), fonts, list(dict.fromkeys((*families, *_LAST_RESORTS))), digests
        )


def _template() -> str:
    return (resources.files(__package__) / "template.typ").read_text("utf-8")


@contextmanager
def _typesetting() -> Iterator[None]:
    try:
        yield
    except typst.TypstError as error:
        raise ProofError(f"the PDF could not be typeset: {error.message}") from None
