// Findings, by check.

const OPEN_AT_MOST = 3;

function findingsView(parameters) {
  if (parameters.has("id")) {
    const found = data.findings.filter((finding) => finding.id === parameters.get("id"));
    return [
      heading("Finding", h("a", { href: address("findings") }, "All findings")),
      found.length ? findingGroups(found, found) : h("p.empty", "This audit has no such finding."),
    ];
  }
  return [
    heading("Findings"),
    listing({
      view: "findings", parameters, noun: "finding", items: data.findings, draw: findingGroups,
      textOf: (f) => [f.message, f.check, f.aside, f.places, f.requirements, f.details].flat().join("\n"),
      facets: [
        { name: "severity", label: "Severity", valuesOf: (f) => [f.state] },
        { name: "check", label: "Check", valuesOf: (f) => [f.check] },
      ],
    }),
  ];
}

function findingGroups(page, found) {
  const all = groupBy(found, (finding) => [finding.check]);
  // Runs, not groups: a check's waived findings come after all that count.
  const runs = [];
  for (const finding of page) {
    if (runs.at(-1)?.[0].check === finding.check) runs.at(-1).push(finding);
    else runs.push([finding]);
  }
  return runs.map((run) => {
    const { check } = run[0];
    const count = all.get(check).length;
    return h("section.group",
      h("h2", h("span.mono", check), h("span.count", run.length < count ? `${number(run.length)} of ${number(count)}` : number(count))),
      h("p.muted", prose(checkDescriptions.get(check))),
      run.map((finding) => findingRow(finding, found.length <= OPEN_AT_MOST)));
  });
}

function findingRow(finding, open = false) {
  const body = h("div.body");
  const draw = () => body.hasChildNodes() || setChildren(body, findingBody(finding));
  const [place = "", ...others] = finding.places;
  if (open) draw();
  return h("details.finding", { open, ontoggle: draw, onexpand: draw },
    h("summary", { "data-row": true },
      state(finding.state),
      h("span.message", prose(shorten(finding.message, 600), String)),
      h("span.place", { title: place }, place.split("/").at(-1), others.length > 0 && ` +${others.length}`)),
    body);
}

// A fix that ends in its only command leads into it, and does not say it twice.
function leadIn(fix, commands) {
  const ending = ` \`${commands[0]}\`.`;
  return commands.length === 1 && fix.endsWith(ending) ? `${fix.slice(0, -ending.length)}:` : fix;
}

function findingBody(finding) {
  const named = commandsIn(finding.fix);
  const commands = h("div.commands",
    (named.length ? named : [`proof audit --check ${shellWord(finding.check)} --verbose`]).map(command));
  const others = finding.places.slice(finding.excerpts.length);
  return [
    finding.aside && h("p.note", `This ${finding.severity} does not count: ${finding.aside}`),
    finding.comparison && comparison(finding, commands),
    finding.fix && h("p.advice", prose(leadIn(finding.fix, named))),
    commands,
    h("div.excerpts", finding.excerpts.map((place) => excerpt(place))),
    others.length > 0 && paged(others, (page) => h("p.mono.muted", "Also at ", page.join(", ")), 12),
    finding.details.length > 0 && paged(finding.details, (page) => h("ul.details", page.map((line) => h("li", line))), 8),
    h("div.related",
      paged(finding.requirements, (page) => joined(page.map(idLink), " "), 20),
      h("a", { href: address("findings", { id: finding.id }) }, "Link to this finding"),
      h("span.mono.muted", { title: "Fingerprint, for `proof waive --scope`" }, finding.id)),
  ];
}
