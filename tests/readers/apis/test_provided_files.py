import json

import pytest

from proofaudit.model.errors import InputError
from proofaudit.readers.apis.api_format import read_api
from proofaudit.readers.apis.files import ApiFiles
from proofaudit.readers.io.cache import Cache


def operations(text, path, others=(), cache=None):
    texts = {path: text, **dict(others)}

    def read(name):
        if name not in texts:
            raise InputError(name, None, "is not there")
        return texts[name].encode()

    return read_api(ApiFiles(read, lambda: list(texts)), path, cache or Cache()).operations


def test_openapi_3_with_references_and_servers():
    text = """\
openapi: 3.1.0
servers: [{url: "https://{host}/{version}/", variables: {version: {default: v3}}}]
paths:
  x-note: {get: {}}
  /pets: {$ref: "#/components/pathItems/a~1b"}
  /pets/{id}:
    parameters: []
    delete: {operationId: removePet, servers: [{url: /admin}]}
components: {pathItems: {a/b: {get: {}}}}
"""
    assert [(str(o), o.line, o.bases, o.identifier) for o in operations(text, "a.yaml")] == [
        ("GET /pets", 5, ("/v3",), ""),
        ("DELETE /pets/{id}", 8, ("/admin",), "removePet"),
    ]


def test_openapi_2_as_json_with_tabs():
    document = {"swagger": "2.0", "basePath": "/v2", "paths": {"/pets": {"post": {}}}}
    (operation,) = operations(json.dumps(document, indent="\t"), "a.json")
    assert (str(operation), operation.bases, operation.line) == ("POST /pets", ("/v2",), 6)


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("pets.yaml#/a", "pets.yaml: is not there"),
        ("https://example.invalid/a.yaml", "nothing is fetched"),
        ("#/nowhere", "points at nothing"),
        ("#/paths/~1pets", "leads back to itself"),
    ],
)
def test_a_reference_that_cannot_be_followed_is_an_error(reference, cause):
    with pytest.raises(InputError, match=f"a.yaml:4: .*{cause}"):
        operations(f"openapi: 3.0.0\npaths:\n  /pets:\n    $ref: '{reference}'", "a.yaml")


def test_other_yaml_is_not_an_empty_api():
    with pytest.raises(InputError, match=r"is not .*OpenAPI"):
        operations("kind: Deployment", "a.yaml")


def test_proto():
    text = """\
/* service Old { rpc Gone(A) returns (B); }
*/ option note = "service X { // ";
message M { string service = 1; string rpc = 2; }
service Cart {
  // rpc Commented(A) returns (B);
  rpc Get (A) returns (stream B) { option (google.api.http) = { get: "/v1/{name=carts/*}" }; }
  rpc
    Put(A) returns (B);
}
package shop.v1;
"""
    assert [(str(o), o.line) for o in operations(text, "a.proto")] == [
        ("shop.v1.Cart/Get", 6),
        ("shop.v1.Cart/Put", 7),
        ("GET /v1/carts/{id}", 6),
    ]


def test_a_proto_that_is_cut_short_is_an_error():
    with pytest.raises(InputError, match=r"a\.proto:2: .*never closed"):
        operations("\nservice Cart {\n rpc Get(A) returns (B);", "a.proto")


# Verifies: SW-REQ-680
def test_a_path_item_in_another_file_is_read_again_when_that_file_changes(tmp_path):
    root = "openapi: 3.0.3\npaths: {/carts: {$ref: paths/carts.yaml}}"
    cache = Cache(tmp_path / "cache.sqlite")
    for method in ("get", "get", "put"):
        found = operations(root, "api/a.yaml", {"api/paths/carts.yaml": f"{method}: {{}}"}, cache)
        assert [str(x) for x in found] == [f"{method.upper()} /carts"]


def test_relative_servers_variables_and_webhooks():
    text = """\
openapi: 3.1.0
servers:
  - {url: v2}
  - {url: ./v3/}
  - {url: shop.example.invalid/v4}
  - {url: "/{v}", variables: {v: {default: v5, enum: [v5, v6]}}}
paths: {/orders: {get: {}}}
webhooks: {parcelSent: {post: {}}}
"""
    assert [(str(x), x.bases, x.sends) for x in operations(text, "a.yaml")] == [
        ("GET /orders", ("/v2", "/v3", "/v4", "/v5", "/v6"), False),
        ("POST /parcelSent", (), True),
    ]


def test_every_spelling_of_an_http_route():
    text = """\
service Racks {
  rpc A(In) returns (Out) { option (google.api.http).get = "/a/" "{id}"; }
  rpc B(In) returns (Out) { option (google.api.http) = {
    custom: { path: "/b" kind: "HEAD" }
    additional_bindings: [{ post: "/c:run" body: "*" }, { put: "/d" }]
  }; }
}
"""
    routes = {str(x): x.rpc for x in operations(text, "a.proto") if x.kind == "http"}
    assert routes == {
        "GET /a/{id}": "Racks/A",
        **dict.fromkeys(("HEAD /b", "POST /c:run", "PUT /d"), "Racks/B"),
    }


@pytest.mark.parametrize(
    "text",
    [
        """\
asyncapi: 2.6.0
channels:
  order.placed: {subscribe: {message: {name: OrderPlaced}}}
  order.paid: {publish: {}}
""",
        """\
asyncapi: 3.0.0
channels:
  a: {address: order.placed, messages: {OrderPlaced: {}}}
  order.paid: {}
operations:
  tell: {action: send, channel: {$ref: "#/channels/a"}}
  hear: {action: receive, channel: {$ref: "#/channels/order.paid"}}
""",
    ],
)
def test_asyncapi_says_which_way_each_event_goes(text):
    placed, paid = operations(text, "a.yaml")
    assert (str(placed), placed.sends, placed.aliases[-1]) == (
        "event order.placed",
        True,
        "OrderPlaced",
    )
    assert (str(paid), paid.sends) == ("event order.paid", False)
