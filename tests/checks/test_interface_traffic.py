"""HTTP calls and events between components, through the real command."""

import pytest

STOCK = """\
    app = Flask(__name__)
    @app.get("/parts/<sku>")
    def part(sku): ...
    @app.get("/parts/search")
    def search(): ...
    @app.route("/holds", methods=["POST", "DELETE"])
    def hold(): ...
    @app.get("/api/v1/stock/bins")
    def bins(): ...
    @app.get("/health")
    def health(): ...
"""
COMPONENTS = """
components:
  web: {paths: [web]}
  stock: {paths: [stock]}
  depot: {paths: [depot]}
  pay: {external: true, aliases: [api.pay.example]}
"""


@pytest.fixture
def shop(tree):
    tree.configure(COMPONENTS)
    tree.write("stock/app.py", STOCK)
    tree.write("depot/app.js", "const app = express();\napp.post('/holds', hold);\n")
    tree.write("web/app.py", "")
    tree.req("SYS-REQ-001")
    return tree


def discovered(tree):
    """The calls, and the places that were not followed."""
    found = tree.proof("interface", "discover", "--format", "json").json("interface-discover")
    calls = {
        f"{boundary['caller']} {boundary['callee']} {site['operation']}"
        for boundary in found["boundaries"]
        for site in boundary["sites"]
    }
    return sorted(calls), [f"{x['path']}:{x['line']} {x['cause']}" for x in found["unfollowed"]]


# Verifies: SW-REQ-641
@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ('get(f"http://stock:8080/parts/{x}?full=1")', "stock GET /parts/{sku}"),
        ('get("http://stock.shop.svc.cluster.local/parts/search")', "stock GET /parts/search"),
        ('get(base + "/parts/7")', "stock GET /parts/{sku}"),
        ('post("http://depot/holds")', "depot POST /holds"),
        ('post(os.environ["DEPOT_URL"] + "/holds")', "depot POST /holds"),
        ('delete(base + "/holds")', "stock DELETE /holds"),
        ('post("http://gateway/api/stock/holds")', "stock POST /holds"),
        ('post(f"https://api.pay.example/charges/{id}")', "pay POST /charges/{id}"),
        ('get("http://gateway/s/api/v1/stock/bins")', "stock GET /api/v1/stock/bins"),
        ('delete(os.environ["HOLDS_URL"] + "/holds")', "stock DELETE /holds"),
        ('get("https://elsewhere.example/parts/search")', None),
        ('get("http://stock/health")', None),
    ],
)
def test_a_request_gets_the_route_that_answers_it(shop, call, expected):
    shop.write("web/app.py", f"import requests\nrequests.{call}\n")
    assert discovered(shop) == ([f"web {expected}"] if expected else [], [])


# Verifies: SW-REQ-643
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ('requests.post(base + "/holds")', "fits routes of depot, stock alike"),
        ('requests.put("http://stock/holds")', "matches no route of stock"),
        ("requests.get(order.callback)", "URL of an HTTP request cannot be worked out"),
        ('requests.get(f"http://stock/parts/{path}")', "matches no route of stock"),
        ('requests.get(GITHUB_URL + "/parts/7")', "matches no route of any component"),
        ('requests.request(verb, "http://stock/holds")', "method of an HTTP request cannot"),
        ('mesh.Link("http://stock:8080")', "used in a way that no pattern describes"),
        ("kafka_producer.send(order.kind)", "name of a published event cannot"),
    ],
)
def test_what_is_not_sure_is_named_and_no_call(shop, call, cause):
    shop.write("web/app.py", f"import requests\n{call}\n")
    calls, (lost,) = discovered(shop)
    assert calls == []
    assert lost.startswith("web/app.py:2 ") and cause in lost
    result = shop.check("interface_coverage")
    assert (result["status"], "1 place not followed" in result["summary"]) == ("failed", True)


