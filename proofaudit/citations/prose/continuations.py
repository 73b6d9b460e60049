"""Whose line a bare `:120` is: that of the last thing named, or nobody's."""

from proofaudit.citations.prose.parsing.cited_files import CitedFile, CitedFiles, is_plain_word
from proofaudit.citations.prose.parsing.mentions import Mention
from proofaudit.citations.prose.symbols import holds


# Implements: SW-REQ-721
def with_owner(mention: Mention, named: CitedFile | None, sources: CitedFiles) -> Mention:
    """Gives it to the file that a nearer name stands for, unless the `named` file has that name.

    Of its `owners`, those stay that leave a doubt about which file is meant.
    """
    text = "\n".join(named.lines) if named else ""
    doubts = []
    for index, owner in enumerate(mention.owners):
        paths = sources.listing.called(owner)
        if named and named.path in paths:
            break
        is_here = holds(text, [owner if "/" in owner else owner.rpartition(".")[2]])
        # Any word may be some file's name.
        is_telling = not is_plain_word(owner) or (index == 0 and named is not None)
        if paths and is_telling and not is_here:
            # In "it keeps a `Policy` and not the fields at `:62`", the line is not that class's.
            is_sure = len(paths) == 1 and index == 0 and mention.is_beside
            source = paths[0] if is_sure else ""
            return mention._replace(source=source, wide="", head=None, owners=(), names=())
        if (paths and not is_plain_word(owner)) or (index == 0 and not is_here):
            doubts.append(owner)
    return mention._replace(owners=doubts)
