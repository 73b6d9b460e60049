import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofaudit.model.contracts.operation import read_signature
from proofaudit.model.contracts.signature_key import signature_key

SAME = [
    ["GET /users/{id}", "get /users/{userId}/", "GET /users/:id", "GET /users/<id>"],
    ["GET /users/{id}/cart", "GET / users / { id } / cart", "`GET /users/${user_id}/cart`"],
    ["GET /users?a={x}&b=1", "GET /users/?b=1&a={y}", "GET /users ? a = {x} & b = 1"],
    ["GET /users/{id} -> User", "GET /users/:key->User", "GET /users/{k} → User"],
    ["/users/{id}", "/users/:user/"],
    ["orders.{id}.created", "orders.{order_id}.created"],
    ["Get(id int, s string) error", "Get( key int,n string )error", "Get (ID int, b string) error"],
    ["def get(id: int = 1) -> User", "def get(user_id:int=1)->User"],
    ["User get(long id, List<A, B> all)", "User get(long userId, List<A,B> xs)"],
    ["get(id)", "get(user_id)", "get (key)"],
    ["func (s *Store) Get(k *Key) (v V, err error)", "func (x *Store) Get(y *Key) (V, error)"],
    ["shop.Cart/Get", "/shop.Cart/Get", "rpc shop.Cart.Get"],
]  # fmt: skip
DIFFERENT = [
    ("GET /users/{id}", "PUT /users/{id}"),
    ("GET /v1/users", "GET /v2/users"),
    ("GET /users/{id}", "GET /users/me"),
    ("GET /users/{id:int}", "GET /users/{id:uuid}"),
    ("POST /users/{id}:ban", "POST /users/{id}:undelete"),
    ("GET /users?name={x}", "GET /users?email={x}"),
    ("GET /users (paged)", "GET /users (streamed)"),
    ("Get(id int)", "Get(id string)"),
    ("Get(id int)", "Get(id int, all bool)"),
    ("get(id: int)", "get(id: str)"),
    ("get(int)", "get(string)"),
    ("get(unsigned int)", "get(unsigned long)"),
    ("get(const Key)", "get(const Name)"),
    ("Get(User)", "Get(Order)"),
    ("Get(c chan order)", "Get(c chan refund)"),
    ("Get(pb.User)", "Get(pb.Order)"),
    ("rpc Get(A) returns (B)", "rpc Get(A) returns (stream B)"),
    ("Redis list (primary)", "Redis list (replica)"),
    ("Event{id}", "Event{name}"),
    ("topic orders.created", "topic orders.deleted"),
]


# Verifies: SW-REQ-204
@pytest.mark.parametrize("spellings", SAME)
def test_spellings_of_one_signature_share_a_key(spellings):
    assert len({signature_key(text) for text in spellings}) == 1


# Verifies: SW-REQ-204
@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_different_signatures_do_not(one, other):
    assert signature_key(one) != signature_key(other)


@given(st.text("GET rpc/{}()<>[]:,=.*?&ab_", max_size=30))
def test_outer_space_never_matters(text):
    assert signature_key(f" {text}\n") == signature_key(text)


@pytest.mark.parametrize(
    ("signature", "expected"),
    [
        ("HTTP GET https://shop.example/pets/{id} returns a pet", ("GET /pets/{id}", True)),
        ("rpc GetCart(Request) returns (Cart);", ("GetCart", True)),
        ("/shop.v1.Cart/GetCart", ("shop.v1.Cart/GetCart", True)),
        ("Cart.GetCart(request)", ("Cart/GetCart", False)),
        ("Get the cart of a user", None),
        ("docs/cart", None),
    ],
)
def test_what_a_signature_reads_as(signature, expected):
    reading = read_signature(signature)
    assert (reading and (str(reading.operation), reading.certain)) == expected
