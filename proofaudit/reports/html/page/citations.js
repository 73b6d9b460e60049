// Each claim beside the lines that it cites.

function citationsView(parameters) {
  return [
    heading("Citations", "Each claim beside the lines it cites. “Unchanged” means the same text as when it was cited, not that the claim is true."),
    gaps("citations"),
    data.citations && [
      notes(data.citations.notes),
      listing({
        view: "citations", parameters, noun: "citation", items: data.citations.rows, size: 40,
        textOf: (row) => [row.file, row.cites, row.claim, row.reason].join("\n"),
        facets: [{ name: "state", label: "State", valuesOf: (row) => [row.state], wordFor: stateWord }],
        draw: (page) => page.map(citationCard),
      }),
    ],
  ];
}

function citationCard(row) {
  const owner = requirementByPath.get(row.file);
  const marking = (rest) => (text) => text.split(row.raw).map((part, index) => [index > 0 && h("mark", row.raw), rest(part)]);
  const claim = prose(row.claim, marking(withLinks), marking(String));
  return h("article.citation", { tabindex: -1, "data-row": true },
    h("div",
      h("p.origin", state(row.state), owner ? [idLink(owner.id), h("span.muted", `line ${row.line}`)] : h("span.mono.muted", `${row.file}:${row.line}`)),
      h("blockquote", claim),
      row.reason && h("p.reason", prose(row.reason)),
      row.moved && command("proof cite fix")),
    h("div",
      row.excerpt ? excerpt(row.excerpt, row.moved && "Cited") : h("p.empty", h("span.mono", row.cites), " names no lines to show."),
      row.moved && excerpt(row.moved, "Now at")));
}
