import pytest

NEAR = "interface_contract_near_duplicates"
OPENAPI = """\
    openapi: 3.0.0
    servers: [{url: "https://user.example/v1"}]
    paths:
      /users/{userId}: {get: {operationId: getUser}, delete: {operationId: dropUser}}
      /users/me: {get: {}}
    """
PROTO = """\
    syntax = "proto3";
    package shop;
    message A {}
    service CartService {
      rpc GetCart(A) returns (A) { option (google.api.http) = {get: "/carts/{id}"}; }
      rpc AddItem(A) returns (A);
    }
    """
HTTP = """\
GET /users/:id/ ¦ GET /users/<int:id> ¦ GET /users/${id} ¦ GET /users/$id ¦ GET /users/%s
GET /users/* ¦ GET /users/USER_ID ¦ GET /users/42 ¦ GET /users/(?P<id>\\d+) ¦ GET /users/#{id}
GET /users/{id:[0-9]+} ¦ GET //users/{id} ¦ GET users/{id} ¦ GET /Users/{key} ¦ "GET /users/{id}"
GET https://user.example/users/{id} ¦ GET user:8080/users/{id} ¦ GET {baseUrl}/users/{id}
GET ${USER_URL}/users/{id} ¦ HTTP GET /users/{id} ¦ GET /users/{id} HTTP/1.1 ¦ [GET] /users/{id}
GET - /users/{id} ¦ /users/{id} GET ¦ /users/{id} (GET) ¦ /users/{id} ¦ **GET** /users/{id}
GET /users/{id}?expand=true ¦ GET /users/{id} -> User ¦ GET /users/{id} (returns a user)
GET /users/{id}: User ¦ curl -X GET http://user/users/{id} ¦ @GetMapping("/users/{id}")
app.get('/users/:id') ¦ [HttpGet("users/{id}")] ¦ Sends a GET request to /users/{id} at login
GET user/users/{id} ¦ GET user-service/users/{id} ¦ GET ${HOST}:80/users/:user-id
HTTP/1.1 GET /users/<user-id> ¦ fetch(`/users/${id}`) ¦ requests.get(f"http://{HOST}/users/{id}")
getUser (GET /users/{id}) ¦ DELETE /users/{id}, GET /users/{id} ¦ GET|PUT /users/{id}"""
HTTP_PROVIDED = """\
GET /v1/users/{id} ¦ GET /api/users/{id} ¦ getUser ¦ get_user(id) ¦ UsersApi.getUser(id)
operationId: getUser ¦ GET v1/users/7"""
RPC = """\
/shop.CartService/GetCart ¦ CartService.GetCart ¦ GetCart ¦ getCart ¦ get_cart ¦ GetCart()
rpc GetCart(A) returns (A); ¦ GetCart(A) -> A ¦ CartService::GetCart ¦ CartService#getCart
CartService GetCart ¦ CartService -> GetCart ¦ gRPC CartService/GetCart ¦ GetCart (gRPC)
grpc://cart:7070/shop.CartService/GetCart ¦ POST /shop.CartService/GetCart ¦ stub.GetCart(request)
CartServiceClient.GetCart ¦ Cart.GetCart ¦ AddItem, GetCart ¦ A getCart(A request)
func (c *cartServiceClient) GetCart(ctx context.Context, in *A) (*A, error)
GetCart: A -> A ¦ service CartService { rpc GetCart } ¦ GetCart on CartService
cart.proto#CartService/GetCart ¦ fe.cartSvc.GetCart(ctx) ¦ pb.NewClient(conn).GetCart(ctx)
CartService.GetCart - reads the cart"""
RPC_PROVIDED = "GET /carts/{key} ¦ GetCartAsync(request) ¦ shop.CartService/* ¦ Reads with GetCart"
EVENT = """\
order.created ¦ topic order.created ¦ Kafka topic "order.created" ¦ publishes OrderCreated
OrderCreatedEvent ¦ order-created event ¦ queue: order_created ¦ event order.created (Order)"""


def paired_with_the_first(tree, first, others):
    """Each other signature is set against the first, with a caller to themselves."""
    for number, signature in enumerate(others):
        tree.contract(f"INT-REQ-{number}0", caller=f"c{number}", signature=first)
        tree.contract(f"INT-REQ-{number}1", caller=f"c{number}", signature=signature)
    found = {x for finding in tree.check(NEAR)["findings"] for x in finding["requirements"]}
    return [signature for number, signature in enumerate(others) if f"INT-REQ-{number}1" in found]


def spellings(*texts):
    return [x for text in texts for line in text.splitlines() for x in line.split(" ¦ ")]


def provide(tree):
    tree.configure("components: {user: {aliases: [people], provides: [api.yaml, cart.proto]}}")
    tree.write("api.yaml", OPENAPI)
    tree.write("cart.proto", PROTO)


