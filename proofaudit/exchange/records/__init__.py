"""The fields, words and tables that import and export share."""
