import pytest


@pytest.fixture
def shop(tree):
    tree.configure("""
        components:
          web: {paths: [web]}
          admin: {paths: [admin], aliases: [office]}
          cart: {paths: [cart], provides: [cart.proto]}
    """)
    tree.write("cart.proto", "package shop;\nservice Cart { rpc Get(A) returns (B); }")
    tree.write("cart/store.py", "")
    tree.write("web/app.py", "import admin.users\nCartStub(channel).Get(request)\n")
    tree.write("admin/users.py", "import cart.store\n\nCartStub(channel).Get(request)\n")
    tree.req("SYS-REQ-001")
    return tree


def discover(tree, *arguments):
    return tree.proof("interface", "discover", "--format=json", *arguments).json(
        "interface-discover"
    )


def test_discover_lists_every_site_and_writes_nothing(shop):
    before = shop.contents()
    found = [
        (b["caller"], b["callee"], site["path"], site["line"], site["operation"])
        for b in discover(shop)["boundaries"]
        for site in b["sites"]
    ]
    assert found == [
        ("admin", "cart", "admin/users.py", 1, None),
        ("admin", "cart", "admin/users.py", 3, "shop.Cart/Get"),
        ("web", "admin", "web/app.py", 1, None),
        ("web", "cart", "web/app.py", 2, "shop.Cart/Get"),
    ]
    assert len(discover(shop, "--write", "--dry-run")["drafted"]) == 3
    assert shop.contents() == before


# Verifies: SW-REQ-208
def test_write_drafts_what_is_uncovered_once(shop):
    shop.contract("INT-REQ-007", "office", "cart", "Cart.Get")
    before = shop.contents()
    drafted = discover(shop, "--write", "--satisfies", "SYS-REQ-001")["drafted"]
    assert [(x["id"], x["callee"]) for x in drafted] == [
        ("INT-REQ-008", "admin"),
        ("INT-REQ-009", "cart"),
    ]
    assert before.items() <= shop.contents().items()
    checks = "coverage signature_resolves contract_duplicates contract_near_duplicates"
    for check in ("validate_passes", *(f"interface_{name}" for name in checks.split())):
        assert shop.messages(check) == []
    assert shop.messages("interface_control_document") == ["INT-REQ-008 names no signature"]
    assert discover(shop, "--write")["drafted"] == []


def test_write_is_refused_while_a_contract_is_unreadable(shop):
    shop.write(shop.path_of("INT-REQ-001"), "id: [")
    before = shop.contents()
    assert shop.proof("interface", "discover", "--write").code == 3
    assert shop.contents() == before


def test_discover_fails_where_it_could_not_look(shop):
    shop.write("cart.proto", "service Cart {")
    outcome = shop.proof("interface", "discover")
    assert (outcome.code, "cart.proto:1: has a `{`" in outcome.err) == (3, True)
    shop.configure("")
    assert "project.components" in shop.proof("interface", "discover").err


def test_list_and_show(shop):
    shop.contract("INT-REQ-001", "office", "cart", "Get")
    shop.contract("INT-REQ-002", "web", "cart", "Get")
    shop.contract("INT-REQ-003", "admin", "cart", "Old", status="retired")
    shop.write("test_a.py", "# INT-REQ-001:integration:integration\ndef test_a(): ...\n")

    def listed(*arguments):
        outcome = shop.proof("interface", "list", "--format=json", *arguments)
        return [row["id"][-1] for row in outcome.json("interface-list")["contracts"]]

    assert (listed(), listed("--all", "--component", "Office")) == (["1", "2"], ["1", "3"])
    shown = shop.proof("interface", "show", "INT-REQ-001", "--format=json").json("interface-show")
    assert shown["operations"] == [{"name": "shop.Cart/Get", "path": "cart.proto", "line": 2}]
    assert [site["path"] for site in shown["sites"]] == ["admin/users.py"]
    assert [(x["path"], x["state"]) for x in shown["artifacts"]] == [
        ("cart.proto", "never_reviewed")
    ]
    assert [x["symbol"] for x in shown["witnesses"]] == ["test_a"]
    assert shop.proof("interface", "show", "SYS-REQ-001").code == 3


def test_icd_replaces_no_other_file_unless_forced(shop):
    shop.write("hand.md", b"Ours\r\n")
    for more in ((), ("--dry-run",)):
        refused = shop.proof("interface", "icd", "-o", "hand.md", *more)
        assert (refused.code, "--force" in refused.err) == (3, True)
    assert (shop.root / "hand.md").read_bytes() == b"Ours\r\n"
    for more in (("--force",), ()):
        assert shop.proof("interface", "icd", "-o", "hand.md", *more).code == 0
        assert b"```mermaid\r\n" in (shop.root / "hand.md").read_bytes()


@pytest.mark.parametrize("form", ["table", "json"])
@pytest.mark.parametrize("command", ["list", "show INT-REQ-001", "discover"])
def test_views_go_to_a_file(shop, command, form):
    shop.contract("INT-REQ-001", "web", "cart", "Get")
    arguments = ("interface", *command.split(), "--format", form)
    printed = shop.proof(*arguments).out
    assert shop.proof(*arguments, "-o", "view.out").out == ""
    assert "INT-REQ-001" in printed
    assert shop.read("view.out") == printed


def test_an_unknown_component_is_refused_with_a_suggestion(shop):
    shop.contract("INT-REQ-001", "billing", "cart", "Get, Drop")
    outcome = shop.proof("interface", "list", "--component", "carts")
    assert (outcome.code, "did you mean cart?" in outcome.err) == (3, True)
    assert "web, admin" in shop.proof("interface", "list", "--component", "zzz").err
    assert "INT-REQ-001" in shop.proof("interface", "list", "--component", "Billing").out
    assert shop.proof("interface", "list", "--component", "web").code == 0
    assert "Drop (no such operation)" in shop.proof("interface", "show", "INT-REQ-001").out


def test_a_stale_contract_is_listed_and_reviewed_with_the_suspects(shop):
    signed = ("--by", "reviewer", "--reason", "Read.")
    shop.contract("INT-REQ-001", "web", "cart", "Get")
    checks = "  checks: {interface_staleness_clean: {watch: file}}\n"
    shop.write("proof.yaml", shop.read("proof.yaml") + checks)
    shop.proof("trace", "review", "--all", *signed)
    proto = (shop.root / "cart.proto").read_bytes()

    def stale():
        listed = shop.proof("trace", "suspect", "--format=json").json("trace-suspect")
        assert listed["suspects"] == []
        return listed["stale_contracts"]

    shop.write("cart.proto", proto.replace(b"\n", b"\r\n"))
    outcome = shop.proof("trace", "review", "--suspect", *signed)
    assert (stale(), outcome.out) == ([], "Nothing is suspect.\n")
    assert "INT-REQ-001 changed in line ends only" in outcome.err
    shop.write("cart.proto", proto.replace(b"(B)", b"(C)"))
    assert stale() == [{"id": "INT-REQ-001", "paths": ["cart.proto"]}]
    assert "stale contract: cart.proto changed" in shop.proof("trace", "suspect").out
    outcome = shop.proof("trace", "review", "--suspect", *signed)
    assert ("1 requirement: INT-REQ-001" in outcome.out, outcome.err) == (True, "")
    assert (stale(), shop.messages("interface_staleness_clean")) == ([], [])
