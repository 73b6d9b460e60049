"""What the ending of an output file says about its format."""

from collections.abc import Sequence
from pathlib import Path

from proofaudit.model.errors import ProofError

_FORMAT_OF = {"md": "markdown", "xml": "junit", "htm": "html", "gv": "dot", "mmd": "mermaid"}
_BINARY = "pdf doc docx odt rtf xls xlsx ods ppt pptx png jpg jpeg gif webp zip gz reqifz parquet"
_STRUCTURED = "csv tsv json jsonl yaml yml toml xml html htm svg sarif graphml dot gv reqif tex"


def format_for(output: str | None, formats: Sequence[str]) -> str:
    """The one of `formats` that the ending names, or the first if it names no format at all."""
    ending = _ending(output)
    if (named := _FORMAT_OF.get(ending, ending)) in formats:
        return named
    if ending in f"{_BINARY} {_STRUCTURED}".split():
        raise ProofError(
            f"{output}: this command does not write .{ending} files. "
            f"Its formats are {', '.join(formats)}."
        )
    return formats[0]


def require_text_ending(output: str) -> None:
    if (ending := _ending(output)) in _BINARY.split():
        raise ProofError(f"{output}: the output is text, which is no .{ending} file")


def _ending(output: str | None) -> str:
    return Path(output or "").suffix[1:].lower()
