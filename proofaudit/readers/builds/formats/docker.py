"""A Dockerfile, which is all that marks a service in some languages."""

import re

from proofaudit.readers.builds.build_format import BuildFormat, BuildUnit
from proofaudit.readers.imports.source_tree import join

_STORE = re.compile(
    r"(?im)^FROM\s+(?:--\S+\s+)?(?:\S*/)?(?:mongo|mysql|mariadb|postgres|postgis|redis|valkey"
    r"|rabbitmq|kafka|elasticsearch|opensearch|cassandra|couchdb|grafana|prometheus|keycloak)\b"
    r"(?!\S*/)"
)
_COPY = re.compile(r"(?im)^[ \t]*+(?:COPY|ADD)[ \t](?!.*--from=)(.*)")


def read_dockerfile(text: str, path: str) -> BuildUnit | None:
    """None for a ready-made server with scripts added."""
    if _STORE.search(text):
        return None
    lines = (re.findall(r"""[^\s"',\[\]]+""", line)[:-1] for line in _COPY.findall(text))
    copied = (join(word) for words in lines for word in words if not word.startswith("--"))
    return BuildUnit(copies=tuple(copied))


DOCKERFILE = BuildFormat("Dockerfile|Containerfile", (), read_dockerfile)
