// Coverage by level and component, and the matrix behind it.

function coverageView(parameters) {
  return [
    heading("Coverage", "Of live requirements. One is covered by a link of its own, or when all of its children are."),
    gaps("coverage", "results"),
    data.coverage && [
      data.results?.reports === 0 && notes(["No test report was read, so no test is known to pass. Give one with `--test-report PATH`."]),
      section("By level", 0, levelTable()),
      data.coverage.component.some((group) => group.name) && section("By component", 0, componentTable(parameters)),
    ],
  ];
}

const SHARE_COLUMNS = [
  { name: "code", title: "Linked to code", gap: "no code", shareOf: (row) => row.implemented },
  { name: "tests", title: "Linked to tests", gap: "no tests", shareOf: (row) => row.verified },
  { name: "passed", title: "Tests passed", shareOf: (row) => row.passed },
];

const shareColumns = () => SHARE_COLUMNS.slice(0, data.results?.passing ? 3 : 2);
const coverageRows = (kind) => data.coverage[kind].map((group, index) => ({ ...group, kind, passed: data.results?.passing?.[kind][index] }));

function coverageRow(row) {
  const matrix = (gap) => address("matrix", { ...(row.kind !== "total" && { [row.kind]: row.name }), gap });
  return h(row.kind === "total" ? "tr.total" : "tr",
    h("th", { scope: "row" }, row.name ? h("a", { href: matrix(), "data-row": true }, row.name) : h("span.muted", "(none)")),
    h("td.amount", number(row.live)),
    shareColumns().map(({ title, gap, shareOf }) => shareCell(title, shareOf(row), Boolean(row.name && gap) && matrix(gap))));
}

const levelTable = () =>
  h("table.coverage.stacks", tableHead("Level", "Live", ...shareColumns().map((column) => column.title)),
    h("tbody", ["level", "total"].flatMap(coverageRows).map(coverageRow)));

// It opens with the most gaps on top.
function componentTable(parameters) {
  const missing = (row) => shareColumns().reduce((sum, { shareOf }) => sum + shareOf(row).needed - shareOf(row).covered, 0);
  const fraction = ({ covered, needed }) => (needed ? covered / needed : 1);
  return sortedTable({
    selector: "table.coverage.stacks", view: "coverage", parameters, usual: "-gaps", rows: coverageRows("component"),
    columns: [
      { name: "name", title: "Component", keyOf: (row) => row.name },
      { name: "live", title: "Live", keyOf: (row) => row.live },
      ...shareColumns().map(({ name, title, shareOf }) => ({ name, title, keyOf: (row) => fraction(shareOf(row)) })),
      { name: "gaps", title: "Gaps", keyOf: missing },
    ],
    drawRow: (row) => fill(coverageRow(row), {}, [h("td.gaps", { "data-label": "Gaps" }, number(missing(row)))]),
  });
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
      h("td", { "data-label": "Code" }, matrixCell(`code ${r.id}`, linksOf(r).implements, implemented)),
      h("td", { "data-label": "Tests" }, matrixCell(`tests ${r.id}`, linksOf(r).verifies, verified),
        verdictsOf(r).map((x) => h("div", verdictState(x.state, `${x.method} `)))),
      hasResults && h("td", { "data-label": "Result" }, outcome && state(outcome)));
  };
  return [
    heading("Matrix", "Each requirement with its parents, code and tests."),
    gaps("links", "results"),
    data.links && listing({
      view: "matrix", parameters, noun: "requirement", items: requirements, arrange: idsFirst,
      textOf: (r) => [r.id, ...r.parents, ...[...linksOf(r).implements, ...linksOf(r).verifies].map(targetOf)].join("\n"),
      facets: [...REQUIREMENT_FACETS.slice(0, 3), { name: "gap", label: "Gap", valuesOf: gapsOf }],
      draw: (page) => h("table.matrix.stacks",
        tableHead("Requirement", "Parents", "Code", "Tests", ...(hasResults ? ["Result"] : [])), h("tbody", page.map(row))),
    }),
  ];
}

const MATRIX_LINKS = 3;

function matrixCell(key, links, covered) {
  if (!links.length) return covered && state(covered);
  const lines = (some) => [...groupBy(some, ([path]) => [path])].map(([path, inFile]) =>
    [h("div.mono.muted", path), inFile.map(([, , symbol]) => symbol && h("div.mono.symbol", symbol))]);
  const rest = links.length > MATRIX_LINKS + 1 ? links.slice(MATRIX_LINKS) : [];
  return [
    lines(links.slice(0, links.length - rest.length)),
    rest.length > 0 && fold("details", key, h("summary", `${number(rest.length)} more`), h("div"), () => lines(rest)),
  ];
}
