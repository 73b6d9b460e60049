"""Breaking changes, twins and calls whose two ends lie in different repositories."""

import json
import shutil

import pytest

BREAKS = "interface_changes_compatible"
SIGNED = ("--by", "reviewer", "--reason", "Read against the API.")
CONTRACT = "specs/interface/requirements/INT-REQ-001.req.yaml"
PROTO = """\
syntax = "proto3";
package stock;
import "types/level.proto";
service Stock { rpc Count(Level) returns (Level); }
"""


def places(finding):
    return [f"{x['path']}:{x['line']}" for x in finding["locations"]]


# Verifies: SW-REQ-795
def test_a_removed_field_names_both_consumers_with_their_lines(shop):
    assert shop.billing.proof("audit", "--since", "HEAD").code == 0
    shop.drop_total()
    assert shop.billing.proof("audit", "--since", "HEAD").code == 1
    [finding] = shop.billing.check(BREAKS, "--since", "HEAD")["findings"]
    assert finding["requirements"] == ["mobile#INT-REQ-001", "web#INT-REQ-001"]
    assert places(finding)[1:] == [
        "../mobile/src/app.js:1",
        "../web/src/page.py:4",
        f"../mobile/{CONTRACT}:4",
        f"../web/{CONTRACT}:4",
    ]
    listed = shop.billing.proof("interface", "changes", "HEAD").out
    assert "web#INT-REQ-001" in listed
    assert "web#INT-REQ-002" not in listed


def test_a_consumers_review_is_a_base_on_both_sides_and_accepts_the_break(shop):
    assert shop.web.proof("trace", "review", "INT-REQ-001", *SIGNED).code == 0
    assert shop.web.messages("interface_staleness_clean") == [
        x for x in shop.web.messages("interface_staleness_clean") if "INT-REQ-002" in x
    ]
    shop.drop_total()
    for tree, name in (shop.web, "INT-REQ-001"), (shop.billing, "web#INT-REQ-001"):
        errors = [x for x in tree.check(BREAKS)["findings"] if x["severity"] == "error"]
        assert [x["requirements"] for x in errors] == [[name]]
    assert shop.web.proof("trace", "review", "INT-REQ-001", "--accept-breaks", *SIGNED).code == 0
    findings = shop.billing.check(BREAKS, "--since", "HEAD")["findings"]
    assert [(x["severity"], x["requirements"]) for x in findings] == [
        ("error", ["mobile#INT-REQ-001"]),
        ("info", ["web#INT-REQ-001"]),
    ]
    assert "0 fixed" in shop.billing.proof("audit", "--check", BREAKS, "--since=HEAD").out


def test_a_consumers_damaged_review_is_reported(shop):
    shop.web.write("proof/trace-reviews/INT-REQ-001.json", "{")
    assert any("web#INT-REQ-001 cannot be compared" in x for x in shop.billing.messages(BREAKS))


def test_a_repository_with_no_proof_yaml_still_has_its_calls_seen(shop):
    (shop.web.root / "proof.yaml").unlink()
    shutil.rmtree(shop.web.root / "specs")
    assert shop.billing.messages("interface_coverage") == [
        "web→billing: GET /invoices/{id} has no live contract"
    ]
    shop.drop_total()
    [finding] = shop.billing.check(BREAKS, "--since", "HEAD")["findings"]
    assert "web (no contract)" in finding["message"]
    assert "../web/src/page.py:4" in places(finding)


def test_an_entry_may_declare_the_components_of_its_repository(shop):
    (shop.billing.root / "proof.yaml").unlink()
    shop.web.configure("""
        components: {web: {paths: [src]}}
        repositories:
          pay: {path: ../billing, components: {billing: {provides: [openapi.yaml]}}}
    """)
    shop.web.contract("INT-REQ-002", "web", "billing", "GET /rate")
    [message] = shop.web.messages("interface_signature_resolves")
    assert message.endswith("the nearest is GET /rates (../billing/openapi.yaml:13)")


def test_rpcs_and_events_cross_the_border(named_tree):
    stock = named_tree(
        "stock",
        """
        components: {stock: {paths: [src], provides: [api/stock.proto]}}
        repositories: {till: {path: ../till}}
        """,
    )
    stock.write("api/stock.proto", PROTO)
    stock.write("api/types/level.proto", "package stock; message Level { int32 left = 1; }")
    stock.write(
        "src/out.py", "from kafka import KafkaProducer\nKafkaProducer().send('sold-out', b'')\n"
    )
    till = named_tree("till", "components: {till: {paths: [.]}}")
    till.write(
        "main.py",
        """\
        import stock_pb2_grpc
        from kafka import KafkaConsumer
        events = KafkaConsumer("sold-out")
        stock_pb2_grpc.StockStub(channel).Count(part)
        """,
    )
    stock.commit()
    assert stock.messages("interface_coverage") == [
        "stock→till: event sold-out has no live contract",
        "till→stock: stock.Stock/Count has no live contract",
    ]
    till.configure("components: {till: {paths: [.]}}\nrepositories: {stock: {path: ../stock}}")
    till.contract("INT-REQ-001", "till", "stock", "Stock/Count")
    assert till.proof("trace", "review", "INT-REQ-001", *SIGNED).code == 0
    stock.write("api/types/level.proto", "package stock; message Level { string left = 1; }")
    found = till.check(BREAKS)["findings"]
    assert places(found[0])[:2] == ["../stock/api/types/level.proto:1", "main.py:4"]
    assert "../till/main.py:4" in places(stock.check(BREAKS, "--since", "HEAD")["findings"][0])


