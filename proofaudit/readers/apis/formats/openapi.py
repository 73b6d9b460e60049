"""OpenAPI 2, 3.0 and 3.1, in YAML or JSON. Each version's spelling gives the same shapes."""

import itertools
import posixpath
import re
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from proofaudit.model.contracts.description import ApiDescription, Endpoint, ShapeMember, ValueShape
from proofaudit.model.contracts.operation import HTTP_METHODS, Operation
from proofaudit.readers.apis.api_format import ApiFormat
from proofaudit.readers.apis.cursor import BrokenReferenceError, Cursor, declares
from proofaudit.readers.apis.files import ApiFiles
from proofaudit.readers.apis.json_schema import ANYTHING, ShapeTable
from proofaudit.readers.apis.keywords import promises
from proofaudit.readers.io.jsonc import texts_of

_ORIGIN = re.compile(r"^(?:[^/]*//[^/]*|\{[^/]*\}|[\w-]+(?:\.[\w-]+)*(?:\.[a-z]{2,}|:\d+)(?=/|$))")
_MAX_BASES = 32
_FORM = "application/x-www-form-urlencoded"
_STYLES = {"csv": "", "multi": "form, exploded", "ssv": "spaceDelimited", "pipes": "pipeDelimited"}

Members = dict[str, ShapeMember]


def read_openapi(files: ApiFiles, path: str) -> ApiDescription:
    top = Cursor.top(files, path)
    reader = _OpenApiReader(top)
    try:
        endpoints = list(reader.endpoints())
    except BrokenReferenceError as fault:
        raise fault.as_input_error() from None
    return ApiDescription(endpoints, reader.table.finish(), top.get("info").text("version"))


