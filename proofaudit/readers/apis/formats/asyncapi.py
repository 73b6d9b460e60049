"""AsyncAPI 2 and 3: an event for each channel, and each way that messages travel on it."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from proofaudit.model.contracts.description import ApiDescription, Endpoint, ShapeMember, ValueShape
from proofaudit.model.contracts.operation import Operation
from proofaudit.readers.apis.api_format import ApiFormat
from proofaudit.readers.apis.cursor import BrokenReferenceError, Cursor, declares
from proofaudit.readers.apis.files import ApiFiles
from proofaudit.readers.apis.json_schema import ShapeTable
from proofaudit.readers.apis.keywords import literal

_JSON_SCHEMAS = ("asyncapi", "openapi", "schema+json", "schema+yaml")


@dataclass(slots=True)
class _Traffic:
    """What travels one way on one channel."""

    address: str
    sends: bool
    keys: tuple[str, ...]
    identifier: str
    messages: list[Cursor]
    replies: list[Cursor] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)


def read_asyncapi(files: ApiFiles, path: str) -> ApiDescription:
    top = Cursor.top(files, path)
    merged: dict[tuple[str, bool], _Traffic] = {}
    try:
        for traffic in _version_2(top) if top.text("asyncapi")[0] == "2" else _version_3(top):
            first = merged.setdefault((traffic.address, traffic.sends), traffic)
            if first is not traffic:
                first.messages += traffic.messages
                first.replies += traffic.replies
                first.aliases.append(traffic.identifier)
    except BrokenReferenceError as fault:
        raise fault.as_input_error() from None
    table = ShapeTable()
    endpoints = [_endpoint(table, top, traffic) for traffic in merged.values()]
    return ApiDescription(endpoints, table.finish(), top.get("info").text("version"))


def _version_2(top: Cursor) -> Iterator[_Traffic]:
    for address, entry in top.get("channels").entries():
        # The verbs say what others may do: they subscribe to what this application sends.
        for verb, sends in (("subscribe", True), ("publish", False)):
            if verb in (channel := entry.followed()).mapping:
                details = channel.get(verb).followed()
                message = details.get("message")
                messages = _followed(message).get("oneOf").items() or [message]
                keys = ("channels", address, verb)
                yield _Traffic(address, sends, keys, details.text("operationId"), messages)


def _version_3(top: Cursor) -> Iterator[_Traffic]:
    used = set()
    for name, entry in top.get("operations").entries():
        details = entry.followed()
        channel = details.get("channel").followed()
        reply = details.get("reply").followed()
        used |= {id(channel.value), id(reply.get("channel").followed().value)}
        label = details.text("channel") or details.get("channel").text("$ref").rpartition("/")[2]
        address = channel.text("address") or label.replace("~1", "/") or name
        sends = details.text("action") == "send"
        keys = ("operations", name)
        yield _Traffic(address, sends, keys, name, _messages(details), _messages(reply), [label])
    # With no operation to say which way its messages go, a channel is held to both.
    for name, entry in top.get("channels").entries():
        if id((channel := entry.followed()).value) not in used:
            for sends in (True, False):
                messages = [message for _, message in channel.get("messages").entries()]
                address = channel.text("address") or name
                yield _Traffic(address, sends, ("channels", name), "", messages, aliases=[name])


def _messages(details: Cursor) -> list[Cursor]:
    of_channel = details.get("channel").followed().get("messages").entries()
    return details.get("messages").items() or [message for _, message in of_channel]


def _endpoint(table: ShapeTable, top: Cursor, traffic: _Traffic) -> Endpoint:
    sides = {}
    for name, messages, reverses in (
        ("message", traffic.messages, traffic.sends),
        ("reply", traffic.replies, not traffic.sends),
    ):
        if messages:
            distinct = {id(_followed(message).value): message for message in messages}
            shapes = [_message(table, top, message) for message in distinct.values()]
            shape = table.one_of(shapes, messages[0])
            sides[name] = ShapeMember("side", name, shape, reverses=reverses, at=messages[0].at)
    names = (*traffic.aliases, *(_name(_followed(message)) for message in traffic.messages))
    operation = Operation(
        *("event", "", traffic.address, top.path, top.files.line_of(top.path, traffic.keys)),
        identifier=traffic.identifier,
        sends=traffic.sends,
        aliases=tuple(dict.fromkeys(x for x in names if x and x != traffic.address)),
    )
    return Endpoint(operation, table.group(sides))


def _message(table: ShapeTable, top: Cursor, listed: Cursor) -> int:
    try:
        message = listed.followed()
        layers = [message, *(trait.followed() for trait in message.get("traits").items())]
        payload = _schema(table, message.get("payload"), _first(layers, "schemaFormat"))
    except BrokenReferenceError as fault:
        return table.unread(fault)
    media = _first(layers, "contentType") or top.text("defaultContentType") or "application/json"
    headers = [_followed(x.get("headers")).get("schema") or x.get("headers") for x in layers]
    members = {
        "payload": ShapeMember(
            "side", "payload", payload, traits={"content type": media}, at=message.at
        ),
        "headers": ShapeMember("side", "headers", table.schema(*headers), at=message.at),
    }
    return table.add(ValueShape("group", _name(message), members=members, at=message.at))


def _schema(table: ShapeTable, schema: Cursor, language: str) -> int:
    if (wrapper := schema.followed() if not language else schema).text("schemaFormat"):
        schema, language = wrapper.get("schema"), wrapper.text("schemaFormat")
    if not language or any(word in language for word in _JSON_SCHEMAS):
        return table.schema(schema)
    digest = hashlib.sha256(literal(schema.followed().value).encode(errors="replace")).hexdigest()
    cause = f"its schema is in {language}, and only JSON Schema is compared"
    return table.add(ValueShape(constraints={"text": digest}, unread=cause, at=schema.at))


def _first(layers: list[Cursor], key: str) -> str:
    return next((layer.text(key) for layer in layers if layer.text(key)), "")


def _followed(place: Cursor) -> Cursor:
    """A broken reference is reported where the message's shape is read."""
    try:
        return place.followed()
    except BrokenReferenceError:
        return place


def _name(message: Cursor) -> str:
    key = str(message.keys[-1]) if message.keys[-2:-1] == ("messages",) else ""
    return message.text("name") or message.text("messageId") or key


ASYNCAPI = ApiFormat(
    "AsyncAPI 2 or 3",
    "`asyncapi:` at the top",
    lambda files, path: declares(files, path, "asyncapi"),
    read_asyncapi,
)
