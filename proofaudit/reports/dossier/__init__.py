"""The PDF and the manifest that are handed to an assessor."""
