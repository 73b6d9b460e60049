import pytest

from proofaudit.project.contracts.boundaries import survey
from proofaudit.project.load import load

C = {
    "lib/include/lib/api.h": "",
    "lib/time.h": "",
    "lib/config.h": "",
    "lib/wire.proto": "",
    "lib/twice.h": "",
    "other/twice.h": "",
    "other/only.h": "",
    "app/cmake/config.h.in": "",
}
JVM = {
    "app/pom.xml": "<artifactId>app</artifactId><dependency><artifactId>shop-lib</artifactId>",
    "lib/pom.xml": "<parent><artifactId>app</artifactId></parent><artifactId>shop-lib</artifactId>",
    "other/pom.xml": "<artifactId>other</artifactId>",
    "lib/Cart.java": "package shop.lib;\npublic class Cart { static class Line {} }",
    "lib/Split.java": "package shop.app;\nclass Split {}",
    "lib/Copy.java": "package shop.model;\nclass Copy {}",
    "app/Copy.java": "package shop.model;\nclass Copy {}",
    "lib/money.kt": "package shop.money\nfun <T> List<T>.total() = 0\ndata class Price(val a: Int)",
    "other/Stub.java": "package shop.stubs;\nclass Stub {}",
}
CSHARP = {
    "app/App.csproj": '<Project><ProjectReference Include="..\\lib\\Lib.csproj"/></Project>',
    "lib/Lib.csproj": "<Project/>",
    "other/Other.csproj": "<Project/>",
    "app/Globals.cs": "global using System.Text;\nglobal using Shop.Shared;",
    "app/Own.cs": "namespace Shop.Shared; class Own {}",
    "lib/Cart.cs": "namespace Shop.Lib { public record Cart(int Size); }",
    "lib/Money.cs": "namespace Shop.Shared;\npublic struct Money {}",
    "lib/Setup.cs": "namespace Microsoft.Extensions.Hosting;\n"
    "static class Setup { public static void AddShop(this IHost host) {} }",
    "other/Stub.cs": "namespace Shop.Stubs; public class Stub {}",
}
RUST = {
    "Cargo.toml": '[workspace.dependencies]\nshop-lib = {path = "lib"}',
    "app/Cargo.toml": '[dependencies]\nshop-lib.workspace = true\nother = "1"',
    "app/src/main.rs": "mod a; mod pay;",
    "app/src/pay/mod.rs": "",
    "lib/Cargo.toml": '[package]\nname = "shop-lib"',
    "lib/src/lib.rs": "pub mod cart;",
    "other/Cargo.toml": '[package]\nname = "other"',
    "other/src/lib.rs": "",
}
SAMPLES = {
    ("app/a.cpp", "C"): {
        '#include "../lib/time.h"': "lib",
        "  #  include <lib/api.h>": "lib",
        '#include "only.h"': "other",
        '#include "lib/wire.pb.h"': "lib",
        '#include <time.h>\n#include "config.h"\n#include <zlib.h>': "",
        '/*\n#include "only.h"\n*/\n#if 0\n#include "only.h"\n#endif': "",
        '#include "twice.h"': "?",
        "#include HEADER": "?",
    },
    ("app/A.java", "JVM"): {
        "import shop.lib.Cart.Line;": "lib",
        "import static shop.lib.Cart.*;": "lib",
        "import shop.lib.*;": "lib",
        "class A { shop.lib.Cart cart; }": "lib",
        "package shop.app;\nclass A extends Split {}": "lib",
        "package shop.app;\nimport x.Split;\nclass A extends Split {}": "",
        "import shop.model.Copy;\nimport shop.stubs.Stub;\nimport java.util.List;": "",
        '// import shop.lib.Cart;\nclass A { String s = "shop.lib.Cart"; Cart c; }': "",
    },
    ("app/a.kt", "JVM"): {
        "import shop.money.total": "lib",
        "import shop.money.Price as P": "lib",
        "import shop.lib.Cart": "lib",
    },
    ("app/A.cs", "CSHARP"): {
        "using Shop.Lib;": "lib",
        "using C = Shop.Lib.Cart;": "lib",
        "namespace Shop.App; class A { Lib.Cart cart; }": "lib",
        "class A { Money money; }": "lib",
        "builder.AddShop();": "lib",
        'using Shop.Shared; class A { Own own = x.Money; string s = @"Money\\"; }': "",
        "using Shop.Stubs; class A { Stub stub; }": "",
    },
    ("app/src/a.rs", "RUST"): {
        "use shop_lib::{cart::{self, Cart as C}, Money};": "lib",
        "fn f<'a>(x: &'a str) { shop_lib::cart::total(); }": "lib",
        "use crate::pay::Card;": "pay",
        "use super::{pay};": "pay",
        "mod inner { use super::pay; }": "",
        "use other::Thing; // shop_lib::x": "",
        "#[cfg(test)]\nmod tests { use shop_lib::A; fn f() {} }\nuse crate::pay;": "pay",
    },
}


# Verifies: SW-REQ-666
@pytest.mark.parametrize(("path", "files"), SAMPLES)
def test_which_component_a_source_imports(tree, path, files):
    """`?` stands for a place that is reported as not followed."""
    files, samples = globals()[files], SAMPLES[path, files]
    folders = {name: name for name in ("app", "lib", "other")}
    folders |= {"pay": "app/src/pay"} if files is RUST else {}
    entries = ", ".join(f"{name}: {{paths: [{folder}]}}" for name, folder in folders.items())
    tree.configure(f"components: {{{entries}}}")
    paths = {path.replace(".", f"{n}."): source for n, source in enumerate(samples)}
    for name, text in (files | paths).items():
        tree.write(name, text.encode())
    result = survey(load(tree.root))
    found = {source: set() for source in samples}
    for boundary in result.boundaries:
        for site in boundary.sites:
            found[paths[site.location.path]].add(boundary.callee)
    for spot in result.unfollowed:
        if "include" in spot.cause or "several components" in spot.cause:
            found[paths[spot.location.path]].add("?")
    assert {source: " ".join(callees) for source, callees in found.items()} == samples
    assert not result.faults


def test_a_lost_import_counts_only_where_it_could_lead_to_another_component(tree):
    tree.configure("components: {a: {paths: [a]}, b: {paths: [b]}}")
    tree.write("a/main.go", 'package main\nimport "x.io/b"\n')
    tree.write("b/main.py", "")
    assert survey(load(tree.root)).unfollowed == ()
    tree.write("b/b.go", "package b\n")
    assert [str(x.location) for x in survey(load(tree.root)).unfollowed] == ["a/main.go:1"]
