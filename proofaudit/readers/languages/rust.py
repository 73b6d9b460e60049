from proofaudit.readers.source.language import Language

RUST = Language(
    "rust",
    ".rs",
    "Rust",
    grammar="tree_sitter_rust:language",
    has_only_slash_comments=True,
    nodes={
        "comment": "line_comment block_comment",
        "prefix": "attribute_item",
        "function": "function_item function_signature_item macro_definition",
        "type": "struct_item enum_item union_item trait_item type_item impl_item",
        "module": "mod_item",
        "variable": "const_item static_item",
    },
    test_attribute=r"#\[(?:\w+::)*(?:test|rstest|test_case|quickcheck)\b|#\[cfg\(test\)",
)
