"""Fuzzes our own parsers: pip install atheris; python benchmarks/fuzz.py TARGET [--seconds N]

The fuzzer's bytes choose pieces of each format, so that most inputs get past the first line. A run
goes on after a find, prints the shortest inputs of each kind, and exits with 1 if there was any.
"""

import argparse
import codecs
import contextlib
import copy
import io
import json
import os
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path
from types import SimpleNamespace

import atheris
from ruamel.yaml import YAML

with atheris.instrument_imports(include=["proofaudit"]):
    from proofaudit.citations.prose import fixes
    from proofaudit.citations.prose.parsing.cited_files import CitedFile
    from proofaudit.citations.prose.parsing.mentions import might_cite
    from proofaudit.citations.prose.parsing.parser import find_mentions
    from proofaudit.citations.result import Drift, Span
    from proofaudit.cli.main import run
    from proofaudit.edits.yaml.edit import YamlEdit
    from proofaudit.edits.yaml.text import dump
    from proofaudit.model.errors import InputError
    from proofaudit.readers.io.text import decode, split_lines
    from proofaudit.readers.markers.forms import find_candidates
    from proofaudit.readers.markers.scan import may_hold_marker, read_markers
    from proofaudit.readers.source.outline import read_outline
    from proofaudit.readers.source.symbol_table import source_text
    from proofaudit.readers.yaml.positions import Positions
    from proofaudit.readers.yaml.values import NULLS, load_yaml


class Find(Exception):
    """Its argument names the kind."""


class Choices:
    def __init__(self, data):
        self.data, self.used, self.shown = data, 0, ""

    def below(self, count):
        self.used += 1
        return self.data[self.used - 1] % count if self.used <= len(self.data) else 0

    def pick(self, options):
        return options[self.below(len(options))]

    def rest(self, pieces):
        return "".join(pieces[byte % len(pieces)] for byte in self.data[self.used :])


def require(condition, kind):
    if not condition:
        raise Find(kind)


def pieces(text):
    return text.split("¦")


ODD = pieces(" ¦ ¦\n¦\n¦\n¦\r\n¦\r¦\t¦é¦😀¦\ufeff¦\u2028¦\x85¦\xa0")

SOURCE_NAMES = pieces(
    "a.go¦a_test.go¦a.py¦test_a.py¦a.test.ts¦a.js¦A.java¦"
    "a.rs¦a.c¦A.cs¦a.md¦a.rst¦a.adoc¦a.sh¦a.yaml¦"
    "a.sql¦a.lua¦a.hs¦a.ml¦a.ps1¦a.bat¦a.vb¦a.tex¦a.f90¦a.el¦a.html¦a.kt¦a.txt¦a.php¦a.xml"
)
SOURCE = ODD + pieces(
    '//¦// ¦///¦/*¦/**¦*/¦ * ¦#¦# ¦<!--¦-->¦--¦--[[¦{-¦(*¦<#¦;¦%¦!¦.. ¦::¦REM ¦"""¦\'¦"¦`¦```¦\f¦'
    "Verifies:¦Implements: ¦Documents: ¦documents ¦reqproof:implements ¦Verfies:¦verified by ¦"
    "Implments ¦@¦SW-1¦SW-1¦REQ-LOGIN¦SW\u20112¦login¦, ¦ and ¦:¦:a:b¦.¦(¦)¦[¦]¦{¦}¦- ¦&¦the¦"
    'func TestA(t *T) {¦def test_a():¦    ¦class A¦it("a", () => {¦fn a() {¦void a() {¦@Test¦x = 1'
)
CODE = pieces("¦¦¦  ¦x = 'é' ¦func TestA(t *T) {\n¦def test_a():\n    ¦it('a', () => {\n")
OPENERS = (
    *("// ¦//¦///¦//! ¦//// ¦//\t¦//\xa0", "/* ¦/**¦/*!¦ * ¦*¦¦/*\n", "# ¦#¦## ¦#\u3000¦<# ¦"),
    *('"""¦r"""¦\'¦¦"""\n', "<!-- ¦<!--¦¦.. ¦// ", "-- ¦--[[¦{- ¦(* ¦; ¦% ¦! ¦' ¦REM ¦rem\t¦::"),
)
KEYWORDS = pieces(
    "<summary>Verifies: ¦noqa Verifies: ¦a # Implements: ¦noqa: ¦"
    "¦¦¦¦Verifies: ¦Implements:¦Documents: ¦documents ¦documents\n¦reqproof:implements ¦Verfies: ¦"
    "verified by ¦Verifies\n¦@verifies ¦- Implments ¦IMPLMENTS: ¦Verifes - ¦Vrifies (a): ¦Verify "
)
IDS = pieces(
    "SW-1¦SW-1¦REQ-LOGIN¦SW\u20112¦login¦`SW-1`¦é1¦SW-1, SW-2¦SW-1 and SW-2¦SW-1,\n// SW-2"
)
TAILS = pieces("¦¦¦.¦:¦: a¦:a:b¦ (a)¦ a¦ ¦;¦ & SW-3¦\u3000¦\f")
ENDS = pieces('\n¦\n¦\n¦\r\n¦¦ */\n¦*/¦-->\n¦"""\n¦ -}\n¦ #>\n¦]]¦ *)¦\n}\n')


