"""One module a format, each with an `ApiFormat` at its top level."""
