import json

import pytest

from proofaudit.model.errors import InputError
from proofaudit.readers.apis.openapi import read_openapi
from proofaudit.readers.apis.proto import read_proto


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
    assert [(str(o), o.line, o.bases, o.identifier) for o in read_openapi(text, "a.yaml")] == [
        ("GET /pets", 5, ("/v3",), ""),
        ("DELETE /pets/{id}", 8, ("/admin",), "removePet"),
    ]


def test_openapi_2_as_json_with_tabs():
    document = {"swagger": "2.0", "basePath": "/v2", "paths": {"/pets": {"post": {}}}}
    (operation,) = read_openapi(json.dumps(document, indent="\t"), "a.json")
    assert (str(operation), operation.bases, operation.line) == ("POST /pets", ("/v2",), 6)


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("pets.yaml#/a", "leaves the file"),
        ("#/nowhere", "points at nothing"),
        ("#/paths/~1pets", "leads back to itself"),
    ],
)
def test_a_reference_that_cannot_be_followed_is_an_error(reference, cause):
    with pytest.raises(InputError, match=f"a.yaml:4: .*{cause}"):
        read_openapi(f"openapi: 3.0.0\npaths:\n  /pets:\n    $ref: '{reference}'", "a.yaml")


def test_other_yaml_is_not_an_empty_api():
    with pytest.raises(InputError, match="is not OpenAPI"):
        read_openapi("asyncapi: 2.0.0", "a.yaml")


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
    assert [(str(o), o.line) for o in read_proto(text, "a.proto")] == [
        ("shop.v1.Cart/Get", 6),
        ("shop.v1.Cart/Put", 7),
        ("GET /v1/carts/{id}", 6),
    ]


def test_a_proto_that_is_cut_short_is_an_error():
    with pytest.raises(InputError, match=r"a\.proto:2: .*never closed"):
        read_proto("\nservice Cart {\n rpc Get(A) returns (B);", "a.proto")
