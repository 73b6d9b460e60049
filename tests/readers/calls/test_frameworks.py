"""Each framework's sample is a small component. A line says what is found on it after `->`."""

import re
from random import Random

import pytest

from proofaudit.readers.calls.flow.codebase import Codebase
from proofaudit.readers.calls.flow.holes import shown
from proofaudit.readers.calls.flow.settings import SETTINGS_FILE, ComponentSettings, read_settings
from proofaudit.readers.calls.patterns.pattern import FRAMEWORKS, PatternSet
from proofaudit.readers.calls.scan.run import scan_traffic
from proofaudit.readers.calls.sketch.read import code_of, read_sketch, sketch_language


def statements(files):
    code = {x: code_of(x, text.encode()) for x, text in files.items() if sketch_language(x)}
    entries = [x for p in files if SETTINGS_FILE.search(p) for x in read_settings(files[p], p)]
    found = scan_traffic(
        Codebase(code, lambda paths: [(path, read_sketch(path, code[path])) for path in paths]),
        ComponentSettings({}, entries),
        PatternSet(identifiers=["getPetById"]),
        files.get("package.json", ""),
    )
    yield from ((x.location, f"serves {x.method} {x.path}") for x in found.routes)
    for x in found.requests:
        for url in x.urls:
            tidy = re.sub(r"(?<![:/])/(?=/|$)", "", shown(url))
            request = f"requests {'|'.join(x.methods) or 'ANY'} {tidy}"
            yield x.location, f"uses {x.operation}" if x.operation else request
    yield from ((x.location, f"publishes {shown(x.name)}") for x in found.published)
    yield from ((x.location, f"consumes {shown(x.name)}") for x in found.consumed)
    yield from ((x.location, f"binds {shown(x.name)}") for x in found.bindings)
    hidden = (*found.hidden_routes, *found.damaged, *found.unexplained)
    yield from ((place, "hides") for place, _ in hidden)


# Verifies: SW-REQ-640
@pytest.mark.parametrize(
    "framework", sorted(FRAMEWORKS.glob("*/*.yaml")), ids=lambda x: f"{x.parent.name}/{x.stem}"
)
def test_the_sample_gives_what_it_says_and_nothing_else(framework):
    parts = re.split(r"(?m)^==> (.+) <==\n", framework.with_suffix(".sample").read_text("utf-8"))
    files = dict(zip(parts[1::2], parts[2::2], strict=True))
    expected = {
        f"{path}:{number} {statement}"
        for path, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        for said in re.findall(r"(?:#|//) -> (.+)", line)
        for statement in said.split("; ")
    }
    found = {f"{place} {statement}" for place, statement in statements(files)}
    assert expected
    assert found == expected, f"lacks {expected - found}, and has {found - expected}"


def test_no_cut_of_a_sample_ends_in_a_crash():
    random = Random(1)
    for sample in sorted(FRAMEWORKS.glob("*/*.sample")):
        parts = re.split(r"(?m)^==> (.+) <==\n", sample.read_text("utf-8"))
        code = {
            x: text for x, text in zip(parts[1::2], parts[2::2], strict=True) if sketch_language(x)
        }
        for _ in range(3):
            cuts = {path: random.randrange(len(text)) for path, text in code.items()}
            cut = {x: code[x][:at] + code[x][at + random.randrange(12) :] for x, at in cuts.items()}
            assert all(place.line >= 1 for place, _ in statements(cut))
