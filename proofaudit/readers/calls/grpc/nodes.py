"""What each grammar calls the constructs through which a gRPC client is followed."""

FUNCTIONS = {
    *("function_definition", "function_declaration", "function_item", "function_expression"),
    *("method_definition", "method_declaration", "constructor_declaration", "arrow_function"),
    *("func_literal", "lambda", "lambda_expression", "closure_expression"),
}
# Node type → the field with the name, and the field with the value. A type is always in `type`.
ASSIGNMENTS = {
    "assignment": ("left", "right"),
    "assignment_expression": ("left", "right"),
    "assignment_statement": ("left", "right"),
    "short_var_declaration": ("left", "right"),
    "var_spec": ("name", "value"),
    "let_declaration": ("pattern", "value"),
    "variable_declarator": ("name", "value"),
    "init_declarator": ("declarator", "value"),
    "declaration": ("declarator", ""),
    "range_clause": ("left", "right"),
    "for_statement": ("left", "right"),
    "for_in_statement": ("left", "right"),
}
MEMBERS = {
    "field_declaration": ("name", ""),
    "property_declaration": ("name", "value"),
    "field_definition": ("property", "value"),
    "public_field_definition": ("name", "value"),
    "property_signature": ("name", ""),
    "keyed_element": ("key", "value"),
    "pair": ("key", "value"),
    "field_initializer": ("field", "value"),
    "keyword_argument": ("name", "value"),
}
PARAMETER_LISTS = {"parameters", "parameter_list", "formal_parameters", "lambda_parameters"}
CLASSES = {"class", "class_definition", "class_declaration", "abstract_class_declaration"}
BASE_LISTS = {"argument_list", "class_heritage", "base_list", "superclass"}
# A method that is only named counts as called: `retry(stub.Get, request)`.
ACCESSES = {
    *("attribute", "selector_expression", "member_expression", "member_access_expression"),
    *("subscript_expression", "method_reference"),
}
