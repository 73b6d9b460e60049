"""A producer, `billing`, and two consumers, `web` and `mobile`, each in a repository of its own."""

from types import SimpleNamespace

import pytest

API = """\
openapi: 3.0.3
info: {title: Billing, version: "1"}
paths:
  /invoices/{id}:
    get:
      responses:
        "200":
          description: ok
          content:
            application/json:
              schema: {$ref: "schemas/invoice.yaml"}
  /rates:
    get:
      responses: {"200": {description: ok}}
"""
INVOICE = """\
type: object
required: [id, total]
properties:
  id: {type: string}
  total: {type: integer}
"""


@pytest.fixture
def named_tree(make_tree):
    """A project whose name is its folder's, with these lines under `project:`."""

    def make(name, settings=""):
        tree = make_tree(name)
        plain = tree.configure

        def configure(more):
            plain(more)
            lines = tree.read("proof.yaml").split("\n")
            own = [f"  name: {tree.root.name}" if x.startswith("  name:") else x for x in lines]
            tree.write("proof.yaml", "\n".join(own))

        tree.configure = configure
        configure(settings)
        return tree

    return make


@pytest.fixture
def shop(named_tree):
    billing = named_tree(
        "billing",
        """
        components: {billing: {paths: [src], provides: [openapi.yaml]}}
        repositories: {web: {path: ../web}, mobile: {path: ../mobile}}
        """,
    )
    billing.write("openapi.yaml", API)
    billing.write("schemas/invoice.yaml", INVOICE)
    billing.write("src/invoices.py", "def total(): ...\n")
    billing.req("SYS-REQ-001")
    consumer = """
        components: {NAME: {paths: [src]}, billing: {external: true}}
        repositories: {billing: {path: ../billing}}
    """
    web, mobile = (named_tree(x, consumer.replace("NAME", x)) for x in ("web", "mobile"))
    web.write(
        "src/page.py",
        """\
        import requests

        def show(number):
            return requests.get(f"http://billing/invoices/{number}").json()["total"]
        """,
    )
    mobile.write(
        "src/app.js", "export const load = (id) => fetch(`http://billing/invoices/${id}`);\n"
    )
    for tree in web, mobile:
        tree.contract("INT-REQ-001", tree.root.name, "billing", "GET /invoices/{id}")
    web.contract("INT-REQ-002", "web", "billing", "GET /rates")
    for tree in billing, web, mobile:
        tree.commit()

    def drop_total(tree=billing):
        without = INVOICE.replace("  total: {type: integer}\n", "").replace(", total", "")
        tree.write("schemas/invoice.yaml", without)

    return SimpleNamespace(billing=billing, web=web, mobile=mobile, drop_total=drop_total)