def test_a_repository_that_keeps_only_the_api_files_names_their_callers(shop, named_tree):
    apis = named_tree(
        "apis",
        """
        components: {billing: {provides: [openapi.yaml]}}
        repositories: {billing: {path: ../billing}}
        """,
    )
    for path in "openapi.yaml", "schemas/invoice.yaml":
        apis.write(path, shop.billing.read(path))
    apis.commit()
    shop.drop_total(apis)
    [finding] = apis.check(BREAKS, "--since", "HEAD")["findings"]
    assert finding["requirements"] == ["mobile#INT-REQ-001", "web#INT-REQ-001"]
    assert "../web/src/page.py:4" in places(finding)


def test_renaming_the_component_does_not_lose_its_consumers(shop):
    settings = shop.billing.read("proof.yaml").replace("{billing: {paths", "{invoicing: {paths")
    shop.billing.write("proof.yaml", settings)
    shop.drop_total()
    findings = shop.billing.check(BREAKS, "--since", "HEAD")["findings"]
    assert ["mobile#INT-REQ-001", "web#INT-REQ-001"] in [x["requirements"] for x in findings]


def test_a_contract_in_either_repository_covers_a_call(shop):
    assert shop.billing.messages("interface_coverage") == []
    (shop.web.root / CONTRACT).unlink()
    assert len(shop.web.messages("interface_coverage")) == 1
    assert shop.mobile.messages("interface_coverage") == []
    shop.billing.contract("INT-REQ-009", "web", "billing", "GET /invoices/{id}")
    assert shop.web.messages("interface_coverage") == []


@pytest.mark.parametrize(
    ("check", "signature"),
    [
        ("interface_contract_duplicates", "GET /invoices/{id}"),
        ("interface_contract_near_duplicates", "GET /invoices/:number"),
    ],
)
def test_a_twin_in_a_second_repository_is_found(shop, check, signature):
    assert shop.billing.messages(check) == []
    shop.billing.contract("INT-REQ-001", "web", "billing", signature)
    [finding] = shop.billing.check(check)["findings"]
    assert finding["requirements"] == ["INT-REQ-001", "web#INT-REQ-001"]
    assert places(finding) == [f"{CONTRACT}:4", f"../web/{CONTRACT}:4"]
    assert shop.web.check(check)["findings"][0]["requirements"][1] == "billing#INT-REQ-001"
    closing = ("req", "supersede", "INT-REQ-001", "--replacement", "web#INT-REQ-001", "--relink")
    assert shop.billing.proof(*closing, *SIGNED).code == 0
    assert shop.billing.messages(check) == shop.billing.messages("links_resolve") == []


def test_twins_within_another_repository_are_its_own_affair(shop):
    shop.web.contract("INT-REQ-003", "web", "billing", "GET /rates")
    assert shop.billing.messages("interface_contract_duplicates") == []
    assert len(shop.web.messages("interface_contract_duplicates")) == 1


# Verifies: SW-REQ-793
def test_namesakes_that_both_have_code_are_two_parties(named_tree):
    one = named_tree("one", "components: {api: {paths: [a]}}\nrepositories: {two: {path: ../two}}")
    two = named_tree("two", "components: {api: {paths: [a]}}")
    for tree in one, two:
        tree.write("a/main.py", "")
        tree.contract("INT-REQ-001", "api", "bank", "GET /rates")
    assert one.messages("interface_contract_duplicates") == []
    assert "two#api is a party of its own" in str(one.check("repositories_present")["notices"])
    one.contract("INT-REQ-002", "two#api", "bank", "GET /rates")
    assert len(one.messages("interface_contract_duplicates")) == 1
    (one.root / one.path_of("INT-REQ-002")).unlink()
    two.configure("components: {api: {external: true}}")
    assert len(one.messages("interface_contract_duplicates")) == 1


@pytest.mark.parametrize(
    "stand_in",
    [
        "billing: {paths: [client]}",
        "billing: {provides: [client/copy.yaml]}",
        "billing: {external: true, provides: [client/copy.yaml]}",
        "pay: {external: true, aliases: [billing]}",
    ],
)
def test_a_client_or_a_copy_of_the_api_hides_no_break(shop, stand_in):
    shop.web.write("client/copy.yaml", "openapi: 3.0.3\npaths: {}\n")
    shop.web.configure(f"components: {{web: {{paths: [src]}}, {stand_in}}}")
    shop.web.contract("INT-REQ-001", "web", stand_in.partition(":")[0], "GET /invoices/{id}")
    shop.drop_total()
    [finding] = shop.billing.check(BREAKS, "--since", "HEAD")["findings"]
    assert "web#INT-REQ-001" in finding["requirements"]


