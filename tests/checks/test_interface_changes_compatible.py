import hashlib
import json
import re

import pytest

CHECK = "interface_changes_compatible"
STALE = "interface_staleness_clean"
SIGNED = ("--by", "reviewer", "--reason", "The consumer is ready.")
STOCK = """\
syntax = "proto3";
package depot.v1;
import "level.proto";
service Stock {
  rpc Count(Ask) returns (Level);
  rpc Hold(Ask) returns (Held);
  rpc Audit(Ask) returns (Log);
}
message Ask { string part = 1; }
message Held { bool ok = 1; }
message Log { string text = 1; }
"""
LEVEL = "package depot.v1;\nmessage Level {\n  int32 left = 1;\n}\n"
WITNESS = "package web\n\n// INT-REQ-1:integration:integration\nfunc TestShow(t *testing.T) {}\n"
CALLER = """\
package web

func Show(conn *grpc.ClientConn) {
\tpb.NewStockClient(conn).%s(ctx, &pb.Ask{})
}
"""


def contract(tree, identifier, signature, **more):
    tree.req(
        identifier, interface={"caller": "web", "callee": "stock", "signature": signature, **more}
    )


def edit(tree, path, old, new):
    assert old in tree.read(path)
    tree.write(path, tree.read(path).replace(old, new))


def retype(tree):
    edit(tree, "api/level.proto", "int32", "string")


def found(tree, *arguments):
    findings = tree.check(CHECK, *arguments)["findings"]
    return [(x["severity"], x["requirements"]) for x in findings]


@pytest.fixture
def shop(tree):
    tree.configure("components: {web: {paths: [web]}, stock: {provides: [api/stock.proto]}}")
    tree.write("api/stock.proto", STOCK)
    tree.write("api/level.proto", LEVEL)
    tree.write("web/show.go", CALLER % "Count")
    tree.write("web/show_test.go", WITNESS)
    contract(tree, "INT-REQ-1", "Stock/Count", owner="storefront")
    contract(tree, "INT-REQ-2", "Stock/Hold")
    tree.commit()
    return tree


@pytest.fixture
def reviewed(shop):
    assert shop.proof("trace", "review", "--all", *SIGNED).code == 0
    shop.commit()
    return shop


# Verifies: SW-REQ-682
def test_a_break_names_the_contract_its_calls_its_owner_and_its_witness(shop):
    retype(shop)
    [finding] = shop.check(CHECK, "--since", "main")["findings"]
    assert finding["message"] == (
        "stock: depot.v1.Stock/Count: response left: type changed from int32 to string; "
        "this breaks INT-REQ-1 (web)"
    )
    places = [(x["path"], x["line"]) for x in finding["locations"]]
    assert places[:2] == [("api/level.proto", 3), ("web/show.go", 4)]
    assert finding["details"][1] == (
        "INT-REQ-1 (web); owner storefront; calls at web/show.go:4; "
        "witnessed by web/show_test.go:TestShow"
    )
    assert shop.proof("audit", "--check", CHECK, "--since", "main").code == 1


def test_each_change_is_a_finding_with_a_key_of_its_own(shop):
    retype(shop)
    edit(shop, "api/stock.proto", "bool ok", "string ok")
    assert [x["key"] for x in shop.check(CHECK, "--since", "main")["findings"]] == [
        "stock: depot.v1.Stock/Count: response left: type changed from int32 to string (breaks)",
        "stock: depot.v1.Stock/Hold: response ok: type changed from bool to string (breaks)",
    ]


def test_the_last_review_is_the_base_even_without_git(reviewed):
    (reviewed.root / ".git").rename(reviewed.root.parent / f"{reviewed.root.name}.git")
    assert found(reviewed) == []
    retype(reviewed)
    assert found(reviewed) == [("error", ["INT-REQ-1"])]


def test_a_contract_with_no_earlier_version_is_named(shop):
    shop.proof("trace", "review", "INT-REQ-1", *SIGNED)
    assert found(shop) == [("info", ["INT-REQ-2"])]


def test_a_break_that_nobody_calls_is_info_and_a_caller_needs_no_contract(shop):
    shop.write("web/audit.go", CALLER % "Audit")
    shop.commit()
    edit(shop, "api/stock.proto", "  rpc Audit(Ask) returns (Log);\n", "")
    [finding] = shop.check(CHECK, "--since", "main")["findings"]
    assert finding["severity"] == "error"
    assert finding["message"].endswith("operation removed; this breaks web (no contract)")
    (shop.root / "web/audit.go").unlink()
    assert found(shop, "--since", "main") == [("info", [])]


def test_another_caller_with_no_contract_outgrows_a_waiver(shop):
    edit(shop, "proof.yaml", "web: {", "job: {paths: [job]}, web: {")
    shop.write("web/audit.go", CALLER % "Audit")
    shop.write("job/audit.go", "package job\n")
    shop.commit()
    edit(shop, "api/stock.proto", "string text", "bool text")
    [before] = shop.check(CHECK, "--since", "main")["findings"]
    shop.write("job/audit.go", CALLER % "Audit")
    [after] = shop.check(CHECK, "--since", "main")["findings"]
    assert after["fingerprint"] != before["fingerprint"]


