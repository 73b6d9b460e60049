"""Pairs of API files, and the changes between them."""

# Tables of cases read best with one case a line.
# ruff: noqa: E501

import json
import re

import pytest

from proofaudit.model.errors import InputError
from proofaudit.project.compatibility.excerpt import excerpt
from proofaudit.project.compatibility.offers import Offer
from proofaudit.project.compatibility.operations import OfferComparer
from proofaudit.project.compatibility.rules import RULES
from proofaudit.readers.apis.api_format import read_api
from proofaudit.readers.apis.files import ApiFiles
from proofaudit.readers.io.cache import Cache
from tests.conftest import REPOSITORY


def offer(files):
    """The first file is the API."""

    def read(path):
        if path not in files:
            raise InputError(path, None, "is not there")
        return files[path].encode()

    return Offer.of(read_api(ApiFiles(read, lambda: list(files)), next(iter(files)), Cache()))


def changes(old, new, name="a.yaml"):
    """The same from the old file and from what a review would keep of it."""
    then, now = (offer({name: x} if isinstance(x, str) else x) for x in (old, new))
    held = Offer.of(excerpt(then.offered.values()))
    whole, kept = (
        [x for y in side.offered.values() for x in OfferComparer(now).changes(y)]
        for side in (then, held)
    )
    assert sorted((x.rule, x.verdict) for x in whole) == sorted((x.rule, x.verdict) for x in kept)
    return whole


def verdicts(*arguments):
    return " ".join(sorted(f"{x.rule}:{x.verdict[0]}" for x in changes(*arguments)))


def openapi(operation, more=""):
    return f"openapi: 3.1.0\npaths:\n  /a:\n    post: {{{operation}}}\n{more}"


def request(schema, more=""):
    return openapi(f"requestBody: {{content: {{application/json: {{schema: {schema}}}}}}}", more)


def response(schema, more=""):
    content = f"{{content: {{application/json: {{schema: {schema}}}}}}}"
    return openapi(f"responses: {{200: {content}}}", more)


CAT = "{required: [purr], properties: {purr: {type: boolean}}}"
DOG = "{required: [bark], properties: {bark: {type: boolean}}}"


# Verifies: SW-REQ-681
@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        ("{type: integer}", "{type: number}"),
        ("{type: string}", "{}"),
        ("{type: string}", "{type: [string, integer]}"),
        ("{type: string}", "{type: string, nullable: true}"),
        ("{type: string}", "{anyOf: [{type: string}, {type: 'null'}]}"),
        ("{type: integer, format: int32}", "{type: integer, format: int64}"),
        ("{type: string, format: uuid}", "{type: string}"),
        ("{enum: [a]}", "{enum: [b, a]}"),
        ("{type: string, const: a}", "{type: string}"),
        ("{type: string, maxLength: 9}", "{type: string, maxLength: 10}"),
        ("{type: number, exclusiveMinimum: 0}", "{type: number, minimum: 0}"),
        ("{type: number, multipleOf: 0.2}", "{type: number, multipleOf: 0.1}"),
        ("{type: string, pattern: a}", "{type: string}"),
        ("{items: {type: integer}}", "{items: {type: number}}"),
        ("{type: array, uniqueItems: true}", "{type: array}"),
        ("{type: array, prefixItems: [{type: string}]}", "{type: array}"),
        ("{additionalProperties: {enum: [a]}}", "{additionalProperties: {enum: [a, b]}}"),
        ("{required: [a], properties: {a: {}}}", "{properties: {a: {}}}"),
        ("{allOf: [{maximum: 5}, {maximum: 9}]}", "{maximum: 9}"),
        (CAT, f"{{oneOf: [{DOG}, {CAT}]}}"),
        ("{type: string, not: {const: a}}", "{type: string}"),
    ],
)
def test_a_request_may_widen_and_a_response_may_narrow(narrow, wide):
    def worst(old, new):
        return {str(x.verdict) for x in changes(old, new)}

    assert worst(request(narrow), request(wide)) == {"compatible"}
    assert worst(request(wide), request(narrow)) == {"breaking"}
    assert worst(response(wide), response(narrow)) == {"compatible"}
    assert worst(response(narrow), response(wide)) == {"breaking"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("{type: string, nullable: true}", "{type: ['null', string], description: A name.}"),
        ("{type: string, enum: [a, b]}", "{type: string, oneOf: [{const: b}, {const: a}]}"),
        ("{type: integer, exclusiveMaximum: 10}", "{type: integer, maximum: 9.0}"),
        ("{minimum: 1, exclusiveMinimum: true}", "{exclusiveMinimum: 1}"),
        (f"{{oneOf: [{CAT}, {DOG}]}}", f"{{oneOf: [{DOG}, {CAT}]}}"),
        ("{properties: {a: {}, b: {}}}", "{allOf: [{properties: {b: {}}}, {properties: {a: {}}}]}"),
        (CAT, "{$ref: '#/components/schemas/Cat'}"),
    ],
)
def test_another_spelling_is_no_change(one, other):
    more = f"components: {{schemas: {{Cat: {CAT}}}}}"
    for side in (request, response):
        assert changes(side(one, more), side(other, more)) == []
        assert changes(side(other, more), side(one, more)) == []


