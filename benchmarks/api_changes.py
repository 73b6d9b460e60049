"""Times the comparison of two versions of a large OpenAPI file against loading them.

python benchmarks/api_changes.py [--megabytes 5] [--format yaml|json]
"""

import argparse
import copy
import json
import random
import time

from proofaudit.edits.yaml.text import dump
from proofaudit.project.compatibility.offers import Offer
from proofaudit.project.compatibility.operations import OfferComparer
from proofaudit.readers.apis.api_format import read_api
from proofaudit.readers.apis.files import ApiFiles
from proofaudit.readers.io.cache import Cache

CHANGES = 20


def document(count):
    """Each schema refers to two others at random, so most operations reach most schemas."""
    pick = random.Random(1).randrange

    def reference():
        return {"$ref": f"#/components/schemas/S{pick(count)}"}

    def content():
        return {"content": {"application/json": {"schema": reference()}}}

    def schema():
        text = {"type": "string", "maxLength": "80", "description": "What the field holds. " * 3}
        fields = {f"field{n}": dict(text) for n in range(8)}
        fields |= {"owner": reference(), "parts": {"type": "array", "items": reference()}}
        return {"type": "object", "required": ["field0"], "properties": fields}

    def operation():
        limit = {"in": "query", "name": "limit", "schema": {"type": "integer"}}
        return {"parameters": [limit], "requestBody": content(), "responses": {"200": content()}}

    return {
        "openapi": "3.0.3",
        "paths": {f"/things{n}": {"post": operation()} for n in range(count // 3)},
        "components": {"schemas": {f"S{n}": schema() for n in range(count)}},
    }


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def main(megabytes, ending):
    write = dump if ending == "yaml" else lambda value: json.dumps(value, indent=2).encode()
    old = document(round(300 * megabytes * 1e6 / len(write(document(300)))))
    new = copy.deepcopy(old)
    for schema in list(new["components"]["schemas"].values())[:CHANGES]:
        schema["properties"]["field1"]["type"] = "integer"
    name, contents = f"api.{ending}", [write(version) for version in (old, new)]

    def files():
        return [ApiFiles({name: content}.__getitem__) for content in contents]

    def compare():
        comparer = OfferComparer(now)
        return sum(len(comparer.changes(offered)) for offered in then.offered.values())

    _, parsing = timed(lambda: [x.document(name) for x in files()])
    (then, now), loading = timed(lambda: [Offer.of(read_api(x, name, Cache())) for x in files()])
    changes, comparing = timed(compare)
    print(f"{len(contents[0]) / 1e6:.1f} MB, {len(then.offered)} operations, {changes} changes")
    print(
        f"CPU: loading both {loading:.1f} s (parsing {parsing:.1f} s), comparing {comparing:.1f} s"
    )
    print(f"loading and comparing take {(loading + comparing) / loading:.2f} times loading")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=5)
    parser.add_argument("--format", choices=("yaml", "json"), default="yaml")
    options = parser.parse_args()
    main(options.megabytes, options.format)