def test_a_contract_in_prose_cannot_be_ruled_out(shop):
    contract(shop, "INT-REQ-3", "whatever the nightly job needs")
    contract(shop, "INT-REQ-4", "whatever the weekly job needs")
    edit(shop, "api/stock.proto", "string text", "bytes text")
    assert found(shop, "--since", "main") == [("warning", ["INT-REQ-3", "INT-REQ-4"])]


def test_only_an_explicit_review_accepts_a_break_and_only_that_break(reviewed):
    retype(reviewed)
    assert "--accept-breaks" in reviewed.proof("trace", "review", "INT-REQ-1", *SIGNED).err
    assert found(reviewed, "--since", "main") == [("error", ["INT-REQ-1"])]
    reviewed.proof("trace", "review", "INT-REQ-1", "--accept-breaks", *SIGNED)
    reviewed.proof("trace", "review", "--all", *SIGNED)
    [finding] = reviewed.check(CHECK, "--since", "main")["findings"]
    assert (finding["severity"], "The consumer is ready." in finding["details"][1]) == (
        "info",
        True,
    )
    edit(reviewed, "api/level.proto", "string", "bytes")
    assert {severity for severity, _ in found(reviewed, "--since", "main")} == {"error"}


@pytest.mark.parametrize(
    ("then", "now", "severity"),
    [
        (("none", ""), ("none", ""), "info"),
        (("", ""), ("none", ""), "error"),
        (("semver-strict", "v1"), ("semver-strict", "v2"), "info"),
        (("semver-strict", "1.0"), ("semver-strict", "1.1"), "error"),
        (("", "1"), ("", "2"), "error"),
    ],
)
def test_policies(shop, then, now, severity):
    contract(shop, "INT-REQ-1", "Stock/Count", compatibility_policy=then[0], version=then[1])
    shop.commit()
    contract(shop, "INT-REQ-1", "Stock/Count", compatibility_policy=now[0], version=now[1])
    retype(shop)
    assert found(shop, "--since", "main") == [(severity, ["INT-REQ-1"])]


def test_a_frozen_contract_takes_no_change(shop):
    contract(shop, "INT-REQ-1", "Stock/Count", compatibility_policy="frozen")
    edit(shop, "api/stock.proto", "part = 1;", "part = 1; bool fast = 2;")
    assert found(shop, "--since", "main") == [("error", ["INT-REQ-1"])]


def test_a_new_major_version_beside_the_old_is_no_break(shop):
    contract(shop, "INT-REQ-1", "Stock/Count", version="v1")
    shop.write("v2/stock.proto", STOCK.replace("v1", "v2"))
    shop.write("v2/level.proto", LEVEL.replace("v1", "v2").replace("int32", "string"))
    edit(shop, "proof.yaml", "api/stock.proto", "api/stock.proto, v2/stock.proto")
    assert found(shop, "--since", "main") == []
    shop.commit()
    (shop.root / "web/show.go").unlink()
    edit(shop, "v2/level.proto", "string", "bool")
    assert found(shop, "--since", "main") == [("info", [])]


def test_a_renamed_file_and_component_hide_no_break(reviewed):
    reviewed.git("mv", "api/stock.proto", "api/depot.proto")
    edit(reviewed, "proof.yaml", "api/stock", "api/depot")
    edit(reviewed, "proof.yaml", "stock: {", "depot: {aliases: [stock], ")
    assert (found(reviewed, "--since", "main"), reviewed.messages(STALE)) == ([], [])
    retype(reviewed)
    assert found(reviewed, "--since", "main") == [("error", ["INT-REQ-1"])]


def test_a_file_that_is_new_to_the_configuration_has_a_past(shop):
    configured = shop.read("proof.yaml")
    (shop.root / "proof.yaml").unlink()
    shop.commit()
    shop.write("proof.yaml", configured)
    retype(shop)
    assert found(shop, "--since", "main") == [("error", ["INT-REQ-1"])]


def test_what_cannot_be_compared_is_no_pass(reviewed):
    (reviewed.root / "api/level.proto").unlink()
    messages = reviewed.messages(CHECK)
    assert ["imports level.proto, which is not in the project" in x for x in messages] == [True] * 2
    reviewed.write("api/stock.proto", "service Stock {")
    assert reviewed.proof("audit", "--check", CHECK).code == 3
    assert reviewed.proof("interface", "changes").code == 3
    reviewed.proof("trace", "review", "--all", *SIGNED)
    reviewed.git("checkout", "api")
    retype(reviewed)
    assert found(reviewed) == [("error", ["INT-REQ-1"])]