@pytest.mark.parametrize(
    ("old", "new", "in_request", "in_response"),
    [
        ("{properties: {a: {}}}", "{type: object}", "field-removed:u", "field-removed:b"),
        (
            "{x-extensible-enum: [a]}",
            "{x-extensible-enum: [b]}",
            "listed-value-added:c listed-value-removed:b",
            "listed-value-added:c listed-value-removed:c",
        ),
        (
            "{type: integer}",
            "{oneOf: [type: integer, type: number]}",
            "alternative-added:c alternatives-overlap:u",
            "alternative-added:b",
        ),
        ("{pattern: a}", "{pattern: b}", "pattern-changed:u", "pattern-changed:u"),
        ("{not: {const: a}}", "{not: {const: b}}", "condition-changed:u", "condition-changed:u"),
        ("{type: string}", "{$ref: gone.yaml}", "not-compared:u", "not-compared:u"),
        (
            "{type: object}",
            "{required: [id], properties: {id: {readOnly: true}}}",
            "",
            "required-field-added:c",
        ),
    ],
)
def test_schemas(old, new, in_request, in_response):
    assert verdicts(request(old), request(new)) == in_request
    assert verdicts(response(old), response(new)) == in_response


SCHEMES = (
    "components: {securitySchemes: {k: {type: apiKey, in: header, name: K}, o: {type: oauth2}}}"
)
NUMBER, TEXT = (f"parameters: [{{in: query, name: n, schema: {{type: {x}}}}}]" for x in ("integer", "string"))  # fmt: skip


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "parameters: [{in: query, name: n, required: true}]", "required-parameter-added:b"),
        ("parameters: [{in: header, name: X-A}]", "parameters: [{in: header, name: x-a}]", ""),
        (NUMBER, TEXT, "type-widened:c"),
        (NUMBER, NUMBER.replace("{type: integer}", "{items: {type: integer}}"), "type-widened:c"),
        (NUMBER.replace("query", "path"), TEXT.replace("query", "path"), "type-widened:c"),
        (TEXT, NUMBER, "type-narrowed:b"),
        ("responses: {200: {}, 404: {}}", "responses: {200: {}}", "error-status-removed:c"),
        ("responses: {200: {}, 201: {}}", "responses: {200: {}}", "success-status-removed:b"),
        ("responses: {200: {headers: {A: {}}}}", "responses: {200: {}}", "header-removed:b"),
        ("requestBody: {content: {a/b: {}, c/d: {}}}", "requestBody: {content: {a/b: {}}}", "media-type-removed:b"),
        ("requestBody: {content: {a/b: {}}}", "requestBody: {content: {a/*: {}}}", "key-widened:c"),
        ("", "security: [{k: []}]", "required-credential-added:b"),
        ("security: [{k: []}]", "security: [{o: []}, {k: []}]", "alternative-added:c"),
        ("security: [{o: []}, {k: []}]", "security: [{k: []}]", "alternative-removed:b"),
        ("security: [{o: [a]}]", "security: [{o: [a, b]}]", "required-credential-added:b"),
        ("servers: [{url: /v1}]", "servers: [{url: /v2}]", "operation-moved:b"),
        ("servers: [{url: /v1}]", "servers: [{url: /v1}, {url: /v2}]", "base-path-added:c"),
    ],
)  # fmt: skip
def test_operations(old, new, expected):
    assert verdicts(openapi(old, SCHEMES), openapi(new, SCHEMES)) == expected


def test_a_webhook_travels_the_other_way():
    old, new = (
        request(x).replace("paths:", "webhooks:") for x in ("{enum: [a]}", "{enum: [a, b]}")
    )
    assert verdicts(old, new) == "values-added:b"