def test_the_deployed_environment_goes_before_the_default(shop):
    shop.write("compose.yaml", "services: {web: {build: web, environment: [TO=depot]}}")
    shop.write(
        "web/app.py", 'import requests\nrequests.post(f\'http://{getenv("TO", "stock")}/holds\')'
    )
    assert discovered(shop) == (["web depot POST /holds"], [])


def test_a_page_calls_its_own_server_first(shop):
    shop.write("depot/page.js", "fetch('/holds', {method: 'POST'}); fetch('/parts/search');")
    assert discovered(shop) == (["depot stock GET /parts/search"], [])


# Verifies: SW-REQ-642
def test_an_event_reaches_each_consumer_whose_binding_fits(shop):
    publish = 'import pika\nchannel.basic_publish(exchange="shop", routing_key="order.placed")\n'
    shop.write("web/app.py", publish)
    for name, exchange in (("stock", "shop"), ("depot", "other")):
        bind = f'channel.queue_bind("{name}", "{exchange}", "order.*")'
        shop.write(f"{name}/events.py", f'import pika\n{bind}\nchannel.basic_consume("{name}")\n')
    assert discovered(shop) == (["web stock event order.placed"], [])


def test_an_asyncapi_file_names_a_consumer(shop):
    shop.configure(COMPONENTS + "  mail: {provides: [mail.yaml]}")
    shop.write("mail.yaml", "asyncapi: 2.6.0\nchannels: {orders: {publish: {}}}\n")
    shop.write("web/app.py", 'KafkaProducer().send("orders")\n')
    assert discovered(shop) == (["web mail event orders"], [])


def test_drafts_cover_their_calls_and_resolve(shop):
    shop.write("depot/main.go", 'package main\nfunc main() { http.HandleFunc("/any", h) }')
    shop.write("depot/events.py", 'KafkaConsumer("orders")')
    calls = (
        'get("http://stock/parts/1")',
        'put("http://depot/any")',
        'get("https://api.pay.example/a")',
    )
    lines = ["import requests", *(f"requests.{x}" for x in calls), 'KafkaProducer().send("orders")']
    shop.write("web/app.py", "\n".join(lines))
    assert "Drafted 4 contracts" in shop.proof("interface", "discover", "--write").out
    assert shop.messages("interface_coverage") == []
    assert shop.messages("interface_contract_used") == []
    result = shop.check("interface_signature_resolves")
    assert (result["findings"], result["examined"]) == ([], 3)


def test_a_signature_is_held_against_routes_in_code(shop):
    shop.contract("INT-REQ-001", "web", "stock", "GET /parts/:id")
    shop.contract("INT-REQ-002", "web", "stock", "GET /part/{id}")
    assert shop.messages("interface_signature_resolves") == [
        "INT-REQ-002: stock does not provide GET /part/{id}; "
        "the nearest is GET /parts/{sku} (stock/app.py:2)"
    ]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("stock/more.py", "app.add_url_rule(rule_of(x), view_func=f)"),
        ("stock/more.py", "@app.route('/a'\ndef ("),
        ("stock/router.ex", ""),
    ],
)
def test_routes_that_were_not_all_seen_make_no_signature_wrong(shop, path, text):
    shop.write(path, text)
    shop.contract("INT-REQ-001", "web", "stock", "GET /other")
    (finding,) = shop.check("interface_signature_resolves")["findings"]
    assert (finding["severity"], path in finding["message"]) == ("info", True)


def test_broken_files_are_named_and_the_rest_is_read(shop):
    shop.configure(COMPONENTS + "  mail: {provides: [mail.yaml]}")
    shop.write("mail.yaml", "openapi: [")
    shop.write("web/appsettings.json", "{")
    shop.write("web/deep.js", "fetch(" + "f(\n" * 3000 + ")" * 3001)
    shop.write(
        "web/app.py", 'import requests\nrequests.get("http://stock/parts/1")'.encode("utf-16")
    )
    outcome = shop.proof("interface", "discover")
    assert outcome.code == 3
    assert "GET /parts/{sku}" in outcome.out and "web/appsettings.json" in outcome.out
    assert "mail.yaml" in outcome.err and "web/deep.js:1: code nests too deeply" in outcome.out


