import pytest

from proofaudit.readers.yaml.values import load_yaml


def proposed(tree, files, *options):
    (tree.root / "proof.yaml").unlink()
    for path, text in files.items():
        tree.write(path, text)
    outcome = tree.proof("init", *options)
    assert outcome.code == 0, outcome.err
    return load_yaml(tree.read("proof.yaml"), "proof.yaml")["project"].get("components"), outcome


SHOP = {
    "compose.yaml": """\
        services:
          web: {build: storefront, container_name: shop-web}
          cart: {build: {context: ., dockerfile: docker/cart.Dockerfile}}
          db: {build: db}
          redis: {image: redis}
        """,
    "compose.load.yaml": "services: {load: {build: load}}",
    "docker/cart.Dockerfile": "FROM python\nCOPY services/cart .\n",
    "db/Dockerfile": "FROM mongo:5\n",
    "db/seed.js": "",
    "load/Dockerfile": "FROM python\n",
    "load/run.py": "",
    "protos/shop.proto": "service Cart { rpc Get(A) returns (B); }\nservice Idle {}\n",
    "services/cart/main.py": "pb.add_CartServicer_to_server(Cart(), server)\n",
    "services/cart/openapi.yaml": "openapi: 3.0.0\npaths: {/items: {get: {}}}\n",
    "storefront/views.py": "stub = pb.CartStub(channel)\nstub.Get(request)\n",
    "storefront/redis/pool.py": "",
    "storefront/apis/cart.yaml": "openapi: 3.0.0\npaths: {}\n",
}


# Verifies: SW-REQ-661
def test_from_a_bare_repository_to_contracts(tree):
    components, _ = proposed(tree, SHOP)
    assert components == {
        "cart": {
            "paths": ["services/cart"],
            "provides": ["services/cart/openapi.yaml", "protos/shop.proto#Cart"],
        },
        "web": {"paths": ["storefront"], "aliases": ["shop-web"]},
    }
    assert tree.proof("interface", "discover", "--write").code == 0
    assert "Cart/Get" in tree.read(tree.path_of("INT-REQ-001"))
    assert tree.messages("interface_coverage") == []


def test_it_can_be_declined(tree):
    assert proposed(tree, SHOP, "--no-components")[0] is None


@pytest.mark.parametrize(
    ("build", "text", "source"),
    [
        ("go.mod", "module x", "a.go"),
        ("package.json", '{"name": "x"}', "src/a.ts"),
        ("pom.xml", "<project/>", "src/main/java/com/example/A.java"),
        ("build.gradle.kts", "", "src/main/kotlin/A.kt"),
        ("X.csproj", "<Project/>", "A.cs"),
        ("pyproject.toml", "[project]\nname = 'x'", "x/a.py"),
        ("Cargo.toml", "[package]\nname = 'x'", "src/lib.rs"),
    ],
)
def test_packages_count_where_there_are_several(make_tree, build, text, source):
    def packages(*folders):
        return {x + name: body for x in folders for name, body in ((build, text), (source, ""))}

    single = packages("", "examples/a/", "docs/", "tests/fixture/")
    components, outcome = proposed(make_tree("single"), single)
    assert (components, outcome.err, len(outcome.out.splitlines())) == (None, "", 2)
    components, _ = proposed(make_tree("several"), packages("a/core/", "b/core/", "PayAPI/"))
    assert {name: x["paths"] for name, x in components.items()} == {
        "a-core": ["a/core"],
        "b-core": ["b/core"],
        "pay-api": ["PayAPI"],
    }


@pytest.mark.parametrize("build", [".", "{context: ., dockerfile: docker/Dockerfile}"])
def test_one_package_that_runs_as_several_services_is_one_part(tree, build):
    files = dict.fromkeys(["manage.py", "app/a.py", "app/worker/b.py", "docker/start.py"], "")
    files |= dict.fromkeys(["Dockerfile", "docker/Dockerfile"], "FROM python\nCOPY app app\n")
    files["pyproject.toml"] = "[project]\nname = 'x'"
    files["compose.yaml"] = f"services: {{app: {{build: {build}}}, worker: {{build: {build}}}}}"
    assert proposed(tree, files)[0] is None


def test_a_library_of_one_service_is_part_of_it(tree):
    files = {"compose.yaml": "services: {orders: {build: O}, pay: {build: P}}"}
    for name, needs in {"O": "IS", "P": "S", "I": "D", "D": "", "S": ""}.items():
        references = "".join(f'<ProjectReference Include="..\\{x}\\{x}.csproj"/>' for x in needs)
        files |= {f"{name}/{name}.csproj": f"<Project>{references}</Project>", f"{name}/A.cs": ""}
    paths = {name: x["paths"] for name, x in proposed(tree, files)[0].items()}
    assert paths == {"orders": ["O", "I", "D"], "pay": ["P"], "s": ["S"]}


def test_a_broken_file_is_named_and_the_rest_are_read(tree):
    files = {"a/package.json": "{\n]", "a/a.js": "", "b/go.mod": "module b", "b/b.go": ""}
    components, outcome = proposed(tree, files)
    assert list(components) == ["a", "b"]
    assert "a/package.json:2: is not valid JSON" in outcome.err


def test_a_go_program_gets_the_packages_of_its_name(tree):
    files = {
        "compose.yaml": "services: {cart: {build: .}, till: {build: .}}",
        "Dockerfile": "FROM golang\nCOPY . .\nRUN go build ./...\n",
        "go.mod": "module shop\n",
        "cmd/cart/main.go": "package main\n",
        "cmd/till/main.go": "package main\n",
        "internal/cart/items.go": "package cart\n",
        "internal/money/sum.go": "package money\n",
    }
    paths = sorted(x["paths"] for x in proposed(tree, files)[0].values())
    assert paths == [["."], ["cmd/cart", "internal/cart"], ["cmd/till"]]