class _OpenApiReader:
    def __init__(self, top: Cursor) -> None:
        self.top = top
        self.table = ShapeTable()
        self.is_swagger = bool(top.get("swagger"))

    def endpoints(self) -> Iterator[Endpoint]:
        for section in ("paths", "webhooks", "x-webhooks"):
            sends = section != "paths"
            for name, entry in _without_extensions(self.top.get(section)):
                target = f"/{name.lstrip('/')}" if sends else name
                for method, details, item in _operations(entry):
                    bases = _bases(details) or _bases(item["servers"]) or _bases(self.top)
                    # Its place is in this file, which is the one that a component provides.
                    line = self.top.files.line_of(self.top.path, (section, name, method))
                    operation = Operation(
                        *("http", method.upper(), target, self.top.path, line),
                        bases=() if sends else bases,
                        identifier=details.text("operationId"),
                        sends=sends,
                    )
                    exchange = self._exchange(target, details, item["parameters"], sends)
                    callbacks = {} if sends else self._callbacks(details)
                    yield Endpoint(operation, self.table.group(exchange | callbacks))

    def _exchange(self, target: str, details: Cursor, item: Cursor, sends: bool) -> Members:
        request = self._guarded(lambda: self._request(target, details, item, sends))
        responses = self._guarded(lambda: self._responses(details))
        traits = promises(details)
        return {
            "request": ShapeMember(
                "side", "request", request, False, sends, "", traits, at=details.at
            ),
            "response": ShapeMember(
                "side", "response", responses, reverses=not sends, at=details.at
            ),
        }

    def _callbacks(self, details: Cursor) -> Members:
        found = {}
        for name, callback in details.get("callbacks").entries():
            try:
                for _, entry in _without_extensions(callback.followed()):
                    for method, inner, item in _operations(entry):
                        shape = self.table.group(
                            self._exchange("", inner, item["parameters"], True)
                        )
                        label = f"callback {name} {method.upper()}"
                        found[label] = ShapeMember("callback", label, shape, at=inner.at)
            except BrokenReferenceError as fault:
                found[name] = ShapeMember("callback", f"callback {name}", self.table.unread(fault))
        return found

    def _guarded(self, members: Callable[[], Members]) -> int:
        try:
            return self.table.group(members())
        except BrokenReferenceError as fault:
            return self.table.unread(fault)

    def _request(self, target: str, details: Cursor, item: Cursor, sends: bool) -> Members:
        listed = (
            x.followed() for owner in (item, details) for x in owner.get("parameters").items()
        )
        parameters = {(x.text("in"), x.text("name")): x for x in listed}
        # A path's parameters are known by their position.
        in_path = re.findall(r"\{([^{}?&]+)\}", target)
        found = {
            f"path {index}": ShapeMember("parameter", f"path {name}", ANYTHING, True, at=details.at)
            for index, name in enumerate(in_path)
        }
        form: Members = {}
        for (where, name), parameter in parameters.items():
            required = parameter.flag("required")
            if where == "body":
                shape = self.table.schema(parameter.get("schema"))
                content = self._listed_content(details, "consumes", shape)
                found["body"] = ShapeMember("body", "body", content, required, at=parameter.at)
            elif where == "formData":
                form[f".{name}"] = self.table.member("field", name, [parameter], required=required)
            elif where != "path":
                key = f"{where} {name.lower() if where == 'header' else name}"
                found[key] = self._parameter("parameter", f"{where} {name}", parameter, required)
            else:
                key = f"path {in_path.index(name) if name in in_path else name}"
                found[key] = self._parameter("parameter", f"path {name}", parameter, True)
        if form:
            shape = self.table.add(ValueShape("object", members=form, at=details.at))
            content = self._listed_content(details, "consumes", shape, _FORM)
            required = any(field.required for field in form.values())
            found["body"] = ShapeMember("body", "body", content, required, at=details.at)
        if body := details.get("requestBody").followed():
            content = self._content(body)
            found["body"] = ShapeMember("body", "body", content, body.flag("required"), at=body.at)
        if not sends:
            found["security"] = self._security(details)
        return found

    def _parameter(self, kind: str, name: str, parameter: Cursor, required: bool) -> ShapeMember:
        media = [entry.get("schema") for _, entry in parameter.get("content").entries()]
        schema = parameter if self.is_swagger else (*media, parameter.get("schema"))[0]
        member = self.table.member(kind, name, [schema], required=required)
        traits = member.traits | promises(parameter)
        if style := "content" if media else self._style(parameter, schema.followed()):
            traits["style"] = style
        return replace(member, traits=traits, only="", at=parameter.at)

    def _style(self, parameter: Cursor, schema: Cursor) -> str:
        """How a list or an object is written; empty for the usual way, and for a single value."""
        if not {"array", "object"} & set(texts_of(schema.mapping.get("type"))):
            return ""
        is_query = parameter.text("in") in ("query", "cookie")
        usual = "form" if is_query else "simple"
        if self.is_swagger:
            written = parameter.text("collectionFormat")
            style = _STYLES.get(written, written) or usual
        else:
            style = parameter.text("style") or usual
            explodes = parameter.flag("explode") if parameter.get("explode") else style == "form"
            style += ", exploded" if explodes else ""
        return "" if style in ("form, exploded", "simple") else style

    def _responses(self, details: Cursor) -> Members:
        found = {}
        for code, entry in _without_extensions(details.get("responses")):
            kind = "success status" if code[:1] in ("2", "3") else "error status"
            shape = self._guarded(partial(self._response, details, entry))
            wider = (f"{code[:1]}XX", *(["DEFAULT"] if kind == "error status" else []))
            found[code.upper()] = ShapeMember(kind, code, shape, covered_by=wider, at=entry.at)
        return found

    def _response(self, details: Cursor, listed: Cursor) -> Members:
        response = listed.followed()
        found = {}
        for name, entry in response.get("headers").entries():
            header = entry.followed()
            member = self._parameter("header", f"header {name}", header, header.flag("required"))
            found[f"header {name.lower()}"] = member
        if schema := response.get("schema"):
            content = self._listed_content(details, "produces", self.table.schema(schema))
            found["body"] = ShapeMember("body", "body", content, at=schema.at)
        elif response.get("content").mapping:
            found["body"] = ShapeMember("body", "body", self._content(response), at=response.at)
        return found

    def _content(self, holder: Cursor) -> int:
        media = (
            _media(name, self.table.schema(entry.get("schema")), entry)
            for name, entry in holder.get("content").entries()
        )
        return self.table.group(dict(media))

    def _listed_content(
        self, details: Cursor, key: str, shape: int, usual: str = "application/json"
    ) -> int:
        listed = details.get(key) or self.top.get(key)
        names = texts_of(listed.value) or [usual]
        return self.table.group(dict(_media(name, shape, listed or details) for name in names))

    def _security(self, details: Cursor) -> ShapeMember:
        """Each way in is an alternative, which requires its credentials and their scopes."""
        listed = details.get("security") or self.top.get("security")
        ways = [dict(self._credential(*x) for x in way.entries()) for way in listed.items()]
        shapes = [
            self.table.add(
                ValueShape("group", " and ".join(x.name for x in way.values()), members=way)
            )
            for way in ways or [{}]
        ]
        place = listed or details
        return ShapeMember("side", "security", self.table.one_of(shapes, place), at=place.at)

    def _credential(self, name: str, scopes: Cursor) -> tuple[str, ShapeMember]:
        schemes = self.top.get("components").get("securitySchemes")
        scheme = (schemes or self.top.get("securityDefinitions")).get(name).followed()
        kind = scheme.text("scheme") or scheme.text("type")
        field = (
            scheme.text("name").lower() if scheme.text("in") == "header" else scheme.text("name")
        )
        key = f"{kind.lower()} {scheme.text('in')} {field}" if scheme else name
        needed = {
            x: ShapeMember("credential", f"scope {x}", ANYTHING, True, at=scopes.at)
            for x in texts_of(scopes.value)
        }
        return key, ShapeMember("credential", name, self.table.group(needed), True, at=scopes.at)


