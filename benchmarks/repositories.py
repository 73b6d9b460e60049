"""Times an audit of many repositories beside one that holds the same contracts, code and APIs.

python benchmarks/repositories.py [--repositories 50] [--contracts 200] [--runs 3]

Each service has an OpenAPI file, a file of code, and a contract for each of its calls. Half of the
calls go to the first service, whose repository is the one that is audited, and half to the next.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from trees import commit, write

AUDIT = (str(Path(sys.executable).with_name("proof")), "audit")
SPECS = "  specs: [{path: specs/interface, prefix: INT, type: interface}]\n"
HUB = "s0"


def callee_of(service: int, call: int, count: int) -> str:
    return HUB if service and call % 2 else f"s{(service + 1) % count}"


def api(operations: int, fields: tuple[str, ...] = ("id", "total")) -> str:
    """Only the first operation has the `fields`."""

    def operation(names: tuple[str, ...]) -> dict[str, object]:
        properties = {name: {"type": "string"} for name in names}
        schema = {"type": "object", "required": list(names), "properties": properties}
        answer = {"description": "ok", "content": {"application/json": {"schema": schema}}}
        return {"get": {"responses": {"200": answer}}}

    paths = {f"/r{n}/{{id}}": operation(fields if n == 1 else ("id",)) for n in range(operations)}
    return json.dumps({"openapi": "3.0.3", "paths": paths}, indent=1)


def write_service(root: Path, service: int, count: int, contracts: int, first_id: int) -> str:
    """Its entry in `components`."""
    name, code = f"s{service}", "import requests\n"
    for call in range(contracts):
        identifier, callee = f"INT-{first_id + call:05}", callee_of(service, call, count)
        write(
            root / f"specs/interface/requirements/{identifier}.req.yaml",
            f"id: {identifier}\nstatus: approved\ndescription: The call shall be answered.\n"
            f'interface: {{caller: {name}, callee: {callee}, signature: "GET /r{call}/{{id}}"}}\n',
        )
        code += f"\n# Implements: {identifier}\ndef call{call}(key):\n"
        code += f'    return requests.get(f"http://{callee}/r{call}/{{key}}")\n'
    write(root / name / "client.py", code)
    write(root / name / "openapi.json", api(contracts))
    return f"    {name}: {{paths: [{name}], provides: [{name}/openapi.json]}}\n"


def write_one(root: Path, count: int, contracts: int) -> Path:
    parts = "".join(write_service(root, n, count, contracts, n * contracts) for n in range(count))
    write(root / "proof.yaml", f"project:\n{SPECS}  components:\n{parts}")
    commit(root)
    return root


def write_many(top: Path, count: int, contracts: int) -> Path:
    """Every repository names every other."""
    for service in range(count):
        root = top / f"s{service}"
        part = write_service(root, service, count, contracts, 0)
        named = "".join(f"    s{n}: {{path: ../s{n}}}\n" for n in range(count) if n != service)
        settings = f"project:\n{SPECS}  components:\n{part}  repositories:\n{named}"
        write(root / "proof.yaml", settings)
        commit(root)
    return top / HUB


def consumers_named(root: Path) -> int:
    check = ("--since=HEAD", "--check=interface_changes_compatible", "--format=json")
    report = json.loads(subprocess.run([*AUDIT, *check], cwd=root, capture_output=True).stdout)
    return sum(len(x["requirements"]) for each in report["checks"] for x in each["findings"])


def cpu_seconds(root: Path, more: tuple[str, ...]) -> float:
    """With those of git and of worker processes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    status = subprocess.run([*AUDIT, *more], cwd=root, capture_output=True).returncode
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if status not in (0, 1):
        sys.exit(f"the audit exited with {status} in {root}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repositories", type=int, default=50)
    parser.add_argument("--contracts", type=int, default=200)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    size = options.repositories, options.contracts
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        os.environ["PROOF_CACHE_DIR"] = str(work / "cache")
        roots = write_one(work / "one", *size), write_many(work / "many", *size)
        for root in roots:
            write(root / HUB / "openapi.json", api(options.contracts, ("id",)))
        named = [consumers_named(root) for root in roots]
        if named != [options.repositories - 1] * 2:
            sys.exit(f"the removed field should name every other service, and named {named}")
        print("| Audit | One repository | Several | Ratio |\n|---|--:|--:|--:|")
        for label, more in (
            ("With no cache", ("--no-cache",)),
            ("Cached", ()),
            ("Cached, with `--since`", ("--since=HEAD",)),
        ):
            for root in () if more else roots:
                cpu_seconds(root, more)
            runs = [[cpu_seconds(root, more) for root in roots] for _ in range(options.runs)]
            one, many = (statistics.median(column) for column in zip(*runs, strict=True))
            print(f"| {label} | {one:.1f} s | {many:.1f} s | {many / one:.2f} |", flush=True)


if __name__ == "__main__":
    main()
