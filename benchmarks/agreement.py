"""Counts how often our verdicts on API changes are those of buf and of oasdiff, on their test data.

python benchmarks/agreement.py [--buf CHECKOUT] [--oasdiff CHECKOUT] [--verbose]

The first needs `buf` on the PATH.
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from proofaudit.project.compatibility.offers import Offer
from proofaudit.project.compatibility.operations import OfferComparer
from proofaudit.project.contracts.apis import read_provided
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.text import MIB, read_bytes


def offer(root, paths):
    files = read_provided(paths, lambda x: read_bytes(root, x, 16 * MIB), tuple, Cache()).values()
    for file in files:
        if file.fault:
            raise file.fault
    return Offer(x for file in files for x in Offer.of(file.description).offered.values())


def flagged(old, new):
    """By operation, the changes that are breaking or undecided."""
    compare = OfferComparer(new)
    return {
        str(operation): [x for x in compare.changes(offered) if x.verdict != "compatible"]
        for operation, offered in old.offered.items()
    }


def report(title, rows, verbose):
    """A row is a name, their reasons to flag it, our changes, and what they said otherwise."""
    agreed = sum(bool(theirs) == bool(ours) for _, theirs, ours, _ in rows)
    both = [ours for _, theirs, ours, _ in rows if theirs and ours]
    undecided = sum(all(x.verdict == "undecided" for x in ours) for ours in both)
    print(f"{title}: {agreed} of {len(rows)} agree ({agreed / len(rows):.1%})")
    print(f"  both flag {len(both)}, of which we leave {undecided} undecided")
    kinds = defaultdict(list)
    for name, theirs, ours, remark in rows:
        if bool(theirs) != bool(ours):
            who = "only they flag" if theirs else "only we flag"
            kinds[who, ", ".join(sorted(theirs or {x.rule for x in ours}))].append(
                (name, remark, ours)
            )
    for (who, reasons), cases in sorted(kinds.items()):
        print(f"  {len(cases):3} {who}: {reasons}")
        for name, remark, ours in cases if verbose else ():
            print(f"        {name} {remark} {ours[0] if ours else ''}")


# oasdiff's rules on sunset dates, stability levels, version numbers and labels.
OTHER_SUBJECTS = re.compile(
    r"deprecat|sunset|stability|version|tag|operation.id|component|schemas?.removed$"
)
LOADS = re.compile(
    r"(\w+)(?:, err)? :?= "
    r"(?:(?:open|loader\.LoadFromFile)\((?:(\w+)\()?(\"[^\"]+\"|\w+)|l\(t, (\d+))"
)
COMPARES = re.compile(
    r"GetWithOperationsSourcesMap\(diff\.NewConfig\(\),\s*(?:&load\S*Spec: )?(\w+)\}?,"
    r"\s*(?:&load\S*Spec: )?(\w+)|\bd\(t, diff\.NewConfig\(\), (\d+), (\d+)"
)
FOLDERS = re.compile(r"(\w+File)\(\w+ string\) string \{\s+return [^\n]*?\"\.\./(data[^\"%]*)")
DENIALS = re.compile(r".*(?:requireNoChange|require\.False|NotEqual|NotContains|require\.Nil).*")


def compared_in(test, folders):
    """Each pair of files that a Go test compares, with the text that follows."""
    compares = list(COMPARES.finditer(test))
    for match, following in zip(compares, [*compares[1:], None], strict=False):
        files = {}
        for name, helper, typed, number in LOADS.findall(test, 0, match.start()):
            named = re.search(rf"\b{typed} :?= \"(.*)\"", test) if typed.isalnum() else None
            file = named[1] if named else typed.strip('"')
            file = f"{folders.get(helper, '').rstrip('/')}/{file}" if helper else file
            files[name] = f"data/openapi-test{number}.yaml" if number else file.removeprefix("../")
        numbered = tuple(f"data/openapi-test{x}.yaml" for x in match.groups()[2:])
        pair = numbered if match[3] else (files.get(match[1]), files.get(match[2]))
        yield pair, DENIALS.sub("", test[match.end() : following.start() if following else None])


def oasdiff_verdicts(checker):
    """By pair of files, the rules that the tests expect, each with its level.

    A test that edits a file in memory, sets options or loops over a table is passed over.
    """
    source = "".join(path.read_text() for path in checker.glob("*.go"))
    ids = dict(re.findall(r"(\w+Id)\s+= \"(.*?)\"", source))
    levels = dict(re.findall(r"newBackwardCompatibilityRule\((\w+), (\w+)", source))
    folders, pairs = dict(FOLDERS.findall(source)), defaultdict(dict)
    for path in sorted(checker.glob("*_test.go")):
        for test in path.read_text().split("\nfunc Test")[1:]:
            if re.search(r"\.Spec\.|checker\.With|t\.Run\(|range ", test):
                continue
            for pair, claims in compared_in(test, folders):
                named = re.findall(r"checker\.(\w+Id)\b", claims)
                expected = {ids[x]: levels[x] for x in named if x in levels}
                if (
                    not expected
                    and "require.Empty(t, errs" in claims
                    and "singleCheck" not in claims
                ):
                    expected = {f"nothing in {path.stem}": "INFO"}
                if pair[0] != pair[1] and all(x and (checker.parent / x).is_file() for x in pair):
                    pairs[pair] |= expected
    return {pair: rules for pair, rules in pairs.items() if rules}


def against_oasdiff(checkout, verbose):
    rows, apart = [], []
    for pair, rules in oasdiff_verdicts(checkout / "checker").items():
        ours_too = {x: level for x, level in rules.items() if not OTHER_SUBJECTS.search(x)}
        rules = ours_too or rules
        found = flagged(*(offer(checkout, [path]) for path in pair))
        ours = [x for each in found.values() for x in each]
        # A test of a rule on requests has no verdict on the responses in its files, and vice versa.
        for side, other in (("request", "response"), ("response", "request")):
            if all(rule.startswith(side) for rule in rules):
                ours = [x for x in ours if not x.where.startswith(other)]
        theirs = {rule for rule, level in rules.items() if level != "INFO"}
        (rows if ours_too else apart).append((" ".join(pair), theirs, ours, list(rules)))
    report("oasdiff, pairs of files", rows, verbose)
    report("oasdiff, pairs set aside by the names of their rules", apart, verbose)


class Module:
    """A folder of .proto files, as buf's own compiler describes it."""

    def __init__(self, folder):
        built = subprocess.run(
            ["buf", "build", "-o", "-#format=json"], cwd=folder, capture_output=True
        )
        self.files = json.loads(built.stdout or "{}").get("file", [])
        self.uses, self.enums, self.spans, self.rpcs = defaultdict(set), set(), [], {}
        for file in (x for x in self.files if (folder / x["name"]).exists()):
            spans = {
                tuple(x.get("path", ())): x["span"] for x in file["sourceCodeInfo"]["location"]
            }
            scope = f".{file['package']}" if "package" in file else ""
            self._read(file, scope, (), (4, 5, 7), file["name"], spans)
            for s, service in enumerate(file.get("service", ())):
                for m, method in enumerate(service.get("method", ())):
                    name = f"{scope}.{service['name']}/{method['name']}"[1:]
                    self.rpcs[name] = self.uses[name] = {method["inputType"], method["outputType"]}
                    self._span(name, file["name"], spans[6, s, 2, m])

    def _read(self, holder, scope, at, numbers, path, spans):
        for index, message in enumerate(holder.get("messageType", holder.get("nestedType", ()))):
            name, place = f"{scope}.{message['name']}", (*at, numbers[0], index)
            self.uses[name] |= {x["typeName"] for x in message.get("field", ()) if "typeName" in x}
            self._span(name, path, spans.get(place))
            self._read(message, name, place, (3, 4, 6), path, spans)
        for index, enum in enumerate(holder.get("enumType", ())):
            self.enums.add(f"{scope}.{enum['name']}")
            self._span(f"{scope}.{enum['name']}", path, spans[*at, numbers[1], index])
        for index, field in enumerate(holder.get("extension", ())):
            self.uses[field["extendee"]] |= {field["typeName"]} if "typeName" in field else set()
            self._span(field["extendee"], path, spans[*at, numbers[2], index])

    def _span(self, name, path, span):
        if span:
            self.spans.append((name, path, span[0] + 1, span[2 if len(span) == 4 else 0] + 1))

    @property
    def types(self):
        return {
            name for name, *_ in self.spans if name[0] == "." and not name.startswith(".google")
        }

    def owner(self, path, line):
        around = [(b - a, name) for name, p, a, b in self.spans if p == path and a <= line <= b]
        return min(around)[1] if around else None

    def reached(self, name):
        seen, waiting = set(), [name]
        while waiting:
            seen.add(name := waiting.pop())
            waiting += self.uses[name] - seen
        return seen