def annotations(choices):
    path = choices.pick(SOURCE_NAMES)
    openers = pieces(choices.pick(OPENERS))
    text = "".join(
        choices.pick(SOURCE if choices.below(8) == 1 else part)
        for _ in range(1 + choices.below(4))
        for part in (CODE, openers, KEYWORDS, IDS, TAILS, ENDS)
    )
    content = (text if choices.below(4) else choices.rest(SOURCE)).encode()
    choices.shown = repr((path, content.decode()))
    text = source_text(path, content)
    lines = split_lines(text)
    found = read_markers(path, content)
    for identifier, line, column, *_, subject in found.markers:
        require(lines[line - 1].startswith(identifier, column), "the id is not where it is said")
        _, first, last, _ = found.subjects[subject]
        require(1 <= first <= last <= len(lines), "the subject is outside the file")
    if not may_hold_marker(path, text):
        for hidden in find_candidates(read_outline(path, text).comments):
            raise Find(f"the pre-filter hides the form {hidden.form}")


PROSE = ODD + pieces(
    "a.go¦src/b.py¦a.go:3¦src/b.py:10-12¦v12¦:¦:7¦#L4¦"
    "-L9¦–5¦\\u20135¦L¦C2¦,¦, ¦8¦21¦`¦``¦```¦[¦](¦)¦"
    "(¦<¦>¦**¦_¦. ¦See ¦It calls `Run`¦; ¦https://x.test/¦"
    "?plain=1¦# ¦- ¦|¦===¦port ¦\\n¦\\¦''¦\\\"¦"
    "[lines 3-4](a.go#L3-L4)¦[L3](¦..¦ - ¦ to ¦—¦<!-- cite: off -->¦[a.go:3](a.go#L3)¦\n  "
)
HOLDERS = pieces('d: {}\n¦d: \'{}\'\n¦d: "{}"\n¦d: |\n  {}\n¦d: &x >-  # c\n  {}¦d: [!!str "{}"]')