# Verifies: SW-REQ-662
@pytest.mark.parametrize("is_provided", [False, True])
@pytest.mark.parametrize(
    ("first", "always", "if_provided", "never"),
    [
        (
            "GET /users/{id}",
            HTTP,
            HTTP_PROVIDED,
            "DELETE /users/{id} ¦ GET /users/me ¦ GET /v2/users/{id} ¦ GET /users ¦ dropUser\n"
            "Replaces GET /users/{id} ¦ GET /users/{id}/cart ¦ /users/{id} (DELETE)",
        ),
        (
            "shop.CartService/GetCart",
            RPC,
            RPC_PROVIDED,
            "AddItem ¦ WishService.GetCart ¦ shop.v2.CartService/GetCart ¦ GetCarts",
        ),
        ("event order.created", EVENT, "", "event order.paid ¦ order.created.v2"),
        (
            "Get(id int)",
            "Get(key int) error ¦ Store.Get ¦ Get()",
            "",
            "Get(id string) ¦ Put(id int)",
        ),
    ],
    ids=["http", "rpc", "event", "function"],
)
def test_spellings(tree, is_provided, first, always, if_provided, never):
    if is_provided:
        provide(tree)
    found = paired_with_the_first(tree, first, spellings(always, if_provided, never))
    assert found == spellings(always, if_provided if is_provided else "")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("GET /users?name={x}", "GET /users?email={x}"),
        ("GET /rates/USD", "GET /rates/EUR"),
        ("orders.create(item)", "users.create(item)"),
        ("GET /errors/404", "GET /errors/500"),
        ("GET /a/{id:int}", "GET /a/{id:uuid}"),
        ("POST /a/{id}:ban", "POST /a/{id}:undelete"),
        ("topic orders (Created)", "topic orders (Cancelled)"),
        ("Redis list (primary)", "Redis list (replica)"),
        ("Read(p []byte)", "ReadAsync(p []byte)"),
        ("etc/app.conf", "etc/db.conf"),
    ],
)
def test_what_both_give_and_give_differently_tells_them_apart(tree, one, other):
    assert paired_with_the_first(tree, one, [other]) == []


def test_routes_in_code_make_twins_as_an_api_file_does(tree):
    tree.configure("components: {user: {paths: [user]}}")
    tree.write("user/app.py", '@app.get("/users/{id}")\ndef read(id): ...\n')
    same = ["GET /api/user/users/:key", "GET /users/ABC-1?full=1", "/api/users/<id> [GET]"]
    others = ["PUT /api/users/{id}", "GET /api/teams/{id}"]
    assert paired_with_the_first(tree, "GET /users/{id}", same + others) == same


def test_it_says_why_and_weighs_each(tree):
    provide(tree)
    tree.contract("INT-REQ-001", caller="auth-service")
    tree.contract("INT-REQ-002", caller="Auth", callee="people", signature="getUser")
    tree.req("SW-REQ-001", "INT-REQ-002")
    [finding] = tree.check(NEAR)["findings"]
    assert finding["message"].endswith(
        "each resolves to GET /users/{userId} (api.yaml:4), "
        "and auth-service and Auth are one caller, and user and people are one callee"
    )
    assert finding["fix"].endswith(
        "INT-REQ-001 is cited nowhere and has 4 fields, 6 words; "
        "INT-REQ-002 is cited once and has 4 fields, 5 words."
    )


def test_a_list_does_not_make_twins_of_its_parts(tree):
    for number, signature in enumerate(["GET /a", "PUT /a", "GET /a, PUT /a"]):
        tree.contract(f"INT-REQ-{number}", signature=signature)
    findings = tree.check(NEAR)["findings"]
    assert sorted(x["requirements"] for x in findings) == [
        ["INT-REQ-0", "INT-REQ-2"],
        ["INT-REQ-1", "INT-REQ-2"],
    ]
    assert len({finding["key"] for finding in findings}) == 2


# Verifies: SW-REQ-663
def test_an_unknown_party_is_one_finding(tree):
    provide(tree)
    tree.contract("INT-REQ-001", caller="People", callee="usr")
    tree.contract("INT-REQ-002", caller="USR", callee="user")
    tree.contract("INT-REQ-003", caller="gone", status="retired")
    assert tree.messages("interface_contract_parties") == [
        "usr, a party of INT-REQ-001, INT-REQ-002, is no component; did you mean user?"
    ]


# Verifies: SW-REQ-664
def test_a_contract_is_unused_only_if_its_caller_was_fully_seen(tree):
    def findings():
        found = tree.check("interface_contract_used")["findings"]
        return [(x["severity"], *x["requirements"]) for x in found]

    tree.configure(
        "components: {auth: {paths: [auth]}, lib: {paths: [lib]}, user: {provides: [cart.proto]}}"
    )
    tree.write("cart.proto", PROTO)
    tree.write("auth/a.py", "stub = pb.CartServiceStub(channel)\nstub.GetCart(request)\n")
    tree.write("lib/b.py", "stub = pb.CartServiceStub(channel)\nstub.AddItem(request)\n")
    tree.contract("INT-REQ-001", signature="GetCart")
    tree.contract("INT-REQ-002", signature="AddItem")
    tree.contract("INT-REQ-003", signature="Rows of the table carts")
    assert findings() == [("warning", "INT-REQ-002")]
    tree.write("auth/more.swift", "")
    assert findings() == [("info", "INT-REQ-002")]
    tree.write("auth/c.py", "import lib.b\n")
    assert findings() == []
