import shutil

import pytest

RESOLVES = "interface_signature_resolves"
NEAR = "interface_contract_near_duplicates"
OPENAPI = """\
    openapi: 3.0.0
    servers: [{url: /api}]
    paths:
      /users/{userId}: {get: {operationId: getUser}}
      /users/search: {get: {}}
"""


@pytest.fixture
def api(tree):
    tree.configure("components: {user: {aliases: [people], provides: [api.yaml, user.proto]}}")
    tree.write("api.yaml", OPENAPI)
    tree.write("user.proto", "package a.v1;\nservice Users { rpc FindUser(A) returns (B); }")
    return tree


def contracts(tree, *signatures):
    for number, signature in enumerate(signatures, 1):
        tree.contract(f"INT-REQ-{number:03}", signature=signature)


# Verifies: SW-REQ-203
def test_every_usual_spelling_resolves(api):
    http = ["get /users/:id/", "GET /api/users/{id}?full=1 -> User", "getUser"]
    rpc = ["FindUser", "Users.FindUser(A)", "/a.v1.Users/FindUser", "rpc FindUser(A) returns (B)"]
    contracts(api, *http, *rpc)
    assert api.check(RESOLVES)["summary"] == "0 of 7 signatures with no such operation"


# Verifies: SW-REQ-203
@pytest.mark.parametrize(
    ("signature", "nearest"),
    [
        ("DELETE /users/{id}", "GET /users/{userId} (api.yaml:4)"),
        ("GET /users/searches", "GET /users/search (api.yaml:5)"),
        ("Users.FindUsers", "a.v1.Users/FindUser (user.proto:2)"),
        ("a.v2.Users/FindUser", "a.v1.Users/FindUser (user.proto:2)"),
        ("Find", "a.v1.Users/FindUser (user.proto:2)"),
    ],
)
def test_a_missing_operation_is_reported_with_the_nearest(api, signature, nearest):
    api.contract("INT-REQ-001", callee="People", signature=signature)
    (message,) = api.messages(RESOLVES)
    assert message.endswith(f"the nearest is {nearest}")


def test_prose_functions_and_other_callees_are_not_examined(api):
    api.contract("INT-REQ-001", signature="Rows of the table users")
    api.contract("INT-REQ-002", callee="billing")
    call = {"callee": "user", "signature": "Store.Open(path)", "type": "function_call"}
    api.req("INT-REQ-003", interface=call)
    assert api.check(RESOLVES)["status"] == "skipped"


def test_a_broken_api_file_is_one_finding_and_no_pass(api):
    contracts(api, "GET /users/{id}", "GET /users/search")
    api.write("api.yaml", "openapi: 3.0.0\npaths: [\n")
    (finding,) = api.check(RESOLVES)["findings"]
    assert finding["locations"][0]["path"] == "api.yaml"


def test_a_renamed_petstore_operation_is_reported(tree, shared):
    text = (shared / "corpus/openapi-petstore/openapi.yaml").read_text()
    tree.configure("components: {user: {provides: [api.yaml]}}")
    tree.write("api.yaml", text)
    contracts(tree, "GET /pet/findByStatus", "POST /pet/{id}/uploadImage")
    assert tree.messages(RESOLVES) == []
    tree.write("api.yaml", text.replace("/pet/findByStatus", "/pet/searchByStatus"))
    (message,) = tree.messages(RESOLVES)
    assert "not provide GET /pet/findByStatus; the nearest is GET /pet/searchByStatus" in message


def groups(tree):
    return [finding["requirements"] for finding in tree.check(NEAR)["findings"]]


# Verifies: SW-REQ-204
def test_an_exact_group_is_never_repeated(tree):
    contracts(tree, "GET /users/{id}", "get  /users/{id}")
    assert groups(tree) == []
    tree.contract("INT-REQ-003", signature="GET /users/:id/")
    tree.contract("INT-REQ-004", signature="GET /users/{key}", status="superseded")
    tree.contract("INT-REQ-005", caller="billing", signature="GET /users/{key}")
    assert groups(tree) == [["INT-REQ-001", "INT-REQ-003"]]
    assert tree.check(NEAR)["findings"][0]["severity"] == "warning"


def test_an_alias_and_a_short_rpc_name_are_spellings(api):
    api.contract("INT-REQ-001", signature="a.v1.Users/FindUser")
    api.contract("INT-REQ-002", callee="people", signature="FindUser")
    assert groups(api) == [["INT-REQ-001", "INT-REQ-002"]]


@pytest.mark.parametrize(
    ("key", "one", "other", "same"),
    [
        ("version", "v1", "v2", False),
        ("version", "v1", "1", True),
        ("type", "http", "event", False),
        ("type", "http", "", True),
    ],
)
def test_another_version_or_type_is_another_contract(tree, key, one, other, same):
    for number, (signature, value) in enumerate([("GET /a", one), ("GET /a/", other)]):
        tree.req(f"INT-REQ-{number}", interface={"callee": "a", "signature": signature, key: value})
    assert bool(groups(tree)) is same


def test_tyk_pump_has_no_near_duplicate(tree, shared):
    shutil.copytree(shared / "corpus/tyk-pump/specs/interface", tree.root / "specs/interface")
    result = tree.check(NEAR)
    assert (result["status"], result["examined"]) == ("passed", 8)


# Verifies: SW-REQ-203
@pytest.mark.parametrize(
    ("signature", "missing"),
    [
        *(
            (f"GET /users/{{id}}{joint}DELETE /users/{{id}}", ["DELETE /users/{id}"])
            for joint in (", ", ",", "; ", " and ", "\n", "\n- ", " ", " | ", " -> User, ")
        ),
        *(
            (f"GET{joint}PUT /users/search", ["PUT /users/search"])
            for joint in (", ", "|", "/", " or ")
        ),
        ("PUT /a, GET /users/search, /b", ["PUT /a", "GET /b"]),
        ("FindUser(A, B), DropUser(A)", ["DropUser"]),
        ("rpc FindUser(A) returns (B); rpc DropUser(A) returns (B);", ["DropUser"]),
        ("FindUser, Users.DropUser", ["Users/DropUser"]),
        ("GET /users/search, GET /users/{id} and rpc FindUser", []),
        ("GET /users/search?fields=a,b -> 200, 404 or Error", []),
        ("GET /users/search replaces GET /old (see PUT /a, PUT /b)", []),
        ("FindUser(A) -> User, Error", []),
        ("Orders and Payments", []),
    ],
)
def test_each_operation_of_a_list_must_exist(api, signature, missing):
    contracts(api, signature, "FindUser")
    found = [x.partition("provide ")[2].partition(";")[0] for x in api.messages(RESOLVES)]
    assert sorted(found) == sorted(missing)
