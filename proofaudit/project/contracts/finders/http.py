"""Where one component makes an HTTP request that another answers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from proofaudit.model.contracts.boundary import Site, Unfollowed
from proofaudit.model.contracts.operation import ANY_METHOD, Operation, method_key, route
from proofaudit.model.location import Location
from proofaudit.model.spelling import listing
from proofaudit.project.contracts.catalog import catalogs
from proofaudit.project.contracts.code.sources import unread_code
from proofaudit.project.contracts.code.traffic import traffic
from proofaudit.project.contracts.components import components
from proofaudit.project.contracts.deployed import deployed
from proofaudit.project.contracts.finders.finder import BoundaryFinder, Crossing, Sweep
from proofaudit.project.contracts.finders.routing import Responder, RouteTable, is_plain
from proofaudit.project.contracts.served import served_in_code
from proofaudit.project.project import Project
from proofaudit.readers.calls.address import Address, read_address
from proofaudit.readers.calls.flow.holes import HOLE, is_known, known_part, shown
from proofaudit.readers.calls.sketch.read import sketch_language
from proofaudit.readers.calls.sketch.walk import SCRIPTS
from proofaudit.readers.calls.traffic import OutgoingRequest, Traffic

_LOCAL = re.compile(
    r"(?:.*\.)?localhost|127\.0\.0\.1|0\.0\.0\.0|10\.0\.2\.2|host\.docker\.internal"
)
_PRIVATE_DOMAIN = re.compile(r"\.(?:local|internal|svc|default|consul)\b")
_HOST_NAME = re.compile(r"(?i)(?:addr|address|host)$")
_PROXY = re.compile(r"(?i)gateway|proxy|ingress|edge|nginx|envoy|traefik|zuul|gw\b")
_PROBE = re.compile(r"(?i)_*(?:health\w*|hc|ready\w*|readiness|live(?:z|ness)|ping)")
_STATIC_FILE = re.compile(r"\.(?:html?|css|[cm]?js|json|png|jpe?g|gif|svg|ico|wasm|txt|md)$")
_UNKNOWN_URL = "the URL of an HTTP request cannot be worked out"

_Verdict = list[Responder] | str
"""What answers a request, or why that is not known. Empty if no component does."""


class _HttpScan:
    def __init__(self, project: Project) -> None:
        self.traffic, self.deployed = traffic(project), deployed(project)
        self.components = components(project)
        self.unread = {x.component for x in unread_code(project) if x.hides_served}
        self.routes: defaultdict[str, list[Operation]] = defaultdict(list)
        for name, catalog in (*catalogs(project).items(), *served_in_code(project).items()):
            self.routes[name] += (x for x in catalog.operations if x.kind == "http" and not x.sends)
        self.hosts = {x.lower(): name for name, own in self.traffic.of.items() for x in own.hosts}
        names = {x.name: self.deployed.hosts(x.name) for x in self.components.all}
        self.table = RouteTable(self.routes, names)
        self.called: defaultdict[object, set[str]] = defaultdict(set)
        self.spellings: dict[tuple[str, str], str] = {}
        self.found = Sweep(read=self.traffic.read)
        self.found.faults += (x for catalog in catalogs(project).values() for x in catalog.faults)

    # Implements: SW-REQ-641, SW-REQ-643
    def run(self) -> Sweep:
        lost = self.found.unfollowed
        for caller, own in self.traffic.of.items():
            self.found.faults += self.traffic.faults[caller]
            lost += (Unfollowed(caller, *x) for x in own.damaged)
            # Those that are clear come first, as they may decide the others.
            for request in [x for x in own.requests if not self.add(caller, x)]:
                self.add(caller, request, is_last_try=True)
            lost += self.unexplained(caller, own)
        lost += (
            Unfollowed(name, Location(x.path, x.line or 1), "settings cannot be read", x.cause)
            for name, x in self.traffic.unread_settings
        )
        return self.found

    def unexplained(self, caller: str, own: Traffic) -> Iterator[Unfollowed]:
        """A component's address in code from which no call to it is found: an unknown client."""
        reached = {caller, *(x.callee for x in self.found.crossings if x.caller == caller)}
        reached |= {self.owner_of(read_address(url)) or "" for x in own.requests for url in x.urls}
        for url, location in own.addresses:
            callee = self.owner_of(read_address(url))
            if callee and callee not in reached and self.routes[callee]:
                reached.add(callee)
                cause = f"the address of {callee} is used in a way that no pattern describes"
                yield Unfollowed(caller, location, cause, url)

    def add(self, caller: str, request: OutgoingRequest, is_last_try: bool = False) -> bool:
        """False if it is not clear where it goes."""
        if request.operation:
            verdicts = [self.by_identifier(request)]
        else:
            verdicts = [self.answer(caller, request, read_address(url)) for url in request.urls]
        answers = [x for verdict in verdicts if not isinstance(verdict, str) for x in verdict]
        for callee, operation in answers:
            methods = request.methods if operation.method == ANY_METHOD else [operation.method]
            for method in methods or [ANY_METHOD]:
                site = Site(
                    request.location, "http", operation.target, f"{method} {operation.target}"
                )
                self.found.crossings.append(Crossing(caller, callee, site))
        doubts = [x for x in zip(verdicts, request.urls, strict=True) if isinstance(x[0], str)]
        if doubts and not answers and is_last_try:
            cause, url = max(doubts, key=lambda x: len(known_part(x[1])))
            if not request.is_guess or (cause != _UNKNOWN_URL and "/" in known_part(url)):
                detail = f"{'|'.join(request.methods)} {shown(url).partition('?')[0][:200]}".strip()
                self.found.unfollowed.append(
                    Unfollowed(caller, request.location, str(cause), detail)
                )
        return bool(answers or not doubts)

    def by_identifier(self, request: OutgoingRequest) -> _Verdict:
        called = method_key(request.operation)
        named = [
            Responder(name, x)
            for name, own in self.routes.items()
            for x in own
            if x.identifier and called.startswith(_identifier_key(x))
        ]
        longest = max((len(_identifier_key(x.operation)) for x in named), default=0)
        named = [x for x in named if len(_identifier_key(x.operation)) == longest]
        hinted = self.table.named_by(HOLE.findall(request.urls[0]))
        return _only([x for x in named if x.component in hinted] or named)

    def answer(self, caller: str, request: OutgoingRequest, address: Address) -> _Verdict:
        host = "" if _LOCAL.fullmatch(address.host) else address.host
        owner = self.owner_of(address)
        is_public = ("." in host or "[" in host) and not _PRIVATE_DOMAIN.search(host)
        if (is_public and not owner) or _PROBE.fullmatch("".join(address.steps[-1:])):
            return []
        if owner:
            return self.at_host(owner, request, address)
        hints = (*address.hints, host) if host else address.hints
        hinted = self.table.named_by(hints)
        is_foreign = "." in host or (host and self.deployed.is_foreign(host))
        if is_foreign and not hinted and not _PROXY.search(host):
            return []
        # A page's relative request goes to where the page came from.
        is_own = not address.has_authority and sketch_language(request.location.path) in SCRIPTS
        is_root = bool(host or address.port or any(map(_HOST_NAME.search, hints)))
        ranked = [
            ((answer.component in hinted, fit, (answer.component == caller) == is_own), answer)
            for fit, answer in self.table.fitting(request.methods, address)
            if (fit.literals > (not is_plain(hints, address.steps) and not fit.is_named))
            or (
                answer.component in hinted
                and (fit.literals or (fit.is_exact and (address.steps or is_root)))
            )
        ]
        if ranked:
            # Of several that fit alike, the one that the file calls at the same base elsewhere.
            known = self.called[request.location.path, hints]
            best = _best(ranked)
            verdict = _only([x for x in best if {x.component} == known] or best, request.methods)
            known.update(() if isinstance(verdict, str) else (x.component for x in verdict))
            return verdict
        path = "/".join(address.steps)
        if not address.has_authority and _STATIC_FILE.search(path):
            return []
        if known_part(path).strip("/") or host:
            return "an HTTP request matches no route of any component"
        # With nobody to answer it, it cannot be a call between components.
        may_answer = {name for name, own in self.routes.items() if own} | self.unread
        return _UNKNOWN_URL if may_answer - {caller} or hinted - {caller} else []

    def owner_of(self, address: Address) -> str | None:
        host = address.host
        short = host.partition(".")[0] if _PRIVATE_DOMAIN.search(host) else host
        named = self.deployed.at(host, address.port) or self.deployed.at(short) if host else None
        return named or self.hosts.get(short)

    def at_host(self, owner: str, request: OutgoingRequest, address: Address) -> _Verdict:
        fits = list(self.table.fitting(request.methods, address, owner))
        if own := [(fit, x) for fit, x in fits if fit.is_closed]:
            return _only(_best(own), request.methods)
        on_the_way = {name for step in address.steps[:3] for name in self.table.named_by([step])}
        is_proxy = bool(_PROXY.search(owner))
        behind = [
            (f, x)
            for f, x in self.table.fitting(request.methods, address)
            if x.component != owner and f.literals and (is_proxy or x.component in on_the_way)
        ]
        wild = [(fit, x) for fit, x in fits if fit.literals]
        if ranked := behind or wild:
            return _only(_best(ranked), request.methods)
        path = "/" + "/".join(address.steps)
        if address.steps and not is_known(address.steps[0]):
            return _UNKNOWN_URL
        if self.routes[owner] or is_proxy or request.is_guess or len(request.methods) != 1:
            return f"an HTTP request matches no route of {owner}"
        # Its routes cannot be seen, so the caller's spelling is all there is.
        spelled = shown(path).replace("{…}", "{id}")
        spelled = self.spellings.setdefault((owner, route(spelled)), spelled)
        return [Responder(owner, Operation("http", request.methods[0], spelled))]


def _identifier_key(operation: Operation) -> str:
    return re.sub(r"\W", "", method_key(operation.identifier))


def _best(ranked: Iterable[tuple[tuple[object, ...], Responder]]) -> list[Responder]:
    pairs = list(ranked)
    top = max(rank for rank, _ in pairs)
    return [answer for rank, answer in pairs if rank == top]


def _only(answers: list[Responder], methods: Sequence[str] = ()) -> _Verdict:
    """A route that names its method goes before one that takes any."""
    names = dict.fromkeys(x.component for x in answers)
    if len(names) > 1:
        return f"an HTTP request fits routes of {listing(names)} alike"
    answers = [x for x in answers if x.operation.method != ANY_METHOD] or answers
    if len({route(x.operation.target).lower() for x in answers}) > 1:
        return f"an HTTP request fits several routes of {listing(names)} alike"
    by_method = {x.operation.method: x for x in reversed(answers)}
    if len(by_method) > 1 and not methods:
        return "the method of an HTTP request cannot be worked out"
    return list(by_method.values())


HTTP = BoundaryFinder("http", lambda project: _HttpScan(project).run())