def test_swagger_and_openapi_3_can_say_the_same():
    old = {
        "swagger": "2.0",
        "basePath": "/v1",
        "paths": {
            "/a/{id}": {
                "put": {
                    "parameters": [
                        {"in": "path", "name": "id", "required": True, "type": "integer"},
                        {
                            "in": "body",
                            "name": "it",
                            "schema": {"type": "string", "x-nullable": True},
                        },
                    ],
                    "responses": {"200": {"schema": {"enum": [True, 1]}}},
                }
            }
        },
    }
    new = """\
openapi: 3.0.3
paths:
  /v1/a/{key}:
    parameters: [{in: path, name: key, required: true, schema: {type: integer}}]
    put:
      requestBody: {content: {application/json: {schema: {type: string, nullable: true}}}}
      responses: {200: {content: {application/json: {schema: {enum: [1, true]}}}}}
"""
    assert changes({"a.json": json.dumps(old)}, new) == []


def test_a_recursive_type_in_another_file_gives_its_change_once_with_its_place():
    node = "Node:\n  properties:\n    next: {items: {$ref: '#/Node'}}\n    size: {type: %s}\n"
    old, new = (
        {"api/a.yaml": response("{items: {$ref: '../n.yaml#/Node'}}"), "n.yaml": node % x}
        for x in ("integer", "string")
    )
    [change] = changes(old, new)
    assert (
        str(change)
        == "response 200 body application/json [].size: type changed from integer to string"
    )
    assert (change.at.path, change.at.keys) == ("n.yaml", ("Node", "properties", "size"))


def test_a_parent_that_lists_its_subtypes():
    schemas = """\
components:
  schemas:
    Pet: {properties: {name: {type: %s}}, oneOf: [$ref: '#/components/schemas/Cat', $ref: '#/components/schemas/Dog']}
    Cat: {allOf: [$ref: '#/components/schemas/Pet', properties: {purr: {}}]}
    Dog: {allOf: [$ref: '#/components/schemas/Pet', properties: {bark: {}}]}
"""
    old, new = (
        response("{$ref: '#/components/schemas/Pet'}", schemas % x) for x in ("string", "boolean")
    )
    assert verdicts(old, new) == "type-changed:b"


def test_a_subtype_that_is_known_by_another_value():
    more = f"components: {{schemas: {{Cat: {CAT}, Dog: {DOG}}}}}"
    pets = "oneOf: [$ref: '#/components/schemas/Cat', $ref: '#/components/schemas/Dog']"
    old, new = (
        response(f"{{{pets}, discriminator: {{propertyName: kind, mapping: {x}}}}}", more)
        for x in ("{}", "{hound: '#/components/schemas/Dog'}")
    )
    [change] = changes(old, new)
    assert change.what == "discriminator changed from kind=Dog to kind=hound"


def test_a_long_chain_of_references_needs_no_deep_stack():
    def chain(last):
        links = "".join(f"s{n}: {{items: {{$ref: '#/s{n + 1}'}}}}\n" for n in range(1500))
        return response("{$ref: '#/s0'}", f"{links}s1500: {{type: {last}}}")

    assert verdicts(chain("string"), chain("boolean")) == "type-changed:b"


def proto(fields, side):
    types = ("M", "google.protobuf.Empty")[:: 1 if side == "request" else -1]
    return "package p; service S { rpc A(%s) returns (%s); } message M { %s }" % (*types, fields)  # noqa: UP031


@pytest.mark.parametrize(
    ("old", "new", "in_request", "in_response"),
    [
        ("int32 a = 1; int32 b = 2;", "int32 b = 0x2; /* } */ int32 a = 1;", "", ""),
        ("", "int32 a = 1;", "numbered-field-added:c", None),
        ("int32 a = 1;", "int64 a = 1;", "type-changed:b", None),
        ("int32 a = 1;", "int32 a = 2;", "number-changed:b", None),
        ("int32 a = 1;", "int32 b = 1;", "encoding-changed:b", None),
        ("int32 a = 1;", "int32 a = 1 [json_name = 'x'];", "encoding-changed:b", None),
        ("int32 a_b = 1;", "int32 a_b = 1 [json_name = 'aB', (v.x) = {y: [1, 2]}];", "", ""),
        ("int32 a = 1;", "repeated int32 a = 1;", "type-changed:b", None),
        ("int32 a = 1;", "oneof o { int32 a = 1; }", "encoding-changed:b", None),
        ("int32 a = 1;", "optional int32 a = 1;", "annotation-changed:c", None),
        ("optional bool a = 1;", "required bool a = 1;", "annotation-changed:c now-required:b", "annotation-changed:c now-required:c"),
        ("map<string, int32> a = 1;", "map<string, bool> a = 1;", "type-changed:b", None),
        ("int32 a = 1;", "", "numbered-field-removed:b", None),
        ("int32 a = 1;", "reserved 1; reserved 'a';", "numbered-field-reserved:c", "numbered-field-reserved:b"),
        ("reserved 1 to max;", "int32 a = 5; reserved 1 to 4;", "reservation-dropped:u reservation-used:b", None),
        ("message X { M m = 1; } X a = 1;", "message Y { .p.M m = 1; } M.Y a = 1;", "", ""),
        ("enum E { A = 0; } E e = 1;", "enum E { A = 0; B = -1; } E e = 1;", "numbered-value-added:c", None),
        ("enum E { A = 0; B = 1; } E e = 1;", "enum E { A = 0; } E e = 1;", "numbered-value-removed:b", "numbered-value-removed:u"),
        ("optional group G = 1 { optional bool a = 1; }", "optional group G = 1 { optional bytes a = 1; }", "type-changed:b", None),
    ],
)  # fmt: skip
def test_protobuf(old, new, in_request, in_response):
    for side, expected in (("request", in_request), ("response", in_response or in_request)):
        assert verdicts(proto(old, side), proto(new, side), "a.proto") == expected


