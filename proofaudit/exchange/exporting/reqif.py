"""ReqIF 1.2, with the attribute names that other tools map without being told."""

import hashlib
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from proofaudit import __version__
from proofaudit.exchange.exporting.table import ExportTable, value_of
from proofaudit.exchange.records.columns import REQIF_LABELS
from proofaudit.exchange.records.fields import FIELDS, Field, entries, own_field
from proofaudit.exchange.records.vocabulary import STATUS_CHOICES
from proofaudit.model.requirement import LinkKind, Requirement
from proofaudit.project.project import Project
from proofaudit.readers.io.xml_tree import xml_safe

_NAMESPACES = {
    "xmlns": "http://www.omg.org/spec/ReqIF/20110401/reqif.xsd",
    "xmlns:xhtml": "http://www.w3.org/1999/xhtml",
}
_NAMES = {FIELDS[name].label: label for name, label in REQIF_LABELS.items()}
_KINDS = {"Description": "XHTML", "Status": "ENUMERATION"}
_LINK_FIELDS = {x.label: x for x in FIELDS.values() if x.holds_links and x.keys}
_DERIVES = "Criterion Derives"
_MAX_LENGTH = str(2**31 - 1)


def write_reqif(project: Project, table: ExportTable, time: str) -> bytes:
    own = {x.label: x for x in map(own_field, table.header) if x and x.holds_links}
    return _Writer(project, time, _LINK_FIELDS | own).document(table)


def _refer(parent: Element, holder: str, tag: str, identifier: str) -> None:
    SubElement(SubElement(parent, holder), f"{tag}-REF").text = identifier


