"""The layout of the map, for any graph."""

import re
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from proofaudit.reports.html.map_layers import layered
from proofaudit.reports.html.map_shapes import drawn


@st.composite
def graphs(draw):
    names = draw(st.lists(st.text("ab-C語", min_size=1, max_size=60), min_size=1, max_size=16))
    node = st.integers(0, len(names) - 1)
    return names, sorted(draw(st.sets(st.tuples(node, node), min_size=1, max_size=40)))


def touches(frame, x, y):
    left, top, wide, tall = frame
    return left - 2 <= x <= left + wide + 2 and top - 2 <= y <= top + tall + 2


# Verifies: SW-REQ-821
@settings(max_examples=60)
@given(graphs())
def test_no_box_hides_another_and_each_arrow_joins_its_own(graph):
    names, edges = graph
    shapes = drawn(names, edges)
    frames, (width, height) = [box["frame"] for box in shapes["boxes"]], shapes["size"]
    assert all(0 <= x <= width - w and 0 <= y <= height - h for x, y, w, h in frames)
    for (x, y, w, h), (u, v, p, q) in combinations(frames, 2):
        assert x + w < u or u + p < x or y + h < v or v + q < y
    for (caller, callee), line in zip(edges, shapes["lines"], strict=True):
        assert touches(frames[caller], *map(int, re.findall(r"\d+", line["d"])[:2]))
        assert touches(frames[callee], *line["tip"][:2])
    assert drawn(names, edges) == shapes


@settings(max_examples=60)
@given(graphs())
def test_rows_keep_their_limit_and_each_edge_has_a_lane_in_those_that_it_passes(graph):
    names, edges = graph
    found = layered(len(names), edges, widest=3)
    assert all(sum(slot < len(names) for slot in layer) <= 3 for layer in found.layers)
    for route in found.routes.values():
        first = found.depths[route[0]]
        assert [found.depths[slot] for slot in route] == list(range(first, first + len(route)))


def test_one_caller_of_thirty_nine_is_folded_into_rows():
    shapes = drawn([f"service-{x}" for x in range(40)], [(0, x) for x in range(1, 40)])
    assert max(shapes["size"]) <= 940


def test_another_process_lays_it_out_the_same(forty):
    pages = [
        forty.process("audit", "--format", "html", env={"PYTHONHASHSEED": seed}).out
        for seed in "12"
    ]
    assert '"whole":{"keys"' in pages[0]
    assert pages[0] == pages[1]
