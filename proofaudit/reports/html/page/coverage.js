// Coverage by level and component, and the matrix behind it.

function coverageView() {
  return [
    heading("Coverage", "Of live requirements. One is covered by a link of its own, or when all of its children are."),
    gaps("coverage", "results"),
    data.coverage && [
      data.results?.reports === 0 && notes(["No test report was read, so no test is known to pass. Give one with `--test-report PATH`."]),
      section("By level", 0, coverageTable("Level", "level", "total")),
      data.coverage.component.some((group) => group.name) && section("By component", 0, coverageTable("Component", "component")),
    ],
  ];
}

function coverageTable(title, ...kinds) {
  const passing = data.results?.passing;
  const row = ({ kind, group, index }) => {
    const matrix = (gap) => address("matrix", { ...(kind !== "total" && { [kind]: group.name }), gap });
    const hasName = Boolean(group.name);
    return h(kind === "total" ? "tr.total" : "tr",
      h("th", { scope: "row" }, hasName ? h("a", { href: matrix(), "data-row": true }, group.name) : h("span.muted", "(none)")),
      h("td.amount", number(group.live)),
      shareCell("Linked to code", group.implemented, hasName && matrix("no code")),
      shareCell("Linked to tests", group.verified, hasName && matrix("no tests")),
      passing && shareCell("Tests passed", passing[kind][index]));
  };
  const rows = kinds.flatMap((kind) => data.coverage[kind].map((group, index) => ({ kind, group, index })));
  return paged(rows, (page) => h("table.coverage.stacks",
    tableHead(title, "Live", "Linked to code", "Linked to tests", ...(passing ? ["Tests passed"] : [])),
    h("tbody", page.map(row))));
}

function shareCell(label, { covered, needed, percent }, href) {
  if (!needed) return h("td.muted", { "data-label": label }, "not needed");
  const bar = h("span");
  bar.style.width = `${percent}%`;
  const missing = needed - covered;
  return h("td", { "data-label": label }, h("div.share",
    h("span.bar", { "aria-hidden": "true" }, bar),
    h("span.amount", `${percent}%`),
    h(href && missing ? "a" : "span.muted", { href: missing > 0 && href }, `${number(covered)} of ${number(needed)}`)));
}

function gapsOf(requirement) {
  const [implemented, verified] = coverageById.get(requirement.id) ?? [];
  const outcome = resultsById.get(requirement.id)?.outcome;
  return [
    implemented === "missing" && "no code",
    verified === "missing" && "no tests",
    outcome && outcome !== "passed" && "tests not passed",
  ].filter(Boolean);
}

function matrixView(parameters) {
  const hasResults = data.results?.reports > 0;
  const row = (r) => {
    const [implemented, verified] = coverageById.get(r.id) ?? [];
    const outcome = resultsById.get(r.id)?.outcome;
    return h("tr",
      h("td", rowLink(r.id), h("p.muted", r.status)),
      h("td", { "data-label": "Parents" }, r.parents.map((id) => h("div", idLink(id)))),
      h("td", { "data-label": "Code" }, matrixCell(linksOf(r).implements, implemented)),
      h("td", { "data-label": "Tests" }, matrixCell(linksOf(r).verifies, verified)),
      hasResults && h("td", { "data-label": "Result" }, outcome && state(outcome)));
  };
  return [
    heading("Matrix", "Each requirement with its parents, code and tests."),
    gaps("links", "results"),
    data.links && listing({
      view: "matrix", parameters, noun: "requirement", items: requirements, arrange: idsFirst,
      textOf: (r) => [r.id, ...r.parents, ...[...linksOf(r).implements, ...linksOf(r).verifies].map(targetOf)].join("\n"),
      facets: [...REQUIREMENT_FACETS.slice(0, 2), { name: "gap", label: "Gap", valuesOf: gapsOf }],
      draw: (page) => h("table.matrix.stacks",
        tableHead("Requirement", "Parents", "Code", "Tests", ...(hasResults ? ["Result"] : [])), h("tbody", page.map(row))),
    }),
  ];
}

const MATRIX_LINKS = 3;

function matrixCell(links, covered) {
  if (!links.length) return covered && state(covered);
  const lines = (some) => [...groupBy(some, ([path]) => [path])].map(([path, inFile]) =>
    [h("div.mono.muted", path), inFile.map(([, , symbol]) => symbol && h("div.mono.symbol", symbol))]);
  const rest = links.length > MATRIX_LINKS + 1 ? links.slice(MATRIX_LINKS) : [];
  const folded = h("div");
  const draw = () => folded.hasChildNodes() || setChildren(folded, lines(rest));
  return [
    lines(links.slice(0, links.length - rest.length)),
    rest.length > 0 && h("details", { ontoggle: draw, onexpand: draw }, h("summary", `${number(rest.length)} more`), folded),
  ];
}