def citations(choices):
    path, holder = ("a.md", "{}") if choices.below(2) else ("a.req.yaml", choices.pick(HOLDERS))
    renamed = choices.below(2)
    text = decode(holder.format(choices.rest(PROSE)).encode(), path).text.lstrip("\ufeff")
    choices.shown = repr((path, text))
    try:
        mentions = find_mentions(path, text)
    except InputError:
        return
    require(not mentions or might_cite(text.encode()), "the pre-filter hides a citation")
    for mention in mentions:
        require(text.startswith(mention.raw, mention.places[0][0]), "it is not where it is said")
        require(mention.line == text.count("\n", 0, mention.places[0][0]) + 1, "wrong line")
        for _, _, *numbers in mention.places:
            ends = int(text[slice(*numbers[:2])]), int(text[slice(*numbers[-2:])])
            require(ends == (mention.start_line, mention.end_line), "wrong offsets of numbers")
    if not mentions:
        return
    require(_fixed(path, text, mentions, 0) == text, "a fix of nothing changes it")
    moved = _fixed(path, text, mentions, 5, "new/c.go" if renamed else None)
    if moved is None:
        return
    again = find_mentions(path, moved)
    if renamed:
        require(all(m.source.endswith("new/c.go") for m in again), "a fix names another file")
    else:
        require(re.sub(r"\d+", "", moved) == re.sub(r"\d+", "", text), "a fix changes words")
    require(_fixed(path, moved, again, 0) == moved, "a second fix changes it")


class _Moved:
    def __init__(self, path, mention, by, to):
        self.document, self.mention = path, mention
        self.target = CitedFile("old.go", b"", [], False)
        now = Span(to or "old.go", mention.start_line + by, mention.end_line + by)
        self.fate = SimpleNamespace(drift=Drift.MOVED, now=now)


def _fixed(path, text, mentions, by, to=None):
    survey = SimpleNamespace(
        references=[_Moved(path, mention, by, to) for mention in mentions],
        documents={path: SimpleNamespace(content=text.encode(), mentions=mentions)},
    )
    planned = fixes.plan_fixes(survey)
    return None if planned.skipped else planned.rewrites[0].new.decode()


YAML_PIECES = ODD + pieces(
    'a¦b¦a: ¦b: ¦c:¦k: v\n¦:¦- ¦-¦? ¦  ¦\n  ¦[¦]¦{¦}¦, ¦\'¦"¦"q"¦|¦>¦|+¦>2-¦#¦ # c¦&x ¦*x¦<<: ¦!t ¦'
    "!!str ¦!!null ¦! ¦---¦--- ¦...¦%YAML 1.2\n---\n¦"
    "%YAML 1.1\n¦%TAG ! x\n¦~¦null¦1.10¦\\¦\\n¦\\ud83d¦"
    '\\ude00¦\\U00110000¦\\x00¦\\ufdd0¦[http://x/y]¦\x01¦!%ff ¦!<¦"\\ud83d\\ude00"¦"\\ud83d"'
)


def building(choices):
    if choices.below(2):
        text = choices.rest(YAML_PIECES)
    else:
        changes = [(choices.below(256), choices.pick(YAML_PIECES)) for _ in range(choices.below(4))]
        text = Typist(choices).block("", 2, False)
        for at, piece in changes:
            text = text[: at % len(text)] + piece + text[at % len(text) :]
    text = decode(codecs.BOM_UTF8 + text.encode(), "f").text
    choices.shown = repr(text)
    try:
        value = load_yaml(text, "f")
    except InputError as error:
        require(1 <= error.line <= text.count("\n") + 1, "a fault's line is outside the file")
        return
    json.dumps(value, ensure_ascii=False).encode()
    if root := Positions(text, "f").root:
        _check_positions(root, text)
    # We differ on purpose over YAML 1.1's line breaks, marks, merges, tags and escaped halves.
    if not re.search(r"[\x85\u2028\ufeff]|<<|!!null|\\ud", text):
        readings = list(_readings(text))
        require(not readings or _as_text(value) in readings, "ruamel reads something else")


def _readings(text):
    for pure in (True, False):
        with contextlib.suppress(Exception):
            yield _as_text(YAML(typ="base" if pure else "safe", pure=pure).load(text))


def _as_text(value):
    if isinstance(value, dict):
        return {_as_text(key): _as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_as_text, value))
    return "" if value is None or value in NULLS else str(value).replace("1.10", "1.1")


def _check_positions(node, text):
    require(0 <= node.start <= node.end <= len(text), "a node is outside the text")
    written = text[node.start : node.end]
    if node.kind == "scalar" and not node.style and node.value.isalnum():
        require(written.endswith(node.value), "a word is not where it is said")
    elif node.style in ("'", '"'):
        require(written.endswith(node.style), "quoted text is not where it is said")
    for child in node.children:
        _check_positions(child, text)