def test_code_that_leads_in_circles_ends(shop):
    shop.write(
        "web/a.js",
        "const a = {...b}, b = {...a};\nconst f = (u) => f(u + g(u));\nfetch(a.url + f(1));",
    )
    assert discovered(shop)[1] == ["web/a.js:3 the URL of an HTTP request cannot be worked out"]


# Verifies: SW-REQ-644
def test_a_teams_pattern_speaks_for_the_code_of_its_wrapper(shop):
    shop.write(
        "web/app.py",
        'import requests\ndef ask(n, p): requests.get(find(n)[p])\nask("stock", "parts/1")',
    )
    assert len(discovered(shop)[1]) == 1
    shop.configure(COMPONENTS + "patterns: [{call: ask, requests: 'http://$0/$1', method: GET}]")
    assert discovered(shop) == (["web stock GET /parts/{sku}"], [])


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("{call: ask}", "needs one of `serves`"),
        ("{call: 'ask(', requests: $0}", "faulty regular expression"),
        ("{call: ask, request: $0}", "unknown field `request`"),
        ("{call: ask, requests: $URL}", "has `$URL`"),
        ("{file: a, requests: $0}", "`file` needs `serves`"),
        ("{file: a, serves: $3}", "has no group 3"),
        ("{call: a, serves: $0, actions: {x: y}}", "a method and a path"),
    ],
)
def test_a_faulty_pattern_is_refused_with_its_line(shop, pattern, cause):
    shop.configure(f"{COMPONENTS}patterns:\n  - {pattern}")
    outcome = shop.proof("interface", "discover")
    assert outcome.code == 3
    assert "proof.yaml:15" in outcome.err and cause in outcome.err


def test_http_in_c_is_named_as_not_examined(shop):
    shop.write("web/main.c", "#include <stdio.h>\n#include <curl/curl.h>\n")
    assert discovered(shop) == ([], ["web/main.c:2 HTTP and events in C and C++ are not examined"])


# Verifies: SW-REQ-655
def test_a_brokers_client_with_no_known_use_is_named(shop):
    shop.write("web/app.py", "from confluent_kafka import Producer\nrelay(Producer, job)\n")
    cause = "a client of a message broker is used in a way that no pattern describes"
    assert discovered(shop) == ([], [f"web/app.py:1 {cause}"])
    shop.write("web/send.py", "import kafka\nproducer.send('jobs', job)\n")
    assert discovered(shop) == ([], [])


# Verifies: SW-REQ-655
def test_a_client_of_another_protocol_is_named_until_a_pattern_describes_it(shop):
    shop.write("web/app.py", "import xmlrpc.client\nask('http://stock/parts/search')\n")
    cause = "a client of a service is used in a way that no pattern describes"
    assert f"web/app.py:1 {cause}" in discovered(shop)[1]
    shop.configure(f"{COMPONENTS}patterns: [{{call: ask, requests: $0, method: GET}}]")
    assert discovered(shop) == (["web stock GET /parts/search"], [])


# Verifies: SW-REQ-869
def test_the_scripts_of_a_page_call_and_its_links_do_not(shop):
    page = '<a href="http://depot/holds">a</a>\n<script>\nfetch("/parts/{{ sku }}")\n</script>'
    shop.write("web/templates/part.html", page)
    assert discovered(shop) == (["web stock GET /parts/{sku}"], [])


def test_flows_types_are_no_syntax_error(shop):
    code = "// @flow\nimport type { A } from './a';\nconst f = (x: A): A => fetch('/parts/search');"
    shop.write("web/b.js", code)
    assert discovered(shop) == (["web stock GET /parts/search"], [])


