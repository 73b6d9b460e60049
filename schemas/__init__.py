"""JSON Schemas of the files that proofaudit reads and the JSON that it prints."""
