"""The real command, and its PDF as PDFium reads it."""

import ctypes
import json

import pypdfium2
import pytest
from pypdfium2 import raw


class Written:
    def __init__(self, outcome, folder):
        self.code, self.out, self.err, self.json = (
            outcome.code,
            outcome.out,
            outcome.err,
            outcome.json,
        )
        assert folder.exists(), outcome.err
        self.files = {file.name: file.read_bytes() for file in folder.iterdir()}
        self.manifest = json.loads(self.files["manifest.json"])
        self.pdf = pypdfium2.PdfDocument(self.files["dossier.pdf"])
        self.pages = [" ".join(x.get_textpage().get_text_range().split()) for x in self.pdf]
        self.starts = {x.get_title(): x.get_dest().get_index() for x in self.pdf.get_toc()}

    def chapter(self, title):
        """Its text, with each run of white space as one space."""
        starts = [
            (x.get_title(), x.get_dest().get_index()) for x in self.pdf.get_toc() if not x.level
        ]
        first = next(page for name, page in starts if title in name)
        end = next((page for _, page in starts if page > first), None)
        return " ".join(self.pages[first:end])

    def links(self):
        """The text of each link, with the index of the page that it leads to."""
        for page in self.pdf:
            text, at, link, box = (
                page.get_textpage(),
                ctypes.c_int(),
                raw.FPDF_LINK(),
                raw.FS_RECTF(),
            )
            while raw.FPDFLink_Enumerate(page, at, link):
                raw.FPDFLink_GetAnnotRect(link, box)
                target = raw.FPDFDest_GetDestPageIndex(
                    self.pdf, raw.FPDFLink_GetDest(self.pdf, link)
                )
                yield (
                    text.get_text_bounded(box.left, box.bottom, box.right, box.top).strip(),
                    target,
                )

    def boxes(self):
        """Left, bottom, right and top of each piece of text, in points."""
        for text in (page.get_textpage() for page in self.pdf):
            yield from map(text.get_rect, range(text.count_rects()))


@pytest.fixture
def dossier(tree):
    def write(*arguments, of=tree, to="../out"):
        return Written(of.proof("dossier", "-o", to, *arguments), of.root / to)

    return write
