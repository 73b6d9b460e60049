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
        { name: "kind", label: "Kind", valuesOf: (f) => [f.follows.length ? "consequence" : "cause", ...(f.unseen ? ["blind spot"] : [])] },
        { name: "step", label: "Step", valuesOf: (f) => [String(f.step)], wordFor: (rank) => `step ${rank}`, onlyByLink: true },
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
  const [place = "", ...others] = finding.places;
  const summary = h("summary", { "data-row": true },
    state(finding.state),
    h("span.message", prose(shorten(finding.message, 600), String)),
    h("span.place", { title: place }, place.split("/").at(-1), others.length > 0 && ` +${others.length}`));
  return fold("details.finding", finding.id, summary, h("div.body"), () => findingBody(finding), open);
}

// A fix that ends in its only command leads into it, and does not say it twice.
function leadIn(fix, commands) {
  const ending = ` \`${commands[0]}\`.`;
  return commands.length === 1 && fix.endsWith(ending) ? `${fix.slice(0, -ending.length)}:` : fix;
}

// The exact commands where the check gave them, or else those that its advice names.
function commandsOf({ commands, fix, check, requirements: [id, ...others] }) {
  if (commands.length) return commands;
  const named = commandsIn(fix).map((line) =>
    shellWords(line).map((word) => (word === "ID" && id && !others.length ? shellWord(id) : word)).join(" "));
  return named.length ? named : [`proof audit --check ${shellWord(check)} --verbose`];
}

const relatedFindings = (title, findings = []) => findings.length > 0 &&
  paged(findings, (page) => h("ul.kin", h("li.muted", title), page.map(({ id, message }) =>
    h("li", h("a", { href: address("findings", { id }) }, prose(shorten(message, 200), String))))), 5);

function evidenceOf(finding) {
  const citations = citationsByFinding.get(finding.id);
  if (citations) return paged(citations, (page) => page.map((row) => citationCard(row, true)), 3);
  const others = finding.places.slice(finding.excerpts.length);
  return [
    h("div.excerpts", finding.excerpts.map((place) => excerpt(place))),
    others.length > 0 && paged(others, (page) => h("p.mono.muted", "Also at ", page.join(", ")), 12),
    finding.details.length > 0 && paged(finding.details, (page) => h("ul.details", page.map((line) => h("li", line))), 8),
  ];
}

function findingBody(finding) {
  const lines = commandsOf(finding);
  const commands = h("div.commands", lines.map((line) => command(line)));
  return [
    finding.aside && h("p.note", `This ${finding.severity} does not count: ${finding.aside}`),
    relatedFindings("It follows from:", finding.follows.map((id) => findingById.get(id))),
    finding.comparison && comparison(finding, commands),
    finding.fix && h("p.advice", prose(leadIn(finding.fix, lines))),
    commands,
    evidenceOf(finding),
    relatedFindings("These follow from it:", followersById.get(finding.id)),
    h("div.related",
      paged(finding.requirements, (page) => joined(page.map(idLink), " "), 20),
      h("a", { href: address("findings", { id: finding.id }) }, "Link to this finding"),
      h("span.mono.muted", { title: "Fingerprint, for `proof waive --scope`" }, finding.id)),
  ];
}
