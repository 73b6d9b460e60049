"""A small retrieval pipeline: a chunker, and a resolver for the citations that a model makes."""

import os

from proofaudit.citations.contract import Sighting
from proofaudit.citations.frames import Prefix

# The resolver's idea of what the chunker puts in front of each chunk.
PREFIX = Prefix(lines=0)


def paragraphs(document: str) -> list[str]:
    return document.split("\n\n")


def chunk(document: str) -> list[str]:
    """What the model is shown. Set CHUNK_HEADER to put a line in front of each chunk."""
    header = os.environ.get("CHUNK_HEADER")
    return [f"{header}\n{text}" if header else text for text in paragraphs(document)]


def resolve(document: str, cited: Sighting) -> str:
    """What a reader is shown as the evidence."""
    text = PREFIX.to_original(cited.chunk).select(paragraphs(document))
    return PREFIX.to_original(cited.line).select(text, PREFIX.to_original(cited.last_line))
