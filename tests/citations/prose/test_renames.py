from proofaudit.citations.prose.parsing.parser import find_mentions


def code(name):
    return "".join(f"def {name}_{n}():\n    return {name!r} * {n}\n" for n in range(6))


def test_a_bare_line_number_gets_its_path_if_it_would_name_the_old_file(tree):
    tree.write("old.py", code("first"))
    tree.write("docs/a.md", "See old.py:1-2. Later in old.py, `:5-6` does the same.\n")
    tree.commit()
    tree.git("mv", "old.py", "new.py")
    tree.commit()
    assert tree.proof("cite", "fix").code == 0
    fixed = "See new.py:1-2. Later in old.py, `new.py:5-6` does the same.\n"
    assert tree.read("docs/a.md") == fixed


def test_an_escaped_dash_is_no_part_of_a_path():
    [mention] = find_mentions("a.req.yaml", 'description: "It adds\\u2013a.go:3\\u20135."\n')
    assert (mention.source, mention.start_line, mention.end_line) == ("a.go", 3, 5)