class Typist:
    """Types YAML in the styles that people use. Each comment starts with its own `#N!`."""

    def __init__(self, choices):
        self.choices, self.comments = choices, 0

    def comment(self):
        self.comments += 1
        return f"#{self.comments}! {self.choices.pick(['why', 'a - b', 'x, y: [z]'])}"

    def end(self):
        return (f"  {self.comment()}" if self.choices.below(3) == 1 else "") + "\n"

    def gap(self, pad):
        kind = self.choices.below(6)
        return {1: "\n", 2: f"{pad}{self.comment()}\n", 3: f"{self.comment()}\n"}.get(kind, "")

    def word(self):
        return self.choices.pick(
            pieces("x¦SW-1¦'q # r'¦\"é, s\"¦1.10¦~¦-1¦!!str 5¦''¦[]¦{}¦&x y¦[p, q]")
        )

    def block(self, pad, depth, is_list):
        text = ""
        for key in "abc"[: 1 + self.choices.below(3)]:
            head = "-" if is_list else self.choices.pick([f"{key}:", f"'{key}':", f"{key} :"])
            text += self.gap(pad) + pad + head + self.value(pad, depth, is_list)
        return text

    def value(self, pad, depth, in_list):
        pick, kind = self.choices.pick, self.choices.below(10 if depth < 3 else 7)
        inner = pad + pick(["  ", "    "])
        if kind < 2:
            return pick([" ", "   "]) + self.word() + self.end()
        if kind == 2:
            return self.end()
        if kind == 3:
            header = pick(["|", ">", "|-", ">-", "|+"])
            return f" {header}{self.end()}{inner}one\n{inner}" + pick(["two\n", "# two\n"])
        if kind == 4:
            quote = pick(["", '"', "'"])
            first = f"{self.end()}{inner}" if self.choices.below(2) else " "
            return f"{first}{quote}one\n{inner}two{quote}{self.end()}"
        if kind < 7:
            keys, brackets = (["a: ", "b: ", "c: "], "{}") if kind == 5 else ([""] * 3, "[]")
            items = [key + self.word() for key in keys[: 1 + self.choices.below(3)]]
            if self.choices.below(2):
                return f" {brackets[0]}{', '.join(items)}{brackets[1]}{self.end()}"
            commas = [","] * (len(items) - 1) + [pick(["", ","])]
            body = "".join(inner + i + c + self.end() for i, c in zip(items, commas, strict=True))
            return f" {brackets[0]}{self.end()}{body}{inner}{brackets[1]}{self.end()}"
        if in_list and kind == 7:
            body = self.block(pad + "  ", depth + 1, self.choices.below(3) == 1)
            if body[len(pad) + 2 :][:1] in "abc'-" and body.startswith(pad + "  "):
                return body[len(pad) + 1 :]
            return "\n" + body
        inner = pad if kind == 9 and not in_list else inner
        return pick(["", "", "", " &y"]) + self.end() + self.block(inner, depth + 1, kind > 7)


NEW_VALUES = ["v", "two\nlines\n", "no", None, ["p", "q"], {"k": "v"}, [{"k": "v"}], [], "x, y: #"]


