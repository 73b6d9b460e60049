""".csproj and its kin."""

import posixpath
import re

from proofaudit.model.spelling import normal_path
from proofaudit.readers.builds.build_format import BuildFormat, BuildUnit
from proofaudit.readers.imports.source_tree import join
from proofaudit.readers.io.xml_tree import parse_xml

_NOT_SHIPPED = re.compile(
    r"Microsoft\.NET\.Test\.Sdk|MSTest\.Sdk|Aspire\.AppHost\.Sdk|IsAspireHost"
)


def _read(text: str, path: str) -> BuildUnit | None:
    if _NOT_SHIPPED.search(text):
        return None
    named = (x.get("Include", "") for x in parse_xml(text, path).iter("ProjectReference"))
    paths = (join(posixpath.dirname(path), normal_path(name)) for name in named if name)
    return BuildUnit(needs_paths=tuple(paths))


DOTNET_PROJECT = BuildFormat(r".+\.(cs|fs|vb)proj", (".cs", ".fs", ".vb"), _read)
