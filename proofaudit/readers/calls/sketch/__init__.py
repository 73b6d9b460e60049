"""Each source file as definitions, names and calls, alike in every language and framework."""

TEMPLATES = (".vue", ".svelte", ".astro")
"""Files whose `<script>` blocks are read as TypeScript."""
BLAZOR = ".razor"
"""A page whose `@code` block is read as C#."""
PAGES = (
    *(".html", ".htm", ".xhtml", ".cshtml", ".jsp", ".erb", ".ejs", ".hbs", ".handlebars", ".ftl"),
    *(".mustache", ".liquid", ".twig", ".njk", ".jinja", ".jinja2", ".gohtml", BLAZOR),
)
"""Files with code inside that are no program's source, and that a server may fill in."""