ROUTES = """\
const app = require("express")();
app.get("/parts/:id", show);
app.all("/ping", ping);
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (":id", ":key", []),
        ("app.get", "app.all", []),
        ("/parts/", "/items/", [("error", ["INT-REQ-1"])]),
        ("app.get", "app.post", [("error", ["INT-REQ-1"])]),
        ('"/parts/:id"', "pathOfParts()", [("warning", ["INT-REQ-1"])]),
        ("app.all", "app.get", []),
        ("app.all", "app.put", [("error", ["INT-REQ-2"])]),
    ],
)
def test_routes_that_are_known_only_from_code(tree, old, new, expected):
    tree.configure("components: {web: {external: true}, stock: {paths: [stock]}}")
    tree.write("stock/app.js", ROUTES)
    contract(tree, "INT-REQ-1", "GET /parts/{id}")
    contract(tree, "INT-REQ-2", "GET /ping")
    tree.commit()
    edit(tree, "stock/app.js", old, new)
    assert [x for x in found(tree, "--since", "main") if x[0] != "info"] == expected
    tree.write("stock/app.js", ROUTES)
    tree.proof("trace", "review", "--all", *SIGNED)
    edit(tree, "stock/app.js", old, new)
    assert found(tree) == expected


def test_an_event_breaks_the_contracts_of_its_subscribers(tree):
    tree.configure("components: {orders: {provides: [events.yaml]}, mail: {external: true}}")
    text = "asyncapi: 2.6.0\nchannels: {paid: {subscribe: {message: {payload: {required: [%s]}}}}}"
    tree.write("events.yaml", text % "total")
    tree.contract("INT-REQ-1", "orders", "mail", "event paid")
    tree.commit()
    tree.write("events.yaml", text % "sum")
    [message] = tree.messages(CHECK, "--since", "main")
    assert message.endswith("payload total: field removed; this breaks INT-REQ-1 (mail)")


# Verifies: SW-REQ-683
def test_staleness_follows_meaning(reviewed):
    edit(reviewed, "api/level.proto", "= 1;", "= 1; // On the shelf.")
    lines = STOCK.replace("string text", "bytes text").splitlines()
    reviewed.write("api/stock.proto", "\r\n".join(lines[:3] + lines[:7:-1] + lines[3:8]).encode())
    assert reviewed.messages(STALE) == []
    edit(reviewed, "api/level.proto", "= 1;", "= 1; bool low = 2;")
    [finding] = reviewed.check(STALE)["findings"]
    assert finding["requirements"] == ["INT-REQ-1"]
    assert finding["details"][1] == "depot.v1.Stock/Count: response low: field added"


def test_a_review_of_the_first_format_counts_bytes_and_finds_its_base_in_git(reviewed):
    path = "proof/trace-reviews/INT-REQ-1.json"
    record = json.loads(reviewed.read(path))
    del record["review"]["interface"]
    reviewed.write(path, json.dumps(record | {"format_version": 1}))
    reviewed.commit()
    retype(reviewed)
    edit(reviewed, "api/stock.proto", "service", "// A comment.\nservice")
    reviewed.commit()
    assert [x["requirements"] for x in reviewed.check(STALE)["findings"]] == [["INT-REQ-1"]]
    assert found(reviewed) == [("error", ["INT-REQ-1"])]
    record["review"]["files"]["api/stock.proto"] = hashlib.sha256(b"never committed").hexdigest()
    reviewed.write(path, json.dumps(record | {"format_version": 1}))
    assert ["is not in git's history" in x for x in reviewed.messages(CHECK)] == [True]


def test_a_held_api_that_was_edited_is_a_damaged_record(reviewed):
    edit(reviewed, "proof/trace-reviews/INT-REQ-1.json", '"int32"', '"string"')
    assert "does not have its fingerprint" in reviewed.messages(STALE)[0]


# Verifies: SW-REQ-685
def test_the_command_and_the_page_list_compatible_changes_too(reviewed):
    retype(reviewed)
    edit(reviewed, "api/stock.proto", "ok = 1;", "ok = 1; bool late = 2 [json_name='<b>|'];")
    for base in ((), ("main",)):
        data = reviewed.proof("interface", "changes", *base, "--format=json").json(
            "interface-changes"
        )
        rows = [(x["verdict"], x["rule"], x["consumers"][0]["contract"]) for x in data["changes"]]
        assert rows == [
            ("breaking", "type-changed", "INT-REQ-1"),
            ("compatible", "numbered-field-added", "INT-REQ-2"),
        ]
    assert (
        "| **breaking** | stock |"
        in reviewed.proof("interface", "changes", "--format=markdown").out
    )
    assert "1 breaking, 0 undecided, 1 compatible" in reviewed.proof("interface", "changes").out
    page = reviewed.proof("audit", "--format=html", "--since=main").out
    changes = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page, re.S)[1])["changes"]
    assert {x: rows[0][0] for x, rows in changes["of"].items()} == {
        "INT-REQ-1": "breaking",
        "INT-REQ-2": "compatible",
    }


def test_a_change_that_may_break_a_consumer_is_a_warning(tree):
    api = "openapi: 3.0.3\npaths: {/parts: {get: {parameters: [%s]}}}\n"
    tree.configure("components: {web: {paths: [web]}, stock: {provides: [api.yaml]}}")
    tree.write("web/show.go", "package web\n")
    tree.write("api.yaml", api % "{name: colour, in: query}")
    contract(tree, "INT-REQ-1", "GET /parts")
    tree.commit()
    tree.write("api.yaml", api % "")
    assert found(tree, "--since=main") == [("warning", ["INT-REQ-1"])]
