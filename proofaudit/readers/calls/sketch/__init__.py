"""Each source file as definitions, names and calls, alike in every language and framework."""

TEMPLATES = (".vue", ".svelte", ".astro")
"""Files whose `<script>` blocks are read as TypeScript."""
PAGES = (".html", ".htm", ".ejs", ".hbs", ".twig", ".njk", ".jinja", ".jinja2", ".gohtml")
"""The same for files that are no program's source, and that a server may fill in."""