def test_streaming_and_an_import_from_an_include_folder():
    service = (
        'import "m/money.proto"; package p.q; service S { rpc A(%s m.Money) returns (m.Money); }'
    )
    money = "package m; message Money { %s units = 1; }"
    old, new = (
        {"svc/a.proto": service % stream, "vendor/m/money.proto": money % kind}
        for stream, kind in (("", "int64"), ("stream", "string"))
    )
    assert [(str(x), x.at.path) for x in changes(old, new)] == [
        ("request: streaming changed from unary to stream", "svc/a.proto"),
        ("request units: type changed from int64 to string", "vendor/m/money.proto"),
        ("response units: type changed from int64 to string", "vendor/m/money.proto"),
    ]


@pytest.mark.parametrize(
    ("verb", "action", "expected"),
    [("subscribe", "send", "values-added:b"), ("publish", "receive", "values-added:c")],
)
def test_an_event_from_asyncapi_2_to_3(verb, action, expected):
    old = (
        f"asyncapi: 2.6.0\nchannels: {{paid: {{{verb}: {{message: {{payload: {{enum: [a]}}}}}}}}}}"
    )
    new = f"""\
asyncapi: 3.0.0
channels: {{c: {{address: paid, messages: {{m: {{payload: {{enum: [a, b]}}}}}}}}}}
operations: {{o: {{action: {action}, channel: {{$ref: '#/channels/c'}}}}}}
"""
    assert verdicts(old, new) == expected


def test_avro_is_only_seen_to_change():
    text = "asyncapi: 2.6.0\nchannels: {a: {publish: {message: {schemaFormat: avro, payload: %s}}}}"
    assert verdicts(text % "int", text % "int") == ""
    assert verdicts(text % "int", text % "long") == "not-compared:u"


def test_the_manual_gives_every_rule_its_verdicts():
    page = (REPOSITORY / "docs/breaking-changes.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| (`.*?) \|.*\| (\w+) \| (\w+) \|$", page)
    listed = {x: (a, b) for names, a, b in rows for x in re.findall(r"`(.*?)`", names)}
    assert listed == RULES


# Verifies: SW-REQ-862
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("deprecated: true, x-sunset: 2031-06-01", "deprecated: true, x-sunset: 2031-05-31", "promise-weakened:u"),
        ("deprecated: true, x-sunset: 2031-06-01", "deprecated: true, x-sunset: '2031-07-01T00:00:00Z'", "annotation-changed:c"),
        ("deprecated: true, x-sunset: 2031-06-01", "deprecated: true, x-sunset: soon", "promise-weakened:u"),
        ("deprecated: true, x-sunset: 2031-06-01", "deprecated: true", "promise-weakened:u"),
        ("deprecated: true, x-sunset: 2031-06-01", "deprecated: false", "annotation-changed:c annotation-changed:c"),
        ("deprecated: true", "deprecated: true, x-sunset: 2031-06-01", "annotation-changed:c"),
        ("deprecated: false", "x-stability-level: beta", "promise-weakened:u"),
        ("x-stability-level: beta", "x-stability-level: alpha", "promise-weakened:u"),
        ("x-stability-level: alpha", "x-stability-level: stable", "annotation-changed:c"),
    ],
)  # fmt: skip
def test_an_earlier_sunset_or_a_lower_stability_takes_a_promise_back(old, new, expected):
    for holder in (
        openapi,
        lambda x: openapi(f"parameters: [{{in: query, name: a, {x}}}]"),
        lambda x: response(f"{{properties: {{a: {{type: string, {x}}}}}}}"),
    ):
        assert verdicts(holder(old), holder(new)) == expected


