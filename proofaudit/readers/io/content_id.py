"""A name for some bytes, the same whether git gives it or the bytes are hashed."""

import hashlib
from typing import NamedTuple


class ContentId(NamedTuple):
    blob: str
    """Git's SHA-1 id of the content."""
    size: int
    """Of the file. Where git converted its line ends, no bytes have both that blob and this size,
    so the file is never taken for its blob."""

    @classmethod
    def of(cls, content: bytes) -> "ContentId":
        digest = hashlib.sha1(b"blob %d\0" % len(content), usedforsecurity=False)
        digest.update(content)
        return cls(digest.hexdigest(), len(content))
