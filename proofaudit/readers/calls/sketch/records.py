"""What is kept of a source file: enough to follow a text from where it is written to a call."""

from enum import IntEnum

from msgspec import Struct


class NameTerm(Struct, array_like=True, tag="n"):
    """`name`, or `owner.name`, or `owner["name"]`."""

    name: str
    owner: "Term" = None
    scope: int = 0
    offset: int = 0


class CallTerm(Struct, array_like=True, tag="c"):
    index: int


class ScopeTerm(Struct, array_like=True, tag="s"):
    """A function, a class or the whole file."""

    index: int


class ModuleTerm(Struct, array_like=True, tag="m"):
    name: str


class Concatenation(Struct, array_like=True, tag="+"):
    parts: "list[Term]"


class Alternatives(Struct, array_like=True, tag="|"):
    parts: "list[Term]"
    is_fallback: bool = False
    """As in `a or b`: a later part counts only where those before it are not known."""


Term = str | NameTerm | CallTerm | ScopeTerm | ModuleTerm | Concatenation | Alternatives | None
"""An expression. A `str` is a literal, and None is anything that is not followed."""

LIST, MAPPING, INDEX, SPREAD = "[]", "{}", "[key]", "..."


class CodeCall(Struct, array_like=True):
    """A call, a construction or an annotation.

    So that one pattern language reaches them all, these are calls as well: a list (`[]`), a
    mapping (`{}`), a computed index (`[key]`), a base class, and `a.b = c` (`b=` on `a`).
    """

    callee: NameTerm
    line: int
    arguments: list[Term] = []
    keywords: dict[str, Term] = {}
    types: list[str] = []
    is_new: bool = False
    marks: int | None = None
    """The scope that it annotates."""
    then: int | None = None
    """The call that is made on its result, in one chain."""


class ScopeKind(IntEnum):
    FILE = 0
    CLASS = 1
    FUNCTION = 2


class CodeScope(Struct, array_like=True):
    kind: ScopeKind
    name: str = ""
    parent: int = 0
    type: str = ""
    """What a function is declared to return."""
    bases: list[str] = []
    results: list[Term] = []
    annotations: list[int] = []
    arity: int = 0
    is_extension: bool = False
    """Its first parameter is the receiver."""
    has_rest: bool = False
    """It takes any number of arguments."""


class CodeBinding(Struct, array_like=True):
    """A name is declared, or given a value."""

    name: str
    scope: int
    value: Term = None
    """Of a parameter, its default."""
    type: str = ""
    start: int = 0
    end: int = 0
    """Between these offsets it hides earlier values of the name."""
    position: int | None = None
    """Of a parameter. -1 is the receiver of an extension method."""
    annotations: list[int] = []


class Sketch(Struct, array_like=True):
    scopes: list[CodeScope] = []
    bindings: list[CodeBinding] = []
    calls: list[CodeCall] = []
    is_generated: bool = False
    is_cut_short: bool = False
    """It nests too deeply to be read to its end."""
    damage: int | None = None
    """The line of the first syntax error."""