class _Writer:
    def __init__(self, project: Project, time: str, link_fields: dict[str, Field]) -> None:
        self.link_fields = link_fields
        self.project = project
        self.time = time
        self.rich: list[tuple[Element, str]] = []

    def id(self, *parts: str) -> str:
        """The same in each export, so that the other tool updates what it has."""
        name = "\0".join((self.project.config.name, *parts))
        return "_" + hashlib.sha256(name.encode("utf-8", "replace")).hexdigest()[:32]

    def add(self, parent: Element, tag: str, name: str, *key: str) -> Element:
        attributes = {"IDENTIFIER": self.id(*key), "LAST-CHANGE": self.time}
        return SubElement(parent, tag, attributes | ({"LONG-NAME": name} if name else {}))

    def document(self, table: ExportTable) -> bytes:
        root = Element("REQ-IF", _NAMESPACES)
        header = SubElement(SubElement(root, "THE-HEADER"), "REQ-IF-HEADER", IDENTIFIER=self.id())
        for tag, text in (
            ("CREATION-TIME", self.time),
            ("REQ-IF-TOOL-ID", f"proofaudit {__version__}"),
            ("REQ-IF-VERSION", "1.0"),  # The schema fixes this, in ReqIF 1.2 too.
            ("SOURCE-TOOL-ID", "proofaudit"),
            ("TITLE", self.project.config.name),
        ):
            SubElement(header, tag).text = text
        content = SubElement(SubElement(root, "CORE-CONTENT"), "REQ-IF-CONTENT")
        requirements = list(self.project.requirements.values())
        self.datatypes(SubElement(content, "DATATYPES"), {r.status for r in requirements} - {""})
        self.types(SubElement(content, "SPEC-TYPES"), table.header)
        objects, relations = (
            SubElement(content, "SPEC-OBJECTS"),
            SubElement(content, "SPEC-RELATIONS"),
        )
        for row in table.rows:
            cells = dict(zip(table.header, row, strict=True))
            requirement = self.project.requirements[cells["ID"]]
            self.object(objects, requirement, cells | self.relations(relations, requirement))
        self.specifications(SubElement(content, "SPECIFICATIONS"), requirements)
        indent(root)
        for holder, text in self.rich:  # After indenting, which would add to the text.
            first, *rest = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
            block = SubElement(holder, "xhtml:div", style="white-space: pre-wrap")
            block.text = first
            for line in rest:
                SubElement(block, "xhtml:br").tail = line
        body = xml_safe(tostring(root, "unicode"))
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()

    def datatypes(self, parent: Element, statuses: set[str]) -> None:
        string = self.add(parent, "DATATYPE-DEFINITION-STRING", "String", "datatype", "STRING")
        string.set("MAX-LENGTH", _MAX_LENGTH)
        self.add(parent, "DATATYPE-DEFINITION-XHTML", "Rich Text", "datatype", "XHTML")
        choice = self.add(
            parent, "DATATYPE-DEFINITION-ENUMERATION", "Status", "datatype", "ENUMERATION"
        )
        values = SubElement(choice, "SPECIFIED-VALUES")
        for key, status in enumerate([*STATUS_CHOICES, *sorted(statuses - set(STATUS_CHOICES))]):
            properties = SubElement(
                self.add(values, "ENUM-VALUE", status, "status", status), "PROPERTIES"
            )
            SubElement(properties, "EMBEDDED-VALUE", {"KEY": str(key), "OTHER-CONTENT": ""})

    def types(self, parent: Element, header: list[str]) -> None:
        object_type = self.add(parent, "SPEC-OBJECT-TYPE", "Requirement", "object type")
        attributes = SubElement(object_type, "SPEC-ATTRIBUTES")
        for label in header:
            kind, name = _KINDS.get(label, "STRING"), _NAMES.get(label, label)
            definition = self.add(
                attributes, f"ATTRIBUTE-DEFINITION-{kind}", name, "attribute", label
            )
            if kind == "ENUMERATION":
                definition.set("MULTI-VALUED", "false")
            _refer(definition, "TYPE", f"DATATYPE-DEFINITION-{kind}", self.id("datatype", kind))
        for label in (*self.link_fields, _DERIVES):
            self.add(parent, "SPEC-RELATION-TYPE", label, "relation type", label)
        self.add(parent, "SPECIFICATION-TYPE", "Specification", "specification type")

    def object(self, parent: Element, requirement: Requirement, cells: dict[str, str]) -> None:
        element = self.add(parent, "SPEC-OBJECT", "", "object", requirement.id)
        values = SubElement(element, "VALUES")
        for label, text in cells.items():
            if not text:
                continue
            kind = _KINDS.get(label, "STRING")
            value = SubElement(values, f"ATTRIBUTE-VALUE-{kind}")
            _refer(value, "DEFINITION", f"ATTRIBUTE-DEFINITION-{kind}", self.id("attribute", label))
            if kind == "XHTML":
                self.rich.append((SubElement(value, "THE-VALUE"), text))
            elif kind == "ENUMERATION":
                _refer(value, "VALUES", "ENUM-VALUE", self.id("status", text))
            else:
                value.set("THE-VALUE", text)
        _refer(element, "TYPE", "SPEC-OBJECT-TYPE", self.id("object type"))

    def relations(self, parent: Element, requirement: Requirement) -> dict[str, str]:
        """Returns the cells of the links that dangle, which no relation can hold."""
        targets = {
            label: entries(value_of(requirement, field))
            for label, field in self.link_fields.items()
        }
        known = self.project.requirements
        dangling = {
            label: ", ".join(x for x in ids if x not in known) for label, ids in targets.items()
        }
        targets[_DERIVES] = [x.target for x in requirement.links if x.kind is LinkKind.DERIVES]
        for label, ids in targets.items():
            for target in dict.fromkeys(x for x in ids if x in known):
                relation = self.add(
                    parent, "SPEC-RELATION", "", "link", requirement.id, label, target
                )
                _refer(relation, "TYPE", "SPEC-RELATION-TYPE", self.id("relation type", label))
                _refer(relation, "SOURCE", "SPEC-OBJECT", self.id("object", requirement.id))
                _refer(relation, "TARGET", "SPEC-OBJECT", self.id("object", target))
        return dangling

    def specifications(self, parent: Element, requirements: list[Requirement]) -> None:
        for spec in self.project.config.specs:
            members = [r for r in requirements if r.spec.path == spec.path]
            if not members:
                continue
            name = spec.path.rpartition("/")[2]
            element = self.add(parent, "SPECIFICATION", name, "specification", spec.path)
            _refer(element, "TYPE", "SPECIFICATION-TYPE", self.id("specification type"))
            children = SubElement(element, "CHILDREN")
            for requirement in members:
                entry = self.add(children, "SPEC-HIERARCHY", "", "entry", requirement.id)
                _refer(entry, "OBJECT", "SPEC-OBJECT", self.id("object", requirement.id))
