"""A test report in either format."""

from typing import Any

from proofaudit.model.errors import InputError
from proofaudit.readers.io.text import MIB, decode
from proofaudit.readers.test_reports.go_json import read_go_test
from proofaudit.readers.test_reports.junit import read_junit

MAX_REPORT_BYTES = 256 * MIB


def read_report(path: str, content: bytes) -> dict[str, Any]:
    """A cacheable reader: what `read_junit` gives, or the `line` and `cause` of a fault."""
    try:
        text = decode(content, path, legacy=True).text
        if not text or text.isspace():
            raise InputError(path, None, "is empty; run the tests again")
        if text[:1000].lstrip().startswith("<"):
            return read_junit(path, text)
        return {"cases": read_go_test(path, text)}
    except InputError as fault:
        return {"line": fault.line, "cause": fault.cause}