def buf_pair(category, old_folder, new_folder):
    """A row for each RPC. Each type that both versions have gets one that sends and returns it."""
    old, new = Module(old_folder), Module(new_folder)
    config = json.dumps({"version": "v2", "breaking": {"use": [category]}})
    command = ["buf", "breaking", "--against", str(old_folder), "--error-format=json"]
    done = subprocess.run([*command, "--config", config], cwd=new_folder, capture_output=True)
    if not (old.files and new.files) or done.returncode not in (0, 100):
        print(f"  buf cannot compare {new_folder.name}")
        return []
    said = defaultdict(set)
    for note in map(json.loads, done.stdout.splitlines()):
        said[new.owner(note.get("path"), note.get("start_line", 0))].add(note["type"])
    types = sorted(old.types & new.types)
    offers = []
    for folder in (old_folder, new_folder):
        paths = [path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*.proto"))]
        lines = [f'import "{path}";' for path in paths]
        lines += (f"service S{n} {{ rpc A({x}) returns ({x}); }}" for n, x in enumerate(types))
        (folder / "every.proto").write_text("\n".join(lines))
        offers.append(offer(folder, [*paths, "every.proto"]))
    ours, rows = flagged(*offers), []
    for operation, name in (
        *((f"S{n}/A", x) for n, x in enumerate(types)),
        *((x, x) for x in old.rpcs),
    ):
        theirs = {rule for reached in new.reached(name) for rule in said[reached]}
        # WIRE_JSON has no rule for a deleted RPC; buf's default category reports each.
        theirs |= {"RPC_NO_DELETE"} if name in old.rpcs and name not in new.rpcs else set()
        rows.append((f"{new_folder.name} {name}", theirs, ours[operation], ""))
    return rows


def against_buf(checkout, category, verbose):
    data = checkout / "private/bufpkg/bufcheck/testdata/breaking"
    operations, pairs = [], []
    for case in sorted((data / "current").iterdir()):
        if not (data / "previous" / case.name).is_dir():
            continue
        with tempfile.TemporaryDirectory() as scratch:
            folders = [Path(scratch, side, case.name) for side in ("previous", "current")]
            for folder in folders:
                source = data / folder.parent.name / case.name
                shutil.copytree(source, folder, ignore=shutil.ignore_patterns("buf.*"))
            rows = buf_pair(category, *folders)
        operations += rows
        if rows:
            theirs = {rule for row in rows for rule in row[1]}
            pairs.append((case.name, theirs, [x for row in rows for x in row[2]], ""))
    report(f"buf {category}, pairs of folders", pairs, verbose)
    report(f"buf {category}, operations", operations, verbose)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--buf", type=Path, metavar="CHECKOUT", help="of bufbuild/buf")
    parser.add_argument("--category", default="WIRE_JSON", help="of buf's rules")
    parser.add_argument("--oasdiff", type=Path, metavar="CHECKOUT", help="of oasdiff/oasdiff")
    parser.add_argument("--verbose", action="store_true", help="name each disagreement")
    options = parser.parse_args()
    if options.oasdiff:
        against_oasdiff(options.oasdiff, options.verbose)
    if options.buf:
        against_buf(options.buf.resolve(), options.category, options.verbose)