def test_formats_for_ci_point_only_into_the_repository(shop):
    shop.drop_total()
    audit = ("audit", "--since", "HEAD", "--check", BREAKS, "--format")
    sarif = shop.billing.proof(*audit, "sarif").json()
    assert '"uri": "..' not in json.dumps(sarif)
    assert "../web/src/page.py:4" in sarif["runs"][0]["results"][0]["message"]["text"]
    paths = {entry["location"]["path"] for entry in shop.billing.proof(*audit, "gitlab").json()}
    assert paths - {"proof.yaml"} == {"schemas/invoice.yaml"}
    github = shop.billing.proof(*audit, "github").out
    assert "file=../" not in github
    assert "../web/src/page.py:4" in github


def since_head(tree):
    return [x for x in tree.check(BREAKS, "--since", "HEAD")["findings"] if x["severity"] != "info"]


def serve_as(shop, components):
    named = "repositories: {web: {path: ../web}, mobile: {path: ../mobile}}"
    shop.billing.configure(f"components: {{{components}}}\n{named}")


# Verifies: SW-REQ-860
@pytest.mark.parametrize("is_committed", [True, False])
def test_the_name_of_a_repository_stands_for_its_one_service(shop, is_committed):
    serve_as(shop, "api: {provides: [openapi.yaml]}, jobs: {paths: [src]}")
    if is_committed:
        shop.billing.commit()
    assert shop.web.proof("trace", "review", "INT-REQ-001", *SIGNED).code == 0
    shop.drop_total()
    [finding] = since_head(shop.billing)
    assert finding["message"].endswith("breaks mobile#INT-REQ-001 (mobile), web#INT-REQ-001 (web)")
    assert "../web/src/page.py:4" in places(finding)
    assert shop.web.proof("audit", "--check", BREAKS).code == 1


def test_the_name_of_a_repository_with_two_services_stands_for_the_one_with_the_operation(shop):
    serve_as(shop, "api: {provides: [openapi.yaml]}, stock: {provides: [stock.proto]}")
    shop.billing.write("stock.proto", "service S { rpc A(M) returns (M); } message M {}")
    shop.billing.commit()
    shop.drop_total()
    [finding] = since_head(shop.billing)
    assert finding["severity"] == "error"
    assert finding["requirements"] == ["mobile#INT-REQ-001", "web#INT-REQ-001"]


# Verifies: SW-REQ-861
def test_a_consumer_that_has_another_name_for_the_provider_may_break(shop):
    shop.web.configure("components: {web: {paths: [src]}, pay: {external: true}}")
    shop.web.contract("INT-REQ-001", "web", "pay", "GET /invoices/{id}")
    shop.web.contract("INT-REQ-002", "web", "pay", "GET /rates")
    shop.web.write("src/page.py", shop.web.read("src/page.py").replace("billing", "pay"))
    shop.mobile.write("src/any.js", "export const load = (url) => fetch(url);\n")
    shop.drop_total()
    _, doubt = since_head(shop.billing)
    assert doubt["message"].endswith("this may break web#INT-REQ-001 (web), by the name pay")
    assert "../web/src/page.py:4" in places(doubt)
    printed = shop.billing.proof("audit", "--check", BREAKS, "--since=HEAD").out
    assert "cannot be followed: ../mobile/src/any.js:1" in printed
    serve_as(shop, "billing: {provides: [openapi.yaml], aliases: [pay]}")
    [finding] = since_head(shop.billing)
    assert finding["requirements"] == ["mobile#INT-REQ-001", "web#INT-REQ-001"]


# Verifies: SW-REQ-863
@pytest.mark.parametrize("ref", ["", ", ref: live"])
def test_a_break_in_an_unpinned_producer_never_passes_in_silence(shop, ref):
    def name_billing(more):
        shop.web.configure(f"""
            components: {{web: {{paths: [src]}}, billing: {{external: true}}}}
            repositories: {{billing: {{path: ../billing{more}}}}}
        """)
        shop.web.commit()

    shop.billing.git("checkout", "-b", "live")
    shop.billing.git("tag", "v1")
    name_billing(", ref: v1")
    assert since_head(shop.web) == []
    name_billing(ref)
    [unseen] = since_head(shop.web)
    assert (unseen["severity"], unseen["new"]) == ("warning", True)
    assert unseen["message"].endswith("may be missed for INT-REQ-001, INT-REQ-002")
    assert "billing is not pinned" in shop.web.proof("interface", "changes", "HEAD").err
    assert shop.web.proof("trace", "review", "INT-REQ-001", "INT-REQ-002", *SIGNED).code == 0
    shop.web.commit()
    assert since_head(shop.web) == []
    shop.drop_total()
    shop.billing.commit()
    [finding] = since_head(shop.web)
    assert (finding["new"], finding["requirements"]) == (True, ["INT-REQ-001"])
    assert shop.web.proof("audit", "--since=HEAD").code == 1