def splicing(choices):
    operation, new = choices.pick(["set", "add", "remove"]), choices.pick(NEW_VALUES)
    where, newline = choices.below(256), choices.pick(["\n", "\n", "\r\n", "\r"])
    start, trimmed = choices.pick(["", "", "---\n", "%YAML 1.2\n---\n"]), choices.below(4) == 1
    text = start + Typist(choices).block("", 0, False) + choices.pick(["", "z: 1\n", "...\n"])
    text = (text[:-1] if trimmed else text).replace("\n", newline)
    try:
        edit = YamlEdit(text.encode(), "f")
    except InputError:
        return
    expected = copy.deepcopy(edit.data)
    places = list(_places(expected))
    keys, parent = places[where % len(places)]
    if operation == "remove" and len(keys) == len(parent) == 1:
        return
    if operation == "add":
        keys = (*keys[:-1], len(parent) if isinstance(parent, list) else "new")
    choices.shown = repr((text, operation, keys, new))
    try:
        if operation == "remove":
            del parent[keys[-1]]
            edit.remove(keys)
        elif operation == "add" and isinstance(parent, list):
            parent.append(new)
            edit.append(keys[:-1], new)
        else:
            parent[keys[-1]] = new
            edit.set(keys, new)
    except InputError:
        raise Find(f"{operation} is refused") from None
    result = edit.content.decode()
    choices.shown += f" -> {result!r}"
    require(_as_text(expected) in _readings(result), f"{operation}: ruamel reads something else")
    for comment in re.findall(r"#\d+![^\r\n]*", text):
        require(
            re.search(rf"{re.escape(comment)}(?![^\r\n])", result), f"{operation} loses a comment"
        )
    ends = [set(re.findall("\r\n?|\n", one)) for one in (text, result)]
    require(trimmed or result.endswith(newline), "the last line loses its end")
    require(not ends[0] or ends[1] <= ends[0], "line ends are mixed")


def _places(value, keys=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*keys, key), value
            yield from _places(value[key], (*keys, key))


CONFIG = """project:
  specs:
    - {path: stk, prefix: STK, type: stakeholder}
    - {path: sw, prefix: SW, type: software, parent_spec: stk}
    - {path: int, prefix: INT, type: interface, parent_spec: stk}
  components: {web: {paths: [web]}, shop: {paths: [shop]}}
"""
_REVIEW = {"requirement": "SW-1", "artifact": "shop/a.py", "artifact_fingerprint": "sha256:0"}
_EXTRA = {f"{role}_by_extra": ["shop"] for role in ("implemented", "verified", "documented")}
WHOLE = {
    "id": "",
    "status": "approved",
    **dict.fromkeys(("description", "rationale", "fretish"), "It adds (shop/a.py:2)."),
    **dict.fromkeys(("version", "component", "priority", "category", "req_type", "title"), "shop"),
    "parent": "STK-1",
    "tags": ["a"],
    "references": ["shop/a.py:1"],
    "traces": {
        "satisfies": ["STK-1"],
        "components": ["web", "shop"],
        **dict.fromkeys(("reviewed_at", "reviewed_by", "reviewed_fingerprint"), "2020-01-01"),
        **_EXTRA,
    },
    "verification": {
        "assurance_level": "A",
        "review": dict.fromkeys(("status", "reviewer", "reviewed_at", "fingerprint"), "approved"),
        "impact_reviews": [_REVIEW | {"reviewer": "a", "reason": "b", "reviewed_at": "2020-01-01"}],
    },
    "history": {"created_by": "author", "last_modified_at": "2020-01-01T00:00:00Z"},
    "stakeholder": {
        "story": "a",
        "acceptance_criteria": [{"id": "AC-1", "text": "a", "derived_reqs": ["SW-1"]}],
    },
    "interface": {
        "caller": "web",
        "callee": "shop",
        "signature": "GET /a",
        **dict.fromkeys(("type", "protocol", "producer", "owner", "version", "risk_tier"), "http"),
        **{key: ["a"] for key in ("assumptions", "guarantees", "consumer")},
    },
    "lifecycle": {"superseded_by": None, "change_history": [{"date": "2020-01-01", "to": "draft"}]},
    "audit_ignore": [{"check": "orphan_code_clean", "reason": "a", "expires": "2999-01-01"}],
}
WRONG = [
    *(
        None,
        "",
        " ",
        "text",
        "SW-1",
        "INT-2",
        "superseded",
        "2021-02-30",
        "a\0b",
        "../..:",
        "/",
        "#",
    ),
    *([], [None], [""], ["a", ["b"]], [{"a": "b"}], [{}], {}, {"a": None}, {"id": {"a": ["b"]}}),
]
COMMANDS = (
    "req show {}¦req show {} --format json¦req list¦trace matrix¦trace matrix --format json¦"
    "audit --format html¦audit --format sarif¦trace coverage¦trace suspect¦trace impact {}¦"
    "interface list¦interface show INT-1¦interface icd¦"
    "graph¦req approve {} --by a --reason a --dry-run¦"
    "req retire {} --reason a --by a --dry-run¦"
    "req supersede {} --replacement INT-2 --by a --reason a --dry-run¦"
    ""
    ""
    "trace review {} --by a --reason a --dry-run¦export ../a.csv¦export ../a.reqif"
)


