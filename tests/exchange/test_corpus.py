"""Real exports, with the counts that their publishers' files give."""

import pytest


@pytest.mark.parametrize(
    ("source", "items", "links", "documents", "inactive"),
    [
        ("reqif/reqif-studio-anon.reqif", (137, 137), (14, 14), 1, 0),
        ("reqif/enterprise-architect-8.reqif", (3, 3), (1, 0), 0, 0),
        ("reqif/eclipse-rmf-relations.reqif", (2, 2), (1, 1), 1, 0),
        ("reqif/polarion.reqifz", (2, 1), (0, 0), 1, 0),
        ("reqif/doors-capella-vp.reqif", (1, 1), (0, 0), 1, 0),
        ("doorstop-arrow", (18, 18), (10, 10), 6, 5),
        ("doorstop-ros-safety", (18, 9), (10, 10), 4, 0),
    ],
)
def test_counts(desk, shared, source, items, links, documents, inactive):
    name = shared / "corpus" / source
    summary = desk.take(None, name=name)
    assert (summary["items"]["read"], summary["items"]["written"]) == items
    assert (summary["links"]["read"], summary["links"]["written"]) == links
    assert (len(summary["documents"]), summary["items"]["inactive"]) == (documents, inactive)
    assert (len(desk.project.requirements), len(desk.project.links)) == (items[1], links[1])
    assert desk.take(None, name=name)["files"] == []