def test_a_url_that_is_joined_from_its_scheme_has_a_host(shop):
    shop.write("web/a.js", "fetch(path.join('http://', 'depot', '/holds'), {method: 'POST'})\n")
    assert discovered(shop) == (["web depot POST /holds"], [])


def test_a_load_tests_host_may_hold_the_start_of_the_path(shop):
    shop.write("stock/more.py", "app = Flask('a')\n@app.get('/ui/api/shelf')\ndef shelf(): ...\n")
    user = "class Buyer(HttpUser):\n    def look(self):\n        self.client.get('/api/shelf')\n"
    shop.write("web/locustfile.py", f"from locust import HttpUser\n{user}")
    assert discovered(shop) == (["web stock GET /ui/api/shelf"], [])


def test_a_setting_with_the_address_of_a_component_that_no_call_reaches_is_named(shop):
    shop.write("web/.env", "STOCK_URL=http://stock:8080\nDEPOT_URL=http://depot\n")
    shop.write("web/app.py", "import mesh\nmesh.relay(os.environ['STOCK_URL'])\n")
    cause = "the address of stock is used in a way that no pattern describes"
    assert discovered(shop) == ([], [f"web/app.py:2 {cause}"])


def test_a_script_whose_lines_end_in_cr_is_no_bundle(shop):
    (shop.root / "web/page.js").write_bytes(b"let n = 1;\r" * 400 + b"fetch('/parts/search');\r")
    assert discovered(shop) == (["web stock GET /parts/search"], [])


BUS = """\
    import pika, requests
    JOBS = "jobs"
    def send(queue):
        channel.basic_publish(exchange="", routing_key=queue)
    class Worker:
        def run(self):
            channel.basic_consume(queue=self.queue)
    def ask(host, path):
        return requests.get(f"http://{host}{path}")
    def read_part(sku):
        return requests.get(f"http://stock/parts/{sku}")
"""


# Verifies: SW-REQ-656
@pytest.mark.parametrize(
    ("code", "call", "unfollowed"),
    [
        ("bus.send(bus.JOBS); bus.ask('stock', '/parts/search')", "web stock event jobs", 0),
        ("bus.send(job.queue); bus.ask('stock', '/parts/search')", None, 1),
        ("bus.send('other'); bus.ask('stock', '/parts/search'); bus.ask(a, b)", None, 1),
    ],
)
def test_a_shared_librarys_wrappers_and_constants_are_followed(shop, code, call, unfollowed):
    shop.configure(COMPONENTS + "  common: {paths: [common]}\n")
    shop.write("common/bus.py", BUS)
    shop.write("web/app.py", f"from common import bus\nbus.read_part(sku); {code}\n")
    shop.write("stock/jobs.py", "from common.bus import *\nclass Jobs(Worker):\n    queue = JOBS\n")
    calls, lost = discovered(shop)
    assert {x for x in calls if not x.endswith("None")} == {
        "common stock GET /parts/{sku}",
        "web stock GET /parts/search",
        *filter(None, [call]),
    }
    assert [x.partition(" ")[0] for x in lost] == ["web/app.py:2"] * unfollowed


def test_a_controller_serves_the_routes_and_settings_that_are_kept_elsewhere(shop):
    shop.configure(COMPONENTS + "  api: {paths: [api]}\n")
    shop.write(
        "api/Bins.java", 'package s.api;\ninterface Bins { @GetMapping("/bins") void all(); }'
    )
    head = "package s.%s;\nimport s.api.Bins;\n"
    shop.write("depot/A.java", head % "a" + "@RestController class A implements Bins {}")
    shop.write("stock/B.java", head % "b" + "@Component class B implements Bins {}")
    shop.write("config-repo/depot.yml", "server.servlet.context-path: /v2\n")
    served = shop.proof("interface", "discover", "--served").out.splitlines()
    assert [x.split()[:3] for x in served if "Bins" in x] == [["depot", "GET", "/v2/bins"]]
