"""An audit as one page that works from disk. Its template, styles and scripts are in page/."""

import base64
import hashlib
import json
from importlib import resources
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from proofaudit import __version__
from proofaudit.model.result import AuditResult
from proofaudit.project.project import Project
from proofaudit.reports.escaping.plain_text import visible
from proofaudit.reports.html.data import page_data
from proofaudit.reports.html.overview import overview

_STYLES = ("theme", "layout", "parts", "views", "pictures", "print")
# They share one scope. Only `data` and `main` run anything on loading.
_SCRIPTS = (
    "data",
    "parts/dom",
    "parts/text",
    "parts/memory",
    "parts/copy",
    "parts/command",
    "parts/listing",
    "parts/source",
    "parts/differences",
    "parts/comparison",
    "parts/sorting",
    "parts/zoom",
    "views/findings",
    "views/requirements",
    "views/neighbourhood",
    "views/signoffs",
    "views/requirement",
    "views/coverage",
    "views/marks",
    "views/map",
    "views/contracts",
    "views/mirrors",
    "views/citations",
    "router",
    "main",
)


# Implements: SW-REQ-420
def render(result: AuditResult, project: Project) -> str:
    data = page_data(result, project)
    style = "\n".join(_asset(f"styles/{name}.css") for name in _STYLES)
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    templates = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.from_string(_asset("report.html")).render(
        **overview(result),
        data=data,
        version=__version__,
        json=Markup(_embedded(data)),
        style=Markup(style),
        script=Markup(script),
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


def _asset(name: str) -> str:
    return (resources.files(__package__) / "page" / name).read_text("utf-8")


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _as_text(value: object) -> Markup:
    """Escaped for a browser, and for a CI runner that sees the page go by on stdout."""
    if isinstance(value, Markup):
        return value
    text = str(escape(visible(str(value))))
    return Markup(text.replace("##", "&#35;&#35;").replace("::", "&#58;&#58;"))


# Implements: SW-REQ-421
def _embedded(data: object) -> str:
    """JSON that cannot end its script element."""
    text = json.dumps(_spelled_out(data), ensure_ascii=False, separators=(",", ":"))
    return text.replace("<", "\\u003c").replace("##", "\\u0023\\u0023")


def _spelled_out(value: Any) -> Any:
    if isinstance(value, str):
        return value if value.isprintable() else visible(value)
    if isinstance(value, dict):
        return {_spelled_out(key): _spelled_out(item) for key, item in value.items()}
    return list(map(_spelled_out, value)) if isinstance(value, list | tuple) else value
