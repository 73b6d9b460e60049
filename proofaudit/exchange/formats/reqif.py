"""ReqIF files and archives. Real exports break the schema, so nothing here relies on it."""

from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from proofaudit.exchange.formats.archive import Archive
from proofaudit.exchange.records.rich_text import xhtml_text
from proofaudit.exchange.records.source import (
    ImportSource,
    Note,
    NoteKind,
    Place,
    RecordLayout,
    Relation,
    SourceRecord,
    distinct_names,
)
from proofaudit.exchange.records.vocabulary import is_true, simplify
from proofaudit.model.errors import InputError
from proofaudit.readers.io.xml_tree import line_of, parse_xml

# The XML attributes of an object that tools use for its title and text.
_OWN_ATTRIBUTES = {"LONG-NAME": "Long Name", "DESC": "Desc"}
_PREFIX = "ReqIF.Prefix"


def read_reqif(content: bytes, path: str, source: ImportSource) -> None:
    _Reader(source).read([(path, _root(content, path))])


def read_reqif_archive(archive: Archive, source: ImportSource) -> None:
    files = []
    for name, content in archive.read(".reqif"):
        path = f"{archive.path}[{name}]"
        files.append((path, _root(content, path)))
    if not files:
        raise InputError(archive.path, None, "holds no .reqif file")
    if others := len(archive.names) - len(files):
        message = f"attachments are not copied ({others}); the text names those that it uses"
        source.notes.append(Note(NoteKind.LEFT_OUT, message, Place(archive.path)))
    _Reader(source).read(files)


def _root(content: bytes, path: str) -> Element:
    root = parse_xml(content, path)
    if root.tag != "REQ-IF":
        cause = f"is not ReqIF: its root element is `{root.tag}`, not `REQ-IF`"
        raise InputError(path, line_of(root), cause)
    return root


def _reference(element: Element, holder: str) -> str:
    return (element.findtext(f"{holder}/*") or "").strip()


def _identifier(element: Element) -> str:
    return element.get("IDENTIFIER", "").strip()


def _name(element: Element) -> str:
    return element.get("LONG-NAME", "").strip() or _identifier(element)


@dataclass(slots=True)
class _Type:
    name: str
    place: Place
    attributes: dict[str, str] = field(default_factory=dict)
    """Names by identifier."""
    defaults: dict[str, str] = field(default_factory=dict)


