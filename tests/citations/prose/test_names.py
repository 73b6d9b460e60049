def test_a_part_of_a_hyphenated_id_is_no_symbol(tree):
    tree.write("a.py", "# SYS-REQ-035\n" + "\n" * 80 + "def delete():\n    return 1\n")
    tree.write("a.md", "It is covered (`SYS-REQ-035`, `a.py:83`).\n")
    result = tree.proof("cite", "check", "a.md", "--format", "json").json("citations")
    assert (len(result["citations"]), result["failed_citations"]) == (1, [])
