import pytest

from proofaudit.readers.mirrors.pieces import read_pieces


def digests(ending, text):
    pieces = read_pieces(f"a.{ending}", text.encode()).pieces
    assert pieces
    return {piece.parts: piece.digest for piece in pieces}


@pytest.mark.parametrize(
    ("ending", "before", "after"),
    [
        (
            "js",
            "function f(a){return g('it\\'s',a)}",
            'function f (a,) {\n // x\n return g("it\'s", a,);\n}',
        ),
        ("js", "function f(){if(a)b();else c()}", "function f(){if(a){b();}else{c();}}"),
        ("js", "function f(){return a&&b||c}", "function f(){return ((a&&b)||c);}"),
        ("js", "const f=x=>new A", "const f = (x) => new A();"),
        ("js", "function f(){g({'a':0XFF,b:.50})}", "function f(){g({a:0xff,b:0.5,})}"),
        (
            "js",
            "function f(){for(let i=0;i<3;i++)g(i)}",
            "function f(){for(let i=0;i<3;i++){g(i);}}",
        ),
        ("js", "class A{a(){} b(){}}", "class A{\nb(){}\na(){}\n}"),
        ("ts", "interface A {a: string, b: 1}", "interface A {\n a: string;\n b: 1;\n}"),
        ("ts", "type A = 'a' | 'b'", "type A =\n  | 'a'\n  | 'b';"),
        (
            "py",
            "def f(a):\n  return a, 'b'",
            'def f(\n    a,\n):\n    """Doc."""\n    return (a, "b")',
        ),
        ("py", "def f():\n  x = 1 + \\\n 2", "def f():\r\n\tx = (1 +\r\n\t\t2)  # y"),
        ("py", "class A():\n  x = 1", "class A:\n  '''Doc.'''\n  x = 1"),
        ("go", "package p\nfunc f() { a(); b(1) }", "package p\nfunc f() {\n a()\n b(\n1,\n)\n}"),
        ("rs", "fn f(){match a{A=>{b()},B=>c()}}", "fn f(){match a{A=>b(),B=>c(),}}"),
        ("java", "class A{void f(){if(a)b();}}", "class A{/** x */\nvoid f(){if(a){b();}}}"),
        ("c", "int f(){while(a)b();return(1);}", "int f()\n{\nwhile(a){b();}return 1;}"),
        ("cs", "class A{void F(){if(a)B();}}", "class A\n{\n/// x\nvoid F(){if(a){B();}}}"),
        ("rb", "def f\n  g('a')\nend", 'def f\n  # x\n  g("a")\nend'),
        ("php", "<?php function f(){g('a');}", '<?php\nfunction f()\n{\n g("a",);\n}'),
        ("js", "function f(){return `a ${b+c}`}", "function f(){return `a ${ b + c }`}"),
        ("py", "def f(): f'é {a+b[\"c\"]}'", "def f(): f\"é {a + b['c']}\""),
        ("py", "def f():\n with a as b, c: 1", "def f():\n with (a as b,\n c,): 1"),
        ("py", "def f():\n from a import b", "def f():\n from a import (\n b,\n)"),
        ("js", "function f(){g(/a/ig)}", "function f(){g(/a/gi)}"),
        ("py", "def f(): g('{a} ' f'{b}'\n 'c')", "def f(): g(f'{{a}} {b}c')"),
        ("c", 'void f(){g("a b" X "c");g("a b");}', 'void f(){g("a b" X "c");g("a "\n"b");}'),
        ("kt", "fun f(a: Int) { g(a); }", "fun f(\n a: Int,\n) {\n g(a)\n}"),
    ],
)
def test_what_a_formatter_does_is_no_change(ending, before, after):
    assert digests(ending, before) == digests(ending, after)


@pytest.mark.parametrize(
    ("ending", "template", "before", "after"),
    [
        ("js", "function f(){return %s}", "(a+b)*c", "a+b*c"),
        ("js", "function f(){g(%s)}", "'a b'", "'a  b'"),
        ("js", "function f(){g(%s)}", "'a'", "a"),
        ("js", "function f(){g(%s)}", "'// a'", "'// b'"),
        ("js", "function f(){g(%s)}", "/a/", "/a/i"),
        ("js", "function f(){g(%s)}", "`a${b}`", "`a${c}`"),
        ("js", "function f(){g(%s)}", "10", "100"),
        ("js", "function f(){g(%s)}", "()=>a", "()=>{a}"),
        ("js", "function f(){%s}", "if(a){b();c()}", "if(a)b();c()"),
        ("js", "function f(){%s}", "if(a){if(b)c()}else d()", "if(a)if(b)c();else d()"),
        ("js", "function f(){%s}", "for(a;;){}", "for(;a;){}"),
        ("js", "function f(){return%s1}", " ", "\n"),
        ("py", "def f():\n if a:\n  b()\n%sc()", " ", "  "),
        ("py", "def f(): return %s", "(a,)", "(a)"),
        ("py", "def f(): return %s", "f'{a}'", "'{a}'"),
        ("py", "def f(): return %s", "1.0", "1"),
        ("py", "@%s\ndef f(): 1", "cache", "property"),
        ("go", "package p\nfunc f%s {}", "(int)", "() int"),
        ("rs", "fn f(){ a()%s }", ";", ""),
        ("rs", "#[%s]\nfn f(){}", "inline", "cold"),
        ("rb", "def f\n g(%s)\nend", "'#{a}'", '"#{a}"'),
        ("py", "def f(): g(%s)", "'{a}' f'{b}'", "f'{a}{b}'"),
        ("py", "def f(): g(%s)", "'a' 'b'", "'a', 'b'"),
        ("js", "function f(){g(%s)}", "[,]", "[]"),
        ("js", "function f(){g(%s)}", "(a?.b).c", "a?.b.c"),
        ("js", "function f(){g(%s)}", "`${a('b c')}`", "`${a('b  c')}`"),
        ("js", "app.get('/a', () => { const b = %s })", "1", "2"),
        ("py", "def f(): return f'{%s}'", "a=", "a = "),
        ("py", "def f(): return f'{a:%s5}'", " >", ">"),
        ("go", "package p\nconst (\nA = iota\n%s\n)", "B\nC", "C\nB"),
        ("java", "class A{int x=%s;}", "1", "2"),
        ("c", "void f(){g(%s);}", "'a'", '"a"'),
    ],
)
def test_a_change_of_meaning_is_one(ending, template, before, after):
    assert digests(ending, template % before) != digests(ending, template % after)


def test_a_deep_tree_is_read():
    assert digests("js", f"function f(){{return {'+'.join('a' * 5000)}}}")
