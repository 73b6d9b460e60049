// Each claim beside the lines that it cites, as they were and as they are.

function citationsView(parameters) {
  return [
    heading("Citations", "Each claim beside the lines it cites. “Unchanged” means the same text as when it was cited, not that the claim is true."),
    gaps("citations"),
    data.citations && [
      notes(data.citations.notes),
      listing({
        view: "citations", parameters, noun: "citation", items: data.citations.rows, size: 40,
        textOf: (row) => [row.file, row.cites, (row.claim ?? []).map(([text]) => text).join(""), row.reason].join("\n"),
        facets: [{ name: "state", label: "State", valuesOf: (row) => row.states, wordFor: stateWord }],
        draw: (page) => page.map((row) => citationCard(row)),
      }),
    ],
  ];
}

function claimOf(row) {
  const marked = (text, rest) => text.split(row.raw).map((part, index) => [index > 0 && h("mark", row.raw), rest(part)]);
  return (row.claim ?? []).map(([text, ...styles]) =>
    styles.reduceRight((inner, style) => h(style, inner), marked(text, styles.includes("code") ? String : withLinks)));
}

// Within a finding, that has the command and needs no link.
function citationCard(row, isInFinding = false) {
  const owner = requirementByPath.get(row.file);
  const hasMoved = row.states.includes("moved");
  return h("article.citation", { tabindex: -1, "data-row": !isInFinding },
    h("div",
      h("p.origin", row.states.map((name) => state(name)),
        owner ? [idLink(owner.id), h("span.muted", `line ${row.line}`)] : h("span.mono.muted", `${row.file}:${row.line}`),
        !isInFinding && row.findings?.map((id) => h("a", { href: address("findings", { id }) }, "finding"))),
      h("blockquote", claimOf(row)),
      row.reason && h("p.reason", hasMoved && "Moving it does not mend it: ", prose(row.reason)),
      hasMoved && !isInFinding && command("proof cite fix")),
    h("div", citedLines(row)));
}

function citedLines({ file, line, cites, named, then, now, meant = [] }) {
  if (!(named || then || now || meant.length)) return h("p.empty", h("span.mono", cites), " names no lines to show.");
  const today = (label) => excerpt(named, label);
  return [
    then && excerpt(then, `Then, in ${then.commit.slice(0, 9)}`, now),
    now && excerpt(now, "Now at", then),
    named && (now
      ? fold("details.reason", `${file}:${line} ${cites}`, h("summary", "What the cited numbers hold now"), h("div"), today)
      : today((then || meant.length > 0) && "Now")),
    meant.map((place) => excerpt(place, "It may mean")),
  ];
}