def test_a_removal_after_its_sunset_still_breaks_whoever_calls():
    old = openapi("deprecated: true, x-sunset: 2001-01-01, x-stability-level: alpha")
    assert verdicts(old, old.replace("/a:", "/b:")) == "operation-removed:b"


def test_a_position_with_no_schema_has_that_of_the_other_items():
    plain = "{type: array, items: {type: string}}"
    led = "{type: array, items: {type: string}, prefixItems: [{type: %s}]}"
    for side in request, response:
        assert verdicts(side(led % "integer"), side(plain)) == "type-changed:b"
        assert verdicts(side(plain), side(led % "integer")) == "type-changed:b"
        assert verdicts(side(plain), side(led % "string")) == ""


@pytest.mark.parametrize(
    ("media", "text", "expected"),
    [
        ("application/xml", "{type: string}", ["type-widened:c", "type-narrowed:b", "type-widened:b", "type-narrowed:c"]),
        ("application/xml", "{type: string, maxLength: 9}", ["type-changed:b"] * 4),
        ("application/hal+json", "{type: string}", ["type-changed:b"] * 4),
        ("'*/*'", "{type: string}", ["type-changed:b"] * 4),
    ],
)  # fmt: skip
def test_free_text_holds_any_document_but_one_in_json(media, text, expected):
    found = []
    for side in request, response:
        schemas = ("{type: object, properties: {a: {}}}", text)
        old, new = (side(x).replace("application/json", media) for x in schemas)
        found += verdicts(old, new), verdicts(new, old)
    assert found == expected


@pytest.mark.parametrize(
    ("old", "new", "in_request", "in_response"),
    [
        ("dog: Dog", "hound: Dog", "discriminator-changed:b", "discriminator-changed:b"),
        ("dog: Dog", "dog: Dog, hound: Dog", "values-added:c", "values-added:b"),
        ("dog: Dog, hound: Dog", "dog: Dog", "values-removed:b", "values-removed:c"),
    ],
)
def test_the_values_of_a_discriminator(old, new, in_request, in_response):
    more = f"components: {{schemas: {{Cat: {CAT}, Dog: {DOG}}}}}"
    pets = "{oneOf: [$ref: '#/components/schemas/Cat', $ref: '#/components/schemas/Dog'], discriminator: {propertyName: kind, mapping: {%s}}}"
    for side, expected in (request, in_request), (response, in_response):
        assert verdicts(side(pets % old, more), side(pets % new, more)) == expected
    implied = response(pets % "", more)
    assert verdicts(implied, implied.replace("Dog", "Hound")) == "subtype-renamed:u"


def test_values_that_fitted_two_alternatives_lose_nothing_by_a_third():
    old, new = (f"{{oneOf: [{{type: number}}, {{type: integer}}{x}]}}" for x in ("", ", {type: integer, format: int64}, {type: integer}"))  # fmt: skip
    assert "overlap" not in verdicts(request(old), request(new))
    alone = old.replace("number", "string"), new.replace("number", "string")
    assert "alternatives-overlap:u" in verdicts(*map(request, alone))


@pytest.mark.parametrize(
    ("old", "new", "in_request"),
    [
        ("{anyOf: [{type: integer}, {type: number}]}", "{oneOf: [{type: integer}, {type: number}]}", "alternatives-overlap:u"),
        (f"{{anyOf: [{CAT}, {DOG}]}}", f"{{oneOf: [{CAT}, {DOG}]}}", ""),
        ("{type: string, enum: [a, bc]}", "{type: string, maxLength: 2}", "values-added:c"),
        ("{type: string, enum: [a, bc]}", "{type: string, enum: [a, bc], minLength: 2}", "constraint-tightened:b"),
        ("{type: integer, enum: [1, 5]}", "{type: integer, enum: [1, 5], minimum: 0, maximum: 5}", ""),
        ("{type: integer, enum: [1, 5]}", "{type: integer, enum: [1, 5], exclusiveMaximum: 5}", "constraint-tightened:b"),
    ],
)  # fmt: skip
def test_a_new_limit_counts_if_an_old_value_misses_it(old, new, in_request):
    assert verdicts(request(old), request(new)) == in_request


def test_path_parameters_may_be_renamed_but_not_swapped():
    old, swapped, renamed = (
        openapi("").replace("/a:", f"/a/{{{x}}}/{{{y}}}:") for x, y in ("xy", "yx", "zx")
    )
    assert verdicts(old, swapped) == "encoding-changed:b encoding-changed:b"
    assert verdicts(old, renamed) == ""