class _Reader:
    def __init__(self, source: ImportSource) -> None:
        self.source = source
        self.enum_names: dict[str, str] = {}
        self.attribute_names: dict[str, str] = {}
        self.types: dict[str, _Type] = {}
        self.documents: dict[str, tuple[str, str]] = {}
        """The name and the id prefix of each object's specification."""
        self.undefined: set[str] = set()
        self.layouts: dict[tuple[str, ...], RecordLayout] = {}

    def read(self, files: list[tuple[str, Element]]) -> None:
        # One file of an archive may use what another defines.
        for _, root in files:
            self.enum_names |= {_identifier(x): _name(x) for x in root.iter("ENUM-VALUE")}
        for path, root in files:
            for element in root.iterfind(".//SPEC-TYPES/*"):
                self.define_type(element, Place(path, line_of(element)))
        objects = {_identifier(x) for _, root in files for x in root.iter("SPEC-OBJECT")}
        for path, root in files:
            for specification in root.iter("SPECIFICATION"):
                document = _name(specification), self.prefix_of(specification, Place(path))
                for entry in specification.iter("SPEC-HIERARCHY"):
                    key = _reference(entry, "OBJECT")
                    self.documents.setdefault(key, document)
                    if key not in objects:
                        message = f"the outline names `{key}`, which the file does not hold"
                        self.note(NoteKind.LEFT_OUT, message, Place(path, line_of(entry)))
        for path, root in files:
            for element in root.iter("SPEC-OBJECT"):
                self.add_object(element, Place(path, line_of(element)))
            for element in root.iter("SPEC-RELATION"):
                self.add_relation(element, Place(path, line_of(element)))

    def define_type(self, element: Element, place: Place) -> None:
        defined = self.types[_identifier(element)] = _Type(_name(element), place)
        definitions = element.findall("SPEC-ATTRIBUTES/*")
        # With no long name, the attribute `FUNC-STATUS` of the type `FUNC` is `STATUS`.
        names = [
            x.get("LONG-NAME", "").strip()
            or _identifier(x).removeprefix(f"{_identifier(element)}-")
            for x in definitions
        ]
        for definition, name in zip(definitions, distinct_names(names), strict=True):
            defined.attributes[_identifier(definition)] = name
            default = definition.find("DEFAULT-VALUE/*")
            if default is not None:
                defined.defaults[name] = self.text(default, place)
        self.attribute_names |= defined.attributes

    def prefix_of(self, specification: Element, place: Place) -> str:
        for value in specification.iterfind("VALUES/*"):
            if self.attribute_names.get(_reference(value, "DEFINITION")) == _PREFIX:
                return self.text(value, place)
        return ""

    def add_object(self, element: Element, place: Place) -> None:
        defined = self.type_of(element, place, "object")
        values = self.values(element, defined, place)
        for attribute, name in _OWN_ATTRIBUTES.items():
            if element.get(attribute, "").strip():
                values.setdefault(name, element.get(attribute, ""))
        declared = dict.fromkeys([*defined.attributes.values(), *_OWN_ATTRIBUTES.values()])
        names = (*declared, *sorted(values.keys() - declared))
        signature = (defined.name, *names)
        if signature not in self.layouts:
            self.layouts[signature] = RecordLayout(names, defined.place)
        key = _identifier(element)
        record = SourceRecord(place, self.layouts[signature], values, key)
        record.document, prefix = self.documents.get(key, ("", ""))
        record.type, record.id_prefix = defined.name, values.get(_PREFIX, prefix).strip()
        record.is_inactive = any(
            simplify(name) == "reqifforeigndeleted" and is_true(value)
            for name, value in values.items()
        )
        self.source.records.append(record)

    def add_relation(self, element: Element, place: Place) -> None:
        defined = self.type_of(element, place, "relation")
        ends = _reference(element, "SOURCE"), _reference(element, "TARGET")
        values = self.values(element, defined, place)
        self.source.relations.append(Relation(place, *ends, defined.name, values))

    def type_of(self, element: Element, place: Place, what: str) -> _Type:
        identifier = _reference(element, "TYPE")
        if identifier not in self.types:
            self.note_undefined(f"{what} type", identifier, place)
            self.types[identifier] = _Type(identifier, place)
        return self.types[identifier]

    def values(self, element: Element, defined: _Type, place: Place) -> dict[str, str]:
        given: dict[str, str] = {}
        for value in element.iterfind("VALUES/*"):
            identifier = _reference(value, "DEFINITION")
            name = defined.attributes.get(identifier) or self.attribute_names.get(identifier)
            if name is None:
                self.note_undefined("attribute", identifier, place)
                name = identifier or "Unnamed"
            text = self.text(value, place)
            given[name] = f"{given[name]}\n{text}" if given.get(name) else text
        return {name: text for name, text in (defined.defaults | given).items() if text.strip()}

    def text(self, value: Element, place: Place) -> str:
        if value.tag == "ATTRIBUTE-VALUE-ENUMERATION":
            chosen = [(x.text or "").strip() for x in value.iter("ENUM-VALUE-REF")]
            for identifier in chosen:
                if identifier not in self.enum_names:
                    self.note_undefined("enumeration value", identifier, place)
            return ", ".join(self.enum_names.get(x, x) for x in chosen)
        rich = value.find("THE-VALUE")
        return value.get("THE-VALUE", "") if rich is None else xhtml_text(rich)

    def note_undefined(self, what: str, identifier: str, place: Place) -> None:
        if identifier not in self.undefined:
            self.undefined.add(identifier)
            message = f"the {what} `{identifier}` is used but not defined"
            self.note(NoteKind.UNDEFINED_TYPE, message, place)

    def note(self, kind: NoteKind, message: str, place: Place) -> None:
        self.source.notes.append(Note(kind, message, place))
