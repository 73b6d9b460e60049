"""Cargo.toml."""

from proofaudit.readers.builds.build_format import BuildFormat, BuildUnit
from proofaudit.readers.io.jsonc import mapping_at
from proofaudit.readers.io.toml import load_toml


def _read(text: str, path: str) -> BuildUnit | None:
    manifest = load_toml(text, path)
    name = mapping_at(manifest, "package").get("name")
    return BuildUnit(str(name), tuple(mapping_at(manifest, "dependencies"))) if name else None


CARGO_PACKAGE = BuildFormat(r"Cargo\.toml", (".rs",), _read)
