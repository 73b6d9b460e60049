"""A line that calls an RPC says so in a comment: `-> Service/Method`."""

import re
import textwrap

import pytest

from proofaudit.model.operation import method_key
from proofaudit.readers.dependencies import read_imports_and_clients
from proofaudit.readers.rpc_calls import Clients
from proofaudit.readers.rpc_clients import rpc_calls

SERVICES = {"Cart": ["GetCart", "Get"], "Pay": ["Charge", "Get"]}

CASES = {
    "go": {
        "server.go": """
            package main
            type server struct { carts pb.CartClient; cache *redis.Client }
            func payments() pb.PayClient { return pb.NewPayClient(conn) }
            func one(conn *grpc.ClientConn) {
                cl := pb.NewCartClient(conn)
                cl.GetCart(ctx, req) // -> Cart/GetCart
                pb.NewPayClient(conn).
                    Get(ctx, req) // -> Pay/Get
                go func() { cl.Get(ctx, req) }() // -> Cart/Get
                conn.Invoke(ctx, "/shop.Pay/Charge", in, out) // -> Pay/Charge
                // cl.GetCart(ctx, req)
                log.Print("cl.GetCart(ctx)")
                reply, err := cl.Get(ctx, req) // -> Cart/Get
                reply.GetCart()
            }
            func two() { cl := pb.NewPayClient(conn); cl.Get(ctx, req) } // -> Pay/Get
            func three(cl *store) { cl.Get(ctx, req) }
        """,
        "handlers.go": """
            package main
            func (s *server) handle(c pb.PayClient) {
                s.carts.Get(ctx, req) // -> Cart/Get
                s.cache.Get(ctx, key)
                c.Charge(ctx, req) // -> Pay/Charge
                payments().Charge(ctx, req) // -> Pay/Charge
                var later pb.CartClient
                later.Get(ctx, req) // -> Cart/Get
                carts := map[string]int{}
                carts.Get(1)
            }
        """,
    },
    "python": {
        "app.py": """
            class Shop:
                def __init__(self, channel):
                    self.stub = shop_pb2_grpc.CartStub(channel)
                async def show(self):
                    await self.stub.GetCart(request)  # -> Cart/GetCart
                    self.stub.Get.future(request)  # -> Cart/Get
            def connect():
                global payments
                payments = PayStub(channel)
            def pay():
                payments.Get(request)  # -> Pay/Get
            def helper(anything):
                anything.Charge(request)  # -> Pay/Charge
                anything.get("key")
            def typed(client: Optional[pb.PayStub], other: Store):
                client.Get(request)  # -> Pay/Get
                other.Get(request)
        """,
        "store.py": """
            class Store:
                def __init__(self):
                    self.stub = Fake()
                def show(self):
                    self.stub.GetCart(request)
        """,
    },
    "javascript": {
        "app.js": """
            const client = new proto.shop.Cart(address, grpc.credentials.createInsecure());
            client.getCart(request, done); // -> Cart/GetCart
            const charge = util.promisify(new PayClient(a).charge.bind(x)); // -> Pay/Charge
            function local() { const client = new Map(); client.get("x"); }
            const model = new models.Cart(user, items);
            model.get(1);
            const make = () => new PayClient(address);
            make().get(request); // -> Pay/Get
        """,
    },
    "typescript": {
        "app.ts": """
            class Shop {
              private pay = createClient(Pay, transport);
              constructor(private readonly carts: CartClient) {
                this.nest = grpc.getService<Pay>("Pay");
              }
              async show() {
                await this.carts!.getCart(request); // -> Cart/GetCart
                await this.pay.charge(request); // -> Pay/Charge
                this.nest.get(request); // -> Pay/Get
              }
            }
        """,
    },
    "java": {
        "Shop.java": """
            class Shop {
              private final shop.CartGrpc.CartBlockingStub blockingStub;
              void show(Map<String, String> map) {
                blockingStub.getCart(request); // -> Cart/GetCart
                this.blockingStub.withDeadlineAfter(1, SECONDS).get(request); // -> Cart/Get
                var pay = PayGrpc.newFutureStub(channel).withWaitForReady();
                pay.charge(request); // -> Pay/Charge
                PayGrpc.newStub(channel).get(request, observer); // -> Pay/Get
                map.get("x");
              }
            }
        """,
    },
    "c_sharp": {
        "Shop.cs": """
            class Shop {
              private readonly Cart.CartClient _carts;
              async Task Show() {
                await _carts.GetCart(request); // -> Cart/GetCart
                var pay = new Pay.PayClient(channel);
                pay.Charge(request); // -> Pay/Charge
              }
            }
        """,
    },
    "rust": {
        "main.rs": """
            struct Shop { carts: CartClient<Channel> }
            async fn show(shop: &Shop) -> Result<()> {
                let mut client = PayClient::connect(address).await?;
                client.charge(request).await?; // -> Pay/Charge
                shop.carts.clone().get_cart(request).await?; // -> Cart/GetCart
                let map = HashMap::new();
                map.get(1);
            }
        """,
    },
    "cpp": {
        "shop.cc": """
            class Shop {
              Shop(Channel c) : stub_(shop::Cart::NewStub(c)) {}
              void Show() {
                stub_->GetCart(&context, request, &reply); // -> Cart/GetCart
                auto pay = shop::Pay::NewStub(channel);
                pay->Charge(&context, request, &reply); // -> Pay/Charge
              }
              std::unique_ptr<Cart::Stub> stub_;
            };
        """,
    },
    "a client that is handed on": {
        "main.go": "package main\nfunc main() { run(pb.NewPayClient(conn)) } // -> Pay/None",
    },
}


def method_of(service, name):
    return next((m for m in SERVICES.get(service, ()) if method_key(m) == method_key(name)), None)


# Verifies: SW-REQ-201
@pytest.mark.parametrize("case", CASES)
def test_calls_are_found_and_nothing_else(case):
    files = {path: textwrap.dedent(text) for path, text in CASES[case].items()}
    expected = [
        (path, number, match[1])
        for path, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        if (match := re.search(r" -> (\w+/\w+)$", line))
    ]
    clients = {
        path: Clients(**read_imports_and_clients(path, text.encode())["clients"])
        for path, text in files.items()
    }
    found = {
        (call.path, call.line, f"{call.service}/{call.method}")
        for call in rpc_calls(clients, method_of)
        if call.service in SERVICES
    }
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize(
    ("path", "header"),
    [
        ("cart_grpc.pb.go", ""),
        ("client.go", "// Code generated by mockgen. DO NOT EDIT.\n"),
        ("tool.go", "//go:build ignore\n\n"),
    ],
)
def test_generated_and_unbuilt_files_use_nothing(path, header):
    body = 'package p\nimport "a/b"\n'
    assert read_imports_and_clients("plain.go", body.encode())["imports"] == [("a/b", 2)]
    assert read_imports_and_clients(path, (header + body).encode()) == {}
