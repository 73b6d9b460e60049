// The page of one requirement.

const LONG_STATEMENT = 500;

function requirementView(_, id) {
  const r = requirementById.get(id);
  if (!r) return heading("No such requirement", `${id} is not in this audit. `, h("a", { href: address("requirements", { q: id }) }, "Search for it"));
  const links = linksOf(r);
  const findings = findingsOf(r);
  const replaced = idsOf(predecessors.get(id));
  const citations = (requirementByPath.get(r.path) && citationsByFile.get(r.path)) || [];
  const unlessEmpty = (title, items, draw) => items.length > 0 && section(title, items.length, draw(items));
  return [
    h("header.heading",
      h("p.eyebrow", h("a", { href: address("requirements") }, "Requirements"), " / ",
        h("a", { href: address("requirements", { level: r.level }) }, r.level)),
      h("h1.mono", { tabindex: -1 }, r.id),
      r.title && h("p.totals", r.title)),
    r.repository && h("p.note", `It belongs to the repository ${r.repository}. This audit checks only where it meets this project.`),
    r.closed && h("p.gap", `This requirement is ${r.status}`, r.replacement && [", and replaced by ", idLink(r.replacement)], "."),
    reviewsById.get(id)?.causes && h("p.gap", "It is suspect: ", withLinks(reviewsById.get(id).causes), "."),
    h("div.sheet",
      h("div.lead",
        h(r.text.length > LONG_STATEMENT ? "p.statement.long" : "p.statement", r.text ? prose(r.text) : h("span.muted", "It has no description.")),
        r.rationale && h("p.rationale", h("b", "Rationale. "), prose(r.rationale))),
      h("aside", { "aria-label": "Facts" }, facts(r)),
      h("div.rest",
        unlessEmpty("Findings", findings, () => paged(findings, (page) => page.map((f) => findingRow(f)), 10)),
        fieldSection("Contract", r, "interface."),
        unlessEmpty("Changes to its operations", changesById.get(id) ?? [], (changes) => paged(changes, changeTable, 10)),
        fieldSection("Stakeholder", r, "stakeholder."),
        unlessEmpty("Acceptance criteria", r.criteria, (criteria) =>
          definitions(criteria.map(([name, text, derived]) => [name, [prose(text), h("p.muted", withLinks(derived))]]))),
        section("Neighbourhood", 0, neighbourhood(r)),
        unlessEmpty("Parents", r.parents, requirementTable),
        unlessEmpty("Children", childrenOf(r), requirementTable),
        ...linksByKind(r).map(([title, ids]) => section(title, ids.length, requirementTable(ids))),
        unlessEmpty("Replaces", replaced, requirementTable),
        gaps("links", "results", "coverage", "reviews", "signoffs"),
        approvalSection(r),
        verdictSection(r),
        unlessEmpty("Code", links.implements, linkList),
        unlessEmpty("Tests", links.verifies, (tests) => [
          data.results?.reports === 0 && h("p.note", "No test report was read, so none is known to pass."),
          linkList(tests, asMap(resultsById.get(id)?.tests)),
        ]),
        unlessEmpty("Documents", links.documents, linkList),
        citations.length > 0 && section("Citations", citations.length, paged(citations, (page) => page.map((row) => citationCard(row)), 3)),
        unlessEmpty("History", historyOf(r), (events) => paged(events, historyList, 6)))),
  ];
}

const definitions = (pairs) => h("dl", pairs.filter(([, value]) => value).map(([name, value]) => h("div", h("dt", name), h("dd", value))));
const fieldName = (key) => key.replaceAll("_", " ").replaceAll(".", " › ");
const hasOwnSection = (key) => /^(interface|stakeholder)\./.test(key);

function linksByKind(r) {
  // A kind may be a noun, as `affected_requirements` is, so it goes in no sentence.
  const titleOf = ([source, , kind]) => [`Links ${source === r.id ? "from" : "to"} it: ${fieldName(kind)}`];
  return [...groupBy(r.crossLinks, titleOf)].map(([title, links]) => [title, links.map(([source, target]) => (source === r.id ? target : source))]);
}

function fieldSection(title, requirement, prefix) {
  const fields = requirement.fields.filter(([key]) => key.startsWith(prefix));
  return fields.length > 0 && section(title, 0, definitions(fields.map(([key, value]) => [fieldName(key.slice(prefix.length)), prose(value)])));
}

const changeTable = (changes) =>
  h("table.stacks", tableHead("Verdict", "Operation", "Change"), h("tbody", changes.map(([verdict, operation, what, since, why]) =>
    h("tr", h("td", state(verdict)), h("td.mono", operation),
      h("td", what, h("p.muted", `since ${since}`, why && `; ${why}`))))));

function facts(r) {
  const [implemented, verified] = coverageById.get(r.id) ?? [];
  const optional = (name) => name && state(name);
  const others = r.fields.filter(([key]) => !hasOwnSection(key));
  return [
    definitions([
      ["Type", r.type],
      ["Status", r.status],
      ["Component", r.component && h("a", { href: address("requirements", { component: r.component }) }, r.component)],
      ["Linked to code", optional(implemented)],
      ["Linked to tests", optional(verified)],
      ["Own tests", optional(resultsById.get(r.id)?.outcome)],
      ["Review", optional(reviewsById.get(r.id)?.state)],
      ["Contract files", optional(freshnessById.get(r.id))],
    ]),
    h("p.mono.muted", r.path),
    others.length > 0 && fold("details.fields", "fields", h("summary", counted(others.length, "other field")), h("div"), () =>
      definitions(others.map(([key, value]) => [fieldName(key), prose(value)]))),
  ];
}

function linkList(links, results = new Map()) {
  const entry = ([path, line, symbol]) => {
    const [outcome, reason] = results.get(targetOf([path, line, symbol])) ?? [];
    return h("li", h("span.line", line), h("span.mono", symbol ?? h("span.muted", "the whole file")),
      outcome && state(outcome), reason && h("p.reason", reason));
  };
  // A failure must not hide behind "Show more".
  const failed = (link) => results.get(targetOf(link))?.[0] === "failed";
  return paged([...links].sort((a, b) => failed(b) - failed(a)), (page) =>
    [...groupBy(page, ([path]) => [path])].map(([path, inFile]) => h("div.file", h("h3.mono", path), h("ul", inFile.map(entry)))), 12);
}

function historyOf(requirement) {
  const time = ([at]) => Date.parse(at) || 0;
  const events = [...requirement.history, ...(reviewsById.get(requirement.id)?.events ?? [])];
  return events.reverse().sort((a, b) => time(b) - time(a));
}

const historyList = (events) =>
  h("ol.history", events.map(([at, what, by, why]) =>
    h("li", dayOf(at),
      h("div", h("b", what), by && h("span.muted", ` by ${by}`), why && h("p", prose(why))))));
