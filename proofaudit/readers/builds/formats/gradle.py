"""build.gradle and build.gradle.kts."""

import posixpath
import re

from proofaudit.readers.builds.build_format import BuildFormat, BuildUnit

_PROJECT = re.compile(r"""\bproject\s*\(\s*(?:path\s*[:=]\s*)?["'](?:[^"']*:)?([^"':]+)["']""")


def _read(text: str, path: str) -> BuildUnit | None:
    name = posixpath.basename(posixpath.dirname(path))
    is_build_logic = name == "buildSrc" or "kotlin-dsl" in text
    return None if is_build_logic else BuildUnit(name, tuple(_PROJECT.findall(text)))


GRADLE_PROJECT = BuildFormat(r"build\.gradle(\.kts)?", (".java", ".kt", ".scala", ".groovy"), _read)
