"""The routes that a component declares, by calls or by where its files lie."""

import re

from proofaudit.model.location import Location
from proofaudit.readers.calls.flow.context import CallSite
from proofaudit.readers.calls.flow.holes import HOLE, bare, is_known, shown
from proofaudit.readers.calls.flow.prefixes import below
from proofaudit.readers.calls.patterns.pattern import Framework
from proofaudit.readers.calls.scan.matcher import (
    LEADING_METHOD,
    Matcher,
    PatternMatch,
    Values,
    place_of,
)
from proofaudit.readers.calls.traffic import (
    methods_in,
    served_routes,
)


def add_routes(matcher: Matcher, match: PatternMatch) -> None:
    framework, pattern, site = match
    if not matcher.is_own(site):
        if not _is_inherited(matcher, framework, site):
            return
        matcher.found.followed.add(place_of(site))
    fill = matcher.texts.fill
    roots = [x for key in framework.prefix_settings for x in matcher.settings.get(key)][:1]
    prefixes = matcher.prefixes.before(site) or [""]
    only, without = fill(pattern.only, site), fill(pattern.without, site)
    actions = [
        action.split(" ")
        for name, action in pattern.actions.items()
        if name not in without and (not only or name in only)
    ]

    def read(site: CallSite) -> Values:
        return fill(pattern.serves, site), fill(pattern.method, site)

    for (paths, verbs), _, where in matcher.outcomes(read, (site,)):
        for path in map(bare, paths):
            methods = methods_in(verbs)
            if leading := LEADING_METHOD.match(path):
                methods, path = (leading[1],), path[leading.end() :]
            rooted = framework.rooted and re.match(framework.rooted, path)
            for whole in [path[rooted.end() :]] if rooted else (below(x, path) for x in prefixes):
                whole = bare(below("".join(roots), whole))
                for token, template in framework.tokens.items():
                    name = "".join(fill([template], site))
                    whole = re.sub(re.escape(token), name, whole, flags=re.IGNORECASE)
                if not is_known(whole) and not pattern.guess:
                    matcher.hide(where, f"the route {shown(whole)} cannot be worked out")
                whole = _without_unknown_start(whole)
                if not is_known(whole):
                    continue
                for verb, end in actions or [["", ""]]:
                    ending = "".join(fill([end], site)[:1])
                    matcher.found.routes += served_routes(
                        methods_in([verb]) or methods,
                        whole + ending,
                        place_of(where),
                        framework.keeps_slash,
                    )


def _without_unknown_start(route: str) -> str:
    """That is a base path which is chosen where the component is deployed."""
    return re.sub(f"^(?:/*{HOLE.pattern})+(?=/)", "", bare(route))


def _is_inherited(matcher: Matcher, framework: Framework, site: CallSite) -> bool:
    """Whether a controller of the component implements the library's type that declares a route."""
    codebase = matcher.codebase
    names = matcher.texts.fill(["$CLASS"], site) if framework.controllers else []
    return any(
        re.fullmatch(framework.controllers, unit.sketch.calls[index].callee.name)
        for name in names
        for unit in codebase.mentioning(name, site.at.unit)
        if unit.path in codebase.own
        for _, scope in unit.classes
        if name in scope.bases
        for index in scope.annotations
    )


def add_file_routes(matcher: Matcher, framework: Framework) -> None:
    """`file` gives the route from a file's path, and `method` finds the methods in its text."""
    patterns = [pattern for pattern in framework.patterns if pattern.file]
    for path, content in matcher.codebase.own.items() if patterns else ():
        for pattern in patterns:
            if not (named := re.search(pattern.file, path)):
                continue
            route = re.sub(r"\$(\d)", lambda x: named[int(x[1])] or "", pattern.serves[0])
            route = re.sub(r"(?<![^/])(?:\([^/]*\)|@[^/]*|index$)", "", route)
            text = content.decode(errors="replace")
            hits = [x for sign in pattern.method for x in re.finditer(sign, text)]
            served = [(methods_in([x[0]]), text.count("\n", 0, x.end()) + 1) for x in hits]
            for whole in map(_without_unknown_start, matcher.prefixes.rooted([route])):
                for methods, line in served or [(tuple(pattern.default), 1)]:
                    matcher.found.routes += served_routes(methods, whole, Location(path, line))
            break
