"""Input past each limit of docs/limits.md is refused under a cap on memory and time."""

import io
import os
import resource
import zipfile

import openpyxl
import pytest

HUGE = None
REQIF = "<REQ-IF xmlns='http://www.omg.org/spec/ReqIF/20110401/reqif.xsd'>"
TESTS = ["audit", "--check", "tests_pass", "--test-report", "{}"]


def archive(count, size):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for number in range(count):
            with file.open(f"{number}.reqif", "w") as member:
                for _ in range(size):
                    member.write(bytes(2**20))
    return stream.getvalue()


def wide_workbook():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["ID", "Description"])
    for row in range(2, 1300):
        book.active.cell(row, 16_384, "x")
    book.save(stream)
    return stream.getvalue()


CASES = {
    "mapping": ("proof.import.yaml", HUGE, ["import", "proof.yaml"], "1 MiB"),
    "doorstop item": ("reqs/REQ001.yml", HUGE, ["import", "reqs"], "8 MiB"),
    "elements": ("a.reqif", lambda: REQIF + "<a/>" * 10_000_001, ["import", "{}"], "10,000,000"),
    "cells": ("a.xlsx", wide_workbook, ["import", "{}"], "20,000,000"),
    "config": ("proof.yaml", HUGE, ["audit"], "1 MiB"),
    "waivers": ("proof.waivers.yaml", HUGE, ["audit"], "4 MiB"),
    "id": (
        "specs/system/x.req.yaml",
        lambda: f"id: {'x' * 201}\nstatus: draft",
        ["validate"],
        "200",
    ),
    "source": ("a.go", HUGE, ["audit", "--fail-level", "warn", "--stage", "impl"], "16 MiB"),
    "document": ("a.md", HUGE, ["cite", "check", "{}"], "16 MiB"),
    "citations": ("a.md", lambda: "a.go:1 " * 200_000, ["cite", "check", "{}"], "20,000"),
    "report": ("r.xml", HUGE, TESTS, "256 MiB"),
    "report depth": ("r.xml", lambda: "<testsuite>" * 100_000, TESTS, "256"),
    "answers": ("a.jsonl", HUGE, ["cite", "eval", "{}"], "256 MiB"),
    "import": ("a.csv", HUGE, ["import", "{}"], "256 MiB"),
    "cell": ("a.csv", lambda: f"ID,Description\nA,{'x' * 2**21}\n", ["import", "{}"], "1,048,576"),
    "rows": ("a.csv", lambda: "ID,Description\n" + "A,x\n" * 600_000, ["import", "{}"], "500,000"),
    "xml depth": ("a.reqif", lambda: REQIF + "<a>" * 100_000, ["import", "{}"], "256"),
    "entities": (
        "a.reqif",
        lambda: f'<!DOCTYPE a [<!ENTITY b "c">]>{REQIF}',
        ["import", "{}"],
        "DOCTYPE",
    ),
    "members": ("a.reqifz", lambda: archive(20_001, 0), ["import", "{}"], "20,000"),
    "unpacked": ("a.reqifz", lambda: archive(1, 513), ["import", "{}"], "512 MiB"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.mark.parametrize("case", CASES)
def test_refused_with_the_file_and_the_limit(tree, case):
    path, content, arguments, limit = CASES[case]
    tree.req("SYS-REQ-001")
    tree.write("reqs/.doorstop.yml", "settings: {prefix: REQ}")
    file = tree.write(path, content() if content else "")
    if content is HUGE:
        os.truncate(file, 4 * 2**30)
    outcome = tree.process(*(word.format(path) for word in arguments), preexec_fn=cap)
    file.unlink()
    said = outcome.out + outcome.err
    assert outcome.code in (1, 2, 3)
    assert path in said
    assert limit in said
    assert "Traceback" not in said
