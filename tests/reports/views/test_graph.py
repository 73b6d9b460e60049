"""`proof graph`, as other tools read it."""

import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import networkx as nx
import pytest

ODD_ID = 'a"b\\'
ODD_TEXT = '"]<b>*x*</b>&lt;\\N`#35;%%$$'


@pytest.fixture
def web(tree):
    criteria = [{"id": "AC-1", "text": "It works.", "derived_reqs": ["SYS-REQ-002"]}]
    tree.req("STK-REQ-001", stakeholder={"acceptance_criteria": criteria})
    tree.req("SYS-REQ-001", "STK-REQ-001", parent="STK-REQ-001", description=ODD_TEXT)
    tree.req("SYS-REQ-002", description="One\n::error::two ##[x] \x1b")
    tree.req("SW-REQ-001", "SYS-REQ-001", "end", ODD_ID)
    tree.req(
        "SW-REQ-002", "SYS-REQ-001", status="superseded", lifecycle={"superseded_by": "SW-REQ-001"}
    )
    return tree


def network(tree, *arguments):
    text = tree.proof("graph", "--format", "graphml", *arguments).out
    return nx.parse_graphml(text, force_multigraph=True)


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH")


# Verifies: SW-REQ-403
def test_graphml_holds_every_requirement_and_link(web):
    graph = network(web)
    assert sorted(graph.edges(data="kind")) == [
        ("STK-REQ-001", "SYS-REQ-002", "derives"),
        ("SW-REQ-001", "SYS-REQ-001", "satisfies"),
        ("SW-REQ-001", ODD_ID, "satisfies"),
        ("SW-REQ-001", "end", "satisfies"),
        ("SW-REQ-002", "SW-REQ-001", "replaced_by"),
        ("SW-REQ-002", "SYS-REQ-001", "satisfies"),
        ("SYS-REQ-001", "STK-REQ-001", "parent"),
        ("SYS-REQ-001", "STK-REQ-001", "satisfies"),
    ]
    assert graph.nodes["SYS-REQ-001"]["description"] == ODD_TEXT
    assert graph.nodes["end"]["status"] == "missing"


def test_an_id_selects_what_lies_above_and_below(web):
    assert set(network(web, "SYS-REQ-001")) == {
        *("STK-REQ-001", "SYS-REQ-001", "SW-REQ-001", "SW-REQ-002")
    }
    assert set(network(web, "SYS-REQ-002")) == {"STK-REQ-001", "SYS-REQ-002"}
    assert set(network(web, "STK-REQ-001", "--depth", "0")) == {"STK-REQ-001"}
    assert set(network(web, "STK-REQ-001", "--depth", "1")) == {
        *("STK-REQ-001", "SYS-REQ-001", "SYS-REQ-002")
    }


def test_a_cycle_ends(tree):
    tree.req("SYS-REQ-001", "SYS-REQ-002")
    tree.req("SYS-REQ-002", "SYS-REQ-001")
    assert len(network(tree, "SYS-REQ-001").edges) == 2


def test_mistakes_are_refused(web):
    assert "did you mean SW-REQ-001" in web.proof("graph", "sw-req-001").err
    assert web.proof("graph", "--depth", "1").code == 3


@pytest.mark.parametrize("form", ["mermaid", "dot", "graphml"])
def test_a_file_gets_the_same_harmless_text(web, form):
    text = web.proof("graph", "--format", form).out
    assert not re.search(r"(?m)^\s*::|##\[|\x1b", text)
    web.proof("graph", "--format", form, "-o", "graph.out")
    assert web.read("graph.out") == text


def test_a_graph_too_large_for_mermaid_gets_a_notice(tree):
    tree.req("SYS-REQ-001", *(f"STK-REQ-{number}" for number in range(501)))
    assert "at most 500 links" in tree.proof("graph").err


@pytest.mark.tools
def test_graphviz_draws_it(web):
    source = web.proof("graph", "--format", "dot").out.encode()
    done = subprocess.run([program("dot"), "-Tsvg"], input=source, capture_output=True, check=True)
    svg = ElementTree.fromstring(done.stdout)
    texts = [element.text for element in svg.findall(".//{*}text")]
    assert {ODD_TEXT, f"{ODD_ID} (missing)", "parent, satisfies"} <= set(texts)
    assert [len(svg.findall(f".//*[@class='{kind}']")) for kind in ("node", "edge")] == [7, 7]


@pytest.mark.tools
def test_mermaid_draws_it(web, tmp_path):
    install = [program("npm"), "install", "--prefix", tmp_path, "mermaid@11", "jsdom@26"]
    subprocess.run(install, capture_output=True, check=True)
    script = """
        import {readFileSync} from "node:fs";
        import {JSDOM} from "jsdom";
        const {window} = new JSDOM("<body></body>");
        const {document, CSSStyleSheet} = window;
        Object.assign(globalThis, {window, document, CSSStyleSheet});
        window.SVGElement.prototype.getBBox = () => ({x: 0, y: 0, width: 90, height: 30});
        const {default: mermaid} = await import("mermaid");
        document.body.innerHTML = (await mermaid.render("g", readFileSync(0, "utf8"))).svg;
        const nodes = [...document.querySelectorAll(".node")];
        console.log(JSON.stringify(nodes.map(node => node.textContent)));
    """
    command = [program("node"), "--input-type=module", "--eval", script]
    source = web.proof("graph").out.encode()
    done = subprocess.run(command, cwd=tmp_path, input=source, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()[-2000:]
    labels = json.loads(done.stdout)
    assert len(labels) == 7
    assert {f"SYS-REQ-001{ODD_TEXT}", "end (missing)", f"{ODD_ID} (missing)"} <= set(labels)