def shapes(choices):
    """Runs in a scratch folder, with the real commands."""
    command = choices.pick(pieces(COMMANDS))
    identifiers = ["STK-1", "SW-1", "INT-1", "INT-2"]
    chosen = choices.pick(identifiers[:3])
    files = {name: json.loads(json.dumps(WHOLE)) | {"id": name} for name in identifiers}
    changes = []
    for _ in range(1 + choices.below(12)):
        keys, parent = choices.pick(list(_places(files[chosen]))[1:])
        parent[keys[-1]] = copy.deepcopy(choices.pick(WRONG))
        changes.append((keys, parent[keys[-1]]))
    contents = {
        "proof.yaml": CONFIG.encode(),
        "shop/a.py": b"# Implements: SW-1\ndef add():\n    pass\n",
        "web/test_a.py": b"import shop.a\n# Verifies: SW-1, INT-1\ndef test_add():\n    pass\n",
        **{f"{n[:-2].lower()}/requirements/{n}.req.yaml": dump(d) for n, d in files.items()},
    }
    for name, content in contents.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
    choices.shown = repr((command, chosen, changes))
    for check in json.loads(_proof("audit --format json"))["checks"]:
        require(check["status"] != "crashed", f"{check['id']} {check['summary'][:70]}")
    _proof(command.format(chosen))


def _proof(command):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        run(command.split())
    require("--help`" not in err.getvalue(), f"the harness misspells {command}: {err.getvalue()}")
    return out.getvalue()


TARGETS = {
    target.__name__: target for target in (annotations, citations, building, splicing, shapes)
}


def fuzz(target, seconds, seed):
    finds, runs = {}, 0
    scratch = Path(tempfile.mkdtemp())
    os.environ.update(PROOF_DEBUG="1", PROOF_CACHE_DIR=str(scratch / "cache"))
    (scratch / "project").mkdir()
    os.chdir(scratch / "project")

    def one(data):
        nonlocal runs
        runs += 1
        choices = Choices(data)
        try:
            target(choices)
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            crash = f"{type(error).__name__} at {Path(where.filename).name}:{where.lineno}"
            kind = str(error) if isinstance(error, Find) else crash
            finds[kind] = sorted({*finds.get(kind, ()), choices.shown}, key=len)[:4]
        if time.process_time() > seconds:
            report(target.__name__, runs, finds)
            shutil.rmtree(scratch)
            os._exit(bool(finds))  # The fuzzer never returns.

    flags = [f"-seed={seed}", "-max_len=64", "-len_control=0", "-verbosity=0"]
    atheris.Setup([sys.argv[0], *flags], one, custom_mutator=mutate)
    atheris.Fuzz()


def mutate(data, longest, seed):
    """Regular expressions give the fuzzer no coverage to follow, so half of the inputs are new."""
    generator = random.Random(seed)
    if generator.random() < 0.5:
        return atheris.Mutate(data, longest)
    return generator.randbytes(generator.choice([6, 12, 24, longest]))


def report(name, runs, finds):
    print(f"{name}: {runs:,} runs, {time.process_time():.0f} s of CPU, {len(finds)} kinds of find")
    for kind, examples in sorted(finds.items()):
        print(kind, *examples, sep="\n    ")
    sys.stdout.flush()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    fuzz(TARGETS[options.target], options.seconds, options.seed)
