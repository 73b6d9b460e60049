import pytest

CHECK = "interface_coverage"
PROTO = """\
    package shop;
    service Cart { rpc Get(A) returns (B); rpc Empty(A) returns (B); }
    service Pay { rpc Charge(A) returns (B); }
"""


@pytest.fixture
def shop(tree):
    tree.configure("""
        components:
          web: {paths: [web], aliases: [storefront]}
          cart: {paths: [cart], provides: ["shop.proto#Cart"]}
          pay: {external: true, provides: ["shop.proto#shop.Pay"]}
    """)
    tree.write("shop.proto", PROTO)
    tree.write("cart/store.py", "CartStub(channel).Get(request)\n")
    tree.write("web/app.py", "stub = CartStub(channel)\nstub.Get(a)\nstub.Empty(a)\n")
    tree.req("SYS-REQ-001")
    return tree


# Verifies: SW-REQ-202
def test_each_rpc_needs_a_live_contract_of_its_own_caller(shop):
    shop.contract("INT-REQ-001", "Storefront", "cart", "rpc Get(A) returns (B)")
    shop.contract("INT-REQ-002", "web", "cart", "Cart.Empty", status="retired")
    shop.contract("INT-REQ-003", "admin", "cart", "Cart.Empty")
    shop.contract("INT-REQ-004", "cart", "web", "Cart.Empty")
    shop.contract("INT-REQ-005", "web", "cart", "Pay.Empty")
    (finding,) = shop.check(CHECK)["findings"]
    assert finding["message"] == "web→cart: shop.Cart/Empty has no live contract"
    assert finding["locations"] == [{"path": "web/app.py", "line": 3}]


@pytest.mark.parametrize(
    ("signature", "left"),
    [("shop.Cart/*", 0), ("shop.Cart", 0), ("Get, Cart.Empty", 0), ("ways to get a cart", 2)],
)
def test_one_contract_may_name_several_rpcs(shop, signature, left):
    shop.contract("INT-REQ-001", "web", "cart", signature)
    assert len(shop.messages(CHECK)) == left


# Verifies: SW-REQ-200
def test_tests_and_stubs_make_no_boundary_and_other_languages_are_named(shop):
    for path in ("web/test_app.py", "web/tests/helper.py", "web/shop_pb2_grpc.py"):
        shop.write(path, "import cart.store\nPayStub(channel).Charge(request)\n")
    shop.write("web/app.py", "")
    shop.write("web/app.lua", "")
    assert shop.messages(CHECK) == ["web/app.lua: Lua is not examined"]


def test_a_call_in_c_sharp_to_an_external_service(shop):
    shop.write("web/app.py", "")
    shop.write("web/A.cs", "class A { void F() { new Pay.PayClient(c).ChargeAsync(r); } }")
    assert shop.messages(CHECK) == ["web→pay: shop.Pay/Charge has no live contract"]


def test_the_most_specific_path_owns_a_file(tree):
    tree.configure("""
        components:
          root: {paths: ["."]}
          vendor: {paths: [vendor]}
          wire: {paths: ["vendor/*/*.go"]}
    """)
    tree.req("SYS-REQ-001")
    tree.write("go.mod", "module x.io/m")
    tree.write("main.go", 'package main\nimport "x.io/m/vendor"')
    tree.write("vendor/v.go", 'package vendor\nimport "x.io/m/vendor/wire"')
    tree.write("vendor/wire/w.pb.go", 'package wire\nimport "x.io/m"')
    assert tree.messages(CHECK) == [
        "root→vendor has no live contract (imports x.io/m/vendor)",
        "vendor→wire has no live contract (imports x.io/m/vendor/wire)",
    ]


def test_traces_lead_from_the_owner_to_each_other_component(tree):
    spans = {"components": ["Auth", "user", "mail", "mail"]}
    tree.req("SYS-REQ-001", component="auth", traces=spans)
    tree.req("SYS-REQ-002", component="old", traces=spans, status="retired")
    tree.contract("INT-REQ-001", component="user", traces={"components": ["auth", "user"]})
    assert tree.messages(CHECK) == ["auth→mail has no live contract (declared in SYS-REQ-001)"]


@pytest.mark.parametrize(
    ("components", "cause"),
    [
        ("a: {paths: [wbe]}", "names wbe, which matches no file"),
        ("a: {provides: [gone.proto]}", "names gone.proto, which cannot be read"),
        ("a: {provides: [../out.proto]}", "lies outside the project"),
        ("a: {provides: ['shop.proto#Crat']}", "but shop.proto has: Cart, Pay"),
        ("a: {provides: [shop.proto]}, b: {provides: [shop.proto]}", "which a, b all provide"),
    ],
)
def test_what_could_hide_a_boundary_is_a_finding(shop, components, cause):
    shop.configure(f"components: {{web: {{paths: [web]}}, {components}}}")
    assert any(cause in message for message in shop.messages(CHECK))


def test_a_component_whose_folder_is_absent_leaves_the_audit_incomplete(shop):
    shop.configure("components: {web: {paths: [web]}, a: {paths: [wbe]}}")
    shop.commit()
    assert shop.proof("audit", "--check", CHECK, "--since=HEAD").code == 3


@pytest.mark.parametrize("other", ["{paths: [web]}", "{aliases: [WEB]}"])
def test_a_path_or_name_of_two_components_is_refused(shop, other):
    shop.configure(f"components: {{web: {{paths: [web]}}, other: {other}}}")
    outcome = shop.proof("audit", "--check", CHECK)
    assert outcome.code == 3
    assert "proof.yaml:8: `components.other" in outcome.out


@pytest.mark.parametrize("setup", ["", "components: {web: {paths: [web]}}"])
def test_with_nothing_to_examine_it_is_skipped(tree, setup):
    tree.configure(setup)
    tree.write("web/notes.txt", "")
    tree.contract("INT-REQ-001")
    result = tree.check(CHECK)
    assert (result["status"], "project.components" in result["summary"]) == ("skipped", True)


@pytest.mark.parametrize("signature", ["Get(A), Empty(A)", "Gone(A); Cart.Get; Cart.Empty"])
def test_a_list_covers_each_of_its_operations(shop, signature):
    shop.contract("INT-REQ-001", "web", "cart", signature)
    assert shop.messages(CHECK) == []


def test_a_client_that_cannot_be_followed_is_named(shop):
    shop.write("web/more.py", "\ngetattr(stub, name)(request)\n")
    assert "web/more.py: a gRPC client cannot be followed further" in shop.messages(CHECK)


# Verifies: SW-REQ-200
def test_production_code_in_a_folder_named_like_tests(tree):
    tree.configure("""
        components:
          core: {paths: [core]}
          e2e: {paths: [e2e]}
          tool: {paths: [tool]}
          rig: {paths: [tests/rig]}
          web: {paths: [web, tests/web]}
    """)
    tree.req("SYS-REQ-001")
    tree.write("go.mod", "module m")
    tree.write("core/a.go", 'package core\nimport _ "m/tool/test"')
    tree.write("core/store.py", "")
    for path in ("e2e/a.go", "tool/test/a.go", "web/a_test.go", "web/testdata/a.go"):
        tree.write(path, 'package p\nimport _ "m/core"')
    for path in ("tests/rig/run.py", "tests/web/helper.py"):
        tree.write(path, "import core.store")
    tree.write("tests/rig/test_run.py", "import web.app")
    tree.write("web/app.py", "")
    pairs = [message.split()[0] for message in tree.messages(CHECK)]
    assert sorted(pairs) == ["core→tool", "e2e→core", "rig→core", "tool→core"]