def _media(name: str, shape: int, place: Cursor) -> tuple[str, ShapeMember]:
    key = re.sub(r";charset=[^;]*", "", name.lower().replace(" ", ""))
    bare = key.partition(";")[0]
    family = bare.partition("/")[0]
    suffixed = [f"{family}/{bare.rpartition('+')[2]}"] if "+" in bare else []
    wider = (bare, *suffixed, f"{family}/*", "*/*")
    return key, ShapeMember("media type", name, shape, covered_by=wider, at=place.at)


def _without_extensions(holder: Cursor) -> list[tuple[str, Cursor]]:
    return [(key, entry) for key, entry in holder.entries() if not key.startswith("x-")]


def _operations(entry: Cursor) -> Iterator[tuple[str, Cursor, dict[str, Cursor]]]:
    """Each method of a path item, and the places that hold what its methods share."""
    chain = entry.chain()

    def holder(key: str) -> Cursor:
        """Keys beside a `$ref` win."""
        return next((place for place in chain if key in place.mapping), entry)

    shared = {key: holder(key) for key in ("servers", "parameters")}
    methods = [(x, holder(x).get(x)) for x in HTTP_METHODS if x in holder(x).mapping]
    others = holder("additionalOperations").get("additionalOperations").entries()
    for method, details in (*methods, *others):
        yield method, details.followed(), shared


def _bases(holder: Cursor) -> tuple[str, ...]:
    urls = texts_of(holder.mapping.get("basePath"))
    for server in holder.get("servers").items():
        choices = [
            [(name, x) for x in (entry.text("default"), *texts_of(entry.mapping.get("enum")))]
            for name, entry in server.get("variables").entries()
        ]
        for chosen in itertools.islice(itertools.product(*choices), _MAX_BASES):
            url = server.text("url")
            for name, value in chosen:
                url = url.replace(f"{{{name}}}", value)[:2000]
            urls.append(url)
    paths = (posixpath.normpath("/" + _ORIGIN.sub("", url).lstrip("/")) for url in urls)
    return tuple(dict.fromkeys(path.rstrip("/") for path in paths))


OPENAPI = ApiFormat(
    "OpenAPI 2 or 3",
    "`swagger: '2.0'` or `openapi: 3.x` at the top",
    lambda files, path: declares(files, path, "openapi", "swagger"),
    read_openapi,
)
