"""Names that can be told for a file's without looking for the file."""

FILE_SCHEME = "file://"

_EXTENSIONS = """
    adoc asm astro bash bat bazel bzl c cc cfg cjs clj cmake conf cpp cs csproj css csv cts cu cxx
    dart dockerfile el erl ex exs f90 feature fs go gradle graphql groovy h hcl hh hpp hrl hs htm
    html ini ipynb j2 java jl js json jsonl jsx kt kts less lock lua m markdown md mdx mjs mk ml mm
    mod mts nim nix php pl pm properties proto ps1 py pyi pyx r rb rs rst s sass scala scss sh sol
    sql sv svelte swift tex tf thrift tmpl toml tpl ts tsx txt v vb vhd vue xml yaml yml zig zsh
"""
_FILE_EXTENSIONS = frozenset(_EXTENSIONS.split())
_FILE_NAMES = frozenset({"Dockerfile", "Gemfile", "Jenkinsfile", "Makefile", "Rakefile"})
_PRODUCTS = frozenset({"Node.js", "node.js", "Next.js", "Nuxt.js", "React.js", "Vue.js"})


def looks_like_file(source: str) -> bool:
    """Whether a name is surely a file's, rather than a host's or an image's, if none is found."""
    name = source.rpartition("/")[2]
    stem, dot, extension = name.rpartition(".")
    if name in _FILE_NAMES:
        return True
    return bool(dot and stem) and extension.lower() in _FILE_EXTENSIONS and name not in _PRODUCTS


def is_yaml(path: str) -> bool:
    return path.lower().endswith((".yaml", ".yml"))
