import json

import pytest

from proofaudit.readers.calls.dependencies import read_imports
from proofaudit.readers.imports.go_modules import GoModules
from proofaudit.readers.imports.python_modules import PythonModules
from proofaudit.readers.imports.script_modules import ScriptModules
from proofaudit.readers.imports.source_tree import SourceTree


def imported(resolver, files, path, source):
    files = {name: x if isinstance(x, str) else json.dumps(x) for name, x in files.items()}
    tree = SourceTree([*files, path], files.__getitem__)
    modules = resolver(tree)
    names = read_imports(path, source.encode()).names
    found = [file for name, _ in names for file in modules.resolve(path, name)]
    assert tree.faults == []
    return found


PYTHON = dict.fromkeys(
    [
        *("src/shop/__init__.py", "src/shop/cart/__init__.py", "src/shop/pay/__init__.py"),
        *("src/shop/pay/card.py", "src/shop/json.py", "one/logger.py", "two/logger.py"),
        *("two/redis/__init__.py", "libs/money/code/money/__init__.py", "space/user/api.py"),
    ],
    "",
) | {"libs/money/pyproject.toml": "[tool.setuptools.packages.find]\nwhere = ['code']"}


# Verifies: SW-REQ-200
@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        ("src/shop/cart/a.py", "import shop.pay.card as c", ["src/shop/pay/card.py"]),
        ("src/shop/cart/a.py", "from shop import pay", ["src/shop/pay/__init__.py"]),
        ("src/shop/cart/a.py", "from ..pay import (card as c)", ["src/shop/pay/card.py"]),
        ("src/shop/cart/a.py", "from .. import pay", ["src/shop/pay/__init__.py"]),
        ("src/shop/cart/a.py", "def f():\n from ..pay.card import *", ["src/shop/pay/card.py"]),
        ("src/shop/a.py", "import json", []),
        ("one/a.py", "importlib.import_module('shop.pay')", ["src/shop/pay/__init__.py"]),
        ("one/a.py", "import logger", ["one/logger.py"]),
        ("one/a.py", "import redis", []),
        ("one/a.py", "import money", ["libs/money/code/money/__init__.py"]),
        ("one/a.py", "'''\nimport shop\n'''\n# import shop", []),
        ("space/auth/a.py", "from space.user import api", ["space/user/api.py"]),
        ("space/auth/a.py", "from user.api import get", ["space/user/api.py"]),
    ],
)
def test_python(path, source, expected):
    assert imported(PythonModules, PYTHON, path, source) == expected


GO = {
    "go.work": "use (\n\t./a // first\n\t./b\n)\n",
    "a/go.mod": 'module "x.io/a"\r\nreplace old.io/c v1.0.0 => ../c\r\n',
    "a/store/store.go": "",
    "a/store/store_test.go": "",
    "a/nested/go.mod": "module x.io/elsewhere",
    "a/nested/n.go": "",
    "b/go.mod": "module x.io/b/v2",
    "b/b.go": "",
    "c/go.mod": "module x.io/c",
    "c/util/u.go": "",
}


# Verifies: SW-REQ-200
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("x.io/a/store", ["a/store/store.go"]),
        ("x.io/b/v2", ["b/b.go"]),
        ("old.io/c/util", ["c/util/u.go"]),
        ("x.io/a/nested", []),
        ("other.io/a/store", []),
        ("x.io/astore", []),
        ("store", []),
    ],
)
def test_go(name, expected):
    source = f'package a\nimport (\n\t"fmt"\n\t_ "{name}"\n)'
    assert imported(GoModules, GO, "a/main.go", source) == expected


SCRIPTS = {
    "package.json": {"workspaces": ["packages/*", "!packages/old"]},
    "tsconfig.base.json": '{// all\n"compilerOptions": {"paths": {"@/*": ["./none/*", "./lib/*"],'
    '"@/ui/*": ["./packages/ui/src/*"],}}}',
    "app/tsconfig.json": {"extends": "../tsconfig.base"},
    "app/package.json": {"imports": {"#db": "./db.js"}, "dependencies": {"near": "file:../near"}},
    "app/db.js": "",
    "near/package.json": {"main": "entry"},
    "near/entry.js": "",
    "lib/money/index.ts": "",
    "lib/tax.ts": "",
    "packages/ui/package.json": {"name": "@shop/ui", "exports": {"./*": {"import": "./src/*.tsx"}}},
    "packages/ui/src/button.tsx": "",
    "packages/built/package.json": {"name": "built", "main": "dist/index.js"},
    "packages/old/package.json": {"name": "old"},
    "examples/react/package.json": {"name": "react"},
}


# Verifies: SW-REQ-200
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import { a } from '../lib/money'", ["lib/money/index.ts"]),
        ("export * from '../lib/tax.js'", ["lib/tax.ts"]),
        ("import type { T } from '@/tax'", ["lib/tax.ts"]),
        ("import b = require('@/ui/button')", ["packages/ui/src/button.tsx"]),
        ("await import(/* chunk */ `@shop/ui/button`)", ["packages/ui/src/button.tsx"]),
        ("const b = require('built')", ["packages/built/package.json"]),
        ("import '#db'", ["app/db.js"]),
        ("import 'near'", ["near/entry.js"]),
        ("import 'react'; import 'old'; load('../lib/tax'); // import '../lib/tax'", []),
    ],
)
def test_scripts(source, expected):
    assert imported(ScriptModules, SCRIPTS, "app/main.ts", source) == expected


def test_a_cycle_of_extends_ends_and_a_broken_manifest_is_reported():
    files = {"tsconfig.json": '{"extends": "./tsconfig.json"}', "package.json": "{\n]"}
    tree = SourceTree(files, files.__getitem__)
    assert ScriptModules(tree).resolve("a.ts", "x") == []
    assert [(fault.path, fault.line) for fault in tree.faults] == [("package.json", 2)]
