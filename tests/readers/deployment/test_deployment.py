import pytest

from proofaudit.project.contracts.deployed import deployed
from proofaudit.project.load import load
from proofaudit.readers.deployment.read import read_deployment
from proofaudit.readers.deployment.variables import interpolate, values_of

COMPOSE = """\
x-common: &common
  env_file: [common.env]
services:
  shop:
    <<: *common
    extends: {file: base/compose.yml, service: base}
    image: example/shop-image:${TAG:-1}
    container_name: shop-1
    networks: {back: {aliases: [store]}}
    ports: ["127.0.0.1:8081:80/tcp", {target: 90, published: 91}, 70]
    environment:
      - CART_URL=http://${CART_HOST}:${CART_PORT:-80}
      - CART_HOST
      - UNSET
  redis: {image: redis}
"""
KUBERNETES = """\
kind: ConfigMap
metadata: {name: settings}
data: {HOST: cart, MODE: fast}
---
kind: CronJob
metadata: {name: nightly}
spec:
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: a, tier: b}}
        spec:
          containers:
            - image: registry.example/shop-image@sha256:00
              envFrom: [{prefix: X_, configMapRef: {name: settings}}]
              env:
                - {name: H, valueFrom: {configMapKeyRef: {name: settings, key: HOST}}}
                - {name: URL, value: "http://$(H)/$x"}
---
kind: Service
metadata: {name: front}
spec: {selector: {app: a}, ports: [{port: 80}]}
---
kind: Service
metadata: {name: other}
spec: {selector: {app: a, tier: c}}
"""
FILES = {
    "compose.yaml": COMPOSE,
    ".env": "# hosts\nNAME=cart\nexport CART_HOST=${NAME}-v2 # the new one\n",
    "common.env": "CART_URL=overridden\r\nLITERAL='$NAME'\r\n",
    "base/compose.yml": "services:\n  base: {build: ../src/shop, environment: {LEVEL: 1}}\n",
    "src/shop/Dockerfile": 'FROM x\nENV LEVEL=0 \\\n  PAY="http://pay"\nENV OLD a b\n',
    "k8s/all.yaml": KUBERNETES,
}


def services(files):
    return {x.name: x for x in read_deployment(files, files.__getitem__).services}


# Verifies: SW-REQ-660
def test_compose():
    shop = services(FILES)["shop"]
    assert (shop.hosts, shop.folder) == (("shop", "shop-1", "store"), "src/shop")
    assert (shop.image, str(shop.location)) == ("example/shop-image:1", "compose.yaml:4")
    assert [(x.number, x.published) for x in shop.ports] == [(80, 8081), (90, 91), (70, None)]
    assert {x.name: (x.value, str(x.location)) for x in shop.environment} == {
        "CART_URL": ("http://cart-v2:80", "compose.yaml:12"),
        "CART_HOST": ("cart-v2", ".env:3"),
        "LITERAL": ("$NAME", "common.env:2"),
        "LEVEL": ("1", "base/compose.yml:2"),
        "PAY": ("http://pay", "src/shop/Dockerfile:3"),
        "OLD": ("a b", "src/shop/Dockerfile:4"),
    }


def test_kubernetes():
    job = services({"k8s/all.yaml": KUBERNETES})["nightly"]
    assert (job.hosts, str(job.location), job.folder) == (("front",), "k8s/all.yaml:6", None)
    wanted = {"X_HOST": "cart", "X_MODE": "fast", "H": "cart", "URL": "http://cart/$x"}
    assert values_of(job.environment) == wanted
    assert services(FILES)["nightly"].folder == "src/shop"


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("${A}$A$$A", "aa$A"),
        ("${EMPTY:-d}|${EMPTY-d}|${NONE-d}", "d||d"),
        ("${NONE:-${ALSO:-${A}}}", "a"),
        ("${A:+x}${NONE:+x}${A:?needed}", "xa"),
        ("http://$NONE/${A:-${NONE}}", "http://${NONE}/a"),
    ],
)
def test_interpolation(text, filled):
    assert interpolate(text, {"A": "a", "EMPTY": ""}) == filled


def test_catalogs_and_app_hosts():
    found = services(
        {
            "a/catalog-info.yaml": "apiVersion: backstage.io/v1alpha1\nkind: Component\n"
            "metadata: {name: orders}\nspec: {providesApis: [api:default/o]}\n---\n"
            "apiVersion: backstage.io/v1alpha1\nkind: API\nmetadata: {name: o}\n"
            "spec: {definition: {$text: ../apis/o.yaml}}\n",
            "apis/o.yaml": "",
            "b/Pay.API.csproj": "",
            "host/Host.csproj": '<Sdk Name="Aspire.AppHost.Sdk"/>',
            "host/Program.cs": 'b.AddProject<Projects.Pay_API>("pay");\n// b.AddProject<X>("x");',
            "c/src/main/resources/application.yml": "spring: {application: {name: vets}}",
            "s.yaml": "apiVersion: skaffold/v3\nbuild: {artifacts: [{image: i, context: d}]}",
        }
    )
    folders = {name: service.folder for name, service in found.items()}
    assert folders == {"orders": "a", "pay": "b", "vets": "c", "i": "d"}
    assert found["orders"].provides == ("apis/o.yaml",)


def test_what_is_not_read_is_named_and_the_rest_is_read():
    files = {
        "chart/Chart.yaml": "",
        "chart/templates/a.yaml": 'kind: Deployment\nmetadata:\n  name: "{{ .Values.name }}"\n',
        "broken.yaml": "a: 1\n---\nkind: Service\nspec: [\n",
        "compose.yml": "services:\n  a: {extends: b}\n  b: {extends: a}\n  c: [odd]\n",
    }
    found = read_deployment(files, files.__getitem__)
    assert [x.name for x in found.services] == ["a", "b", "c"]
    assert [(x.path, x.line) for x in found.unread] == [("chart/templates/a.yaml", 3)]
    assert [(x.path, x.line) for x in found.faults] == [("compose.yml", 2), ("broken.yaml", 4)]


def test_components_get_their_hosts_and_environment(tree):
    for path, text in FILES.items():
        tree.write(path, text)
    tree.configure("components: {storefront: {paths: [src/shop]}}")
    found = deployed(load(tree.root))
    assert {"storefront", "shop", "store", "front"} <= set(found.hosts("storefront"))
    assert [x.value for x in found.environment("storefront")["CART_URL"]] == ["http://cart-v2:80"]
    assert (
        found.at("front.default.svc.cluster.local") == found.at("localhost", 8081) == "storefront"
    )
    assert (found.at("redis"), found.at("localhost", 1)) == (None, None)
    assert found.is_foreign("redis")
    assert not found.is_foreign("unheard-of")
