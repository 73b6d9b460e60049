"""A line that calls an RPC says so in a comment: `-> Service/Method`.

One past which a client cannot be followed says `lost`.
"""

import re
import textwrap

import pytest

from proofaudit.readers.calls.dependencies import read_imports
from proofaudit.readers.calls.grpc.clients import rpc_calls
from proofaudit.readers.calls.grpc.scan import read_clients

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
              @GrpcClient("till") Pay till;
              MutinyCartGrpc.MutinyCartStub later;
              Pay unrelated;
              void show(Map<String, String> map) {
                till.charge(request); // -> Pay/Charge
                later.getCart(request); // -> Cart/GetCart
                unrelated.charge(request);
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
        "main.go": "package main\nfunc main() { run(pb.NewPayClient(conn)) } // lost -> Pay/None",
    },
    "go, indirectly": {
        "types.go": """
            package shop
            type Carts struct{ pb.CartClient }
            type Outer struct{ *Carts; name string }
            type LoggingClient struct{ pb.PayClient }
            type Both interface{ pb.CartClient; Close() }
            type Alias = pb.PayClient
            type Cached struct{ pb.CartClient }
            type Client struct{ pb.CartClient }
            type Charger interface{ Charge() }
            type server struct{ pay pb.PayClient; any Charger; shards []pb.CartClient }
            func (c Cached) Get() {}
            func NewOuter() *Outer { return nil }
        """,
        "use.go": """
            package shop
            func (c *Carts) a() { c.Get(ctx) } // -> Cart/Get
            func b(o Outer) { o.GetCart(ctx) } // -> Cart/GetCart
            func c(l *LoggingClient) { l.Get(ctx) } // -> Pay/Get
            func d(b Both) { b.Get(ctx) } // -> Cart/Get
            func e(a Alias) { a.Get(ctx) } // -> Pay/Get
            func f(c Cached, r *redis.Client) { c.Get(); r.Get() }
            func g(c Cached) { c.CartClient.Get(ctx) } // -> Cart/Get
            func h() { c := &Carts{}; c.Get(ctx) } // -> Cart/Get
            func i() { NewOuter().Get(ctx) } // -> Cart/Get
            func (s server) j() { retry(s.pay.Charge) } // -> Pay/Charge
            func (s server) k() { charge(ctx, s.pay); log.Println(s.pay) }
            func charge(ctx Context, c Charger) {
                ctx.Get()
                c.Charge() // -> Pay/Charge
            }
            func l(p pb.PayClient, q Charger) { l(p, p); use(server{any: q}) }
            func (s server) m() { s.any.Charge() } // -> Pay/Charge
            func (s server) n() { s.shards[0].Get(ctx) } // -> Cart/Get
            func (s server) o() { for _, x := range s.shards { x.Get(ctx) } } // -> Cart/Get
            func (s server) p() { library.Run(s.pay) } // lost
            func (s server) q() { billing.New(s.pay) }
        """,
        "billing/a.go": "package billing\nfunc New(p Payer) { p.Get() } // -> Pay/Get",
        "cache/a.go": "package cache\nfunc New(s Store) { s.Get() }",
    },
    "python, indirectly": {
        "app.py": """
            stub = CartStub(channel)
            retry(stub.GetCart, request)  # -> Cart/GetCart
            getattr(stub, "Get")(request)  # -> Cart/Get
            getattr(stub, name)(request)  # lost
            stubs["cart"] = stub  # lost
            stub.Get = fake
            retry(store.Get, pb.GetCart)
            class Payments(pb.PayStub):
                def pay(self):
                    self.Charge(request)  # -> Pay/Charge
                def Get(self, request):
                    super().Get(request)  # -> Pay/Get
            class CartClient:
                def show(self):
                    return self.get_cart
            class Shop:
                def __init__(self, name, backend: Backend):
                    self.backend = backend
                def show(self):
                    self.backend.Charge(request)  # -> Pay/Charge
            Shop("x", backend=Payments(channel))
        """,
    },
    "javascript, indirectly": {
        "app.js": """
            const client = new CartClient(address);
            const {getCart} = client; // -> Cart/GetCart
            const {get: fetch, close} = client; // -> Cart/Get
            client['getCart']({}); // -> Cart/GetCart
            retry(client.get); // -> Cart/Get
            client[name]({}); // lost
            const {get} = cache;
            cache['get'](1); cache[name]();
            class Payments extends PayClient {
              pay() { this.charge({}); } // -> Pay/Charge
              get() { super.get({}); } // -> Pay/Get
            }
            const {client: renamed} = context;
            renamed.get({}); // -> Cart/Get
        """,
    },
    "method references": {
        "A.java": "class A { void f(CartStub s) { retry(s::getCart); } } // -> Cart/GetCart",
        "A.cs": "class B { void F(Pay.PayClient c) { Retry(c.ChargeAsync); } } // -> Pay/Charge",
    },
}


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
    clients = {path: read_clients(path, text.encode()) for path, text in files.items()}
    calls = rpc_calls(clients, SERVICES)
    found = {
        (call.path, call.line, f"{call.service}/{call.method}")
        for call in calls.found
        if call.service in SERVICES
    }
    assert sorted(found) == sorted(expected)
    assert sorted(calls.lost) == [
        (path, number)
        for path, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        if " lost" in line
    ]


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
    assert read_imports("plain.go", body.encode()).names == [("a/b", 2)]
    assert read_imports(path, (header + body).encode()).names == []
