"""The shape of the source that docs/architecture.md describes."""

import re
from collections import Counter

MOST_MODULES = 16


def modules(repository):
    return [x for x in (repository / "proofaudit").rglob("*.py") if x.name != "__init__.py"]


def test_no_room_but_the_checks_is_crowded(repository):
    sizes = Counter(module.parent.relative_to(repository) for module in modules(repository))
    assert [x.name for x, size in sizes.items() if size > MOST_MODULES] == ["checks"]


def test_a_class_name_means_one_thing(repository):
    texts = (module.read_text("utf-8") for module in modules(repository))
    names = Counter(name for text in texts for name in re.findall(r"(?m)^class ([A-Z]\w+)", text))
    assert [name for name, count in names.items() if count > 1] == []
