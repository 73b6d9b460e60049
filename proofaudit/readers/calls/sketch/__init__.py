"""Each source file as definitions, names and calls, alike in every language and framework."""

TEMPLATES = (".vue", ".svelte", ".astro")
"""Files whose `<script>` blocks are read as TypeScript."""
