"""package.json."""

from proofaudit.readers.builds.build_format import BuildFormat, BuildUnit
from proofaudit.readers.io.jsonc import load_jsonc, mapping_at


def _read(text: str, path: str) -> BuildUnit | None:
    package = mapping_at(load_jsonc(text, path))
    if not package.keys() - {"type"} or "workspaces" in package:
        return None
    needs = (*mapping_at(package, "dependencies"), *mapping_at(package, "devDependencies"))
    return BuildUnit(str(package.get("name", "")), needs)


_SOURCES = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".vue", ".svelte", ".astro")
NPM_PACKAGE = BuildFormat(r"package\.json", _SOURCES, _read)
