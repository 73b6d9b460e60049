// Each rewrite: progress by folder, what to port next, and its rows.

function mirrorsView(parameters) {
  return [
    heading("Mirrors", "What became of each function, type, requirement and contract of the old code. “Ported” means paired, not that the two behave alike."),
    gaps("mirrors"),
    data.mirrors && [
      data.mirrors.mirrors.map(mirrorSummary),
      section("Rows", 0, listing({
        view: "mirrors", parameters, noun: "row", items: ledgerRows(),
        textOf: (row) => [row.old, ...row.new].join("\n"),
        facets: [
          { name: "state", label: "State", valuesOf: (row) => [row.state], wordFor: stateWord },
          { name: "by", label: "Paired by", valuesOf: (row) => [row.paired_by ?? ""] },
          ...(data.mirrors.mirrors.length > 1 ? [{ name: "mirror", label: "Mirror", valuesOf: (row) => [row.mirror] }] : []),
        ],
        draw: (page) => h("table.stacks", tableHead("State", "Old", "New", "Paired by"), h("tbody", page.map(ledgerRow))),
      })),
    ],
  ];
}

// What needs work comes first.
function ledgerRows() {
  const order = ["drifted", "unported", "ported", "dropped", "new_only"];
  const added = data.mirrors.new_only.map((x) => ({ mirror: x.mirror, old: "", new: [x.new], state: "new_only" }));
  return [...data.mirrors.rows, ...added].sort((a, b) => order.indexOf(a.state) - order.indexOf(b.state));
}

function mirrorSummary(mirror) {
  const { cases } = mirror;
  const folderRow = (x) => h(x.folder ? "tr" : "tr.total",
    h("th", { scope: "row" }, x.folder ?? "total"),
    shareCell("Ported or dropped", { covered: x.total - x.unported, needed: x.total, percent: x.percent }),
    ["Unported", "Drifted", "Dropped"].map((label) => h("td.amount", { "data-label": label }, number(x[label.toLowerCase()]))));
  const nextRow = (step) => h("tr",
    h("td.mono", step.rows.map((name) => h("div", name))),
    h("td.amount", { "data-label": "Unported rows that need it" }, number(step.needed_by)));
  return [
    section(`${mirror.name}: ${mirror.old} → ${mirror.new}`, 0,
      [...mirror.unexamined, ...(cases?.faults ?? [])].map((text) => h("p.gap", text)),
      cases?.total > 0 && h("p.muted", `Cases: ${number(cases.agreeing)} of ${number(cases.total)} agreeing, ${number(cases.differing)} differing, ${number(cases.accepted)} differing on purpose, ${number(cases.lacking)} on one side only.`),
      paged([...mirror.folders, mirror.progress], (page) => h("table.coverage.stacks",
        tableHead("Folder", "Ported or dropped", "Unported", "Drifted", "Dropped"), h("tbody", page.map(folderRow))))),
    mirror.next.length > 0 && section("To port next", mirror.next.length,
      paged(mirror.next, (page) => h("table.stacks", tableHead("Needs nothing else that is unported", "Unported rows that need it"), h("tbody", page.map(nextRow))), 10)),
  ];
}

function ledgerRow(row) {
  return h("tr", { tabindex: -1, "data-row": true },
    h("td", state(row.state)),
    h("td", { "data-label": "Old" }, h("div.mono", requirementById.has(row.old) ? idLink(row.old) : row.old),
      row.diff && diffFigure(row.diff.split("\n"))),
    h("td", { "data-label": "New" }, row.new.map((name) => h("div.mono", name)),
      row.diff && row.new_locations.map(({ path, line }) => h("p.muted", "Bring the change to ", h("span.mono", `${path}:${line}`))),
      row.candidates?.length > 0 && h("p.muted", `Might be ${row.candidates.join(", ")}`)),
    h("td", { "data-label": "Paired by" }, row.paired_by,
      row.decision && h("p.muted", `${row.decision.by}: ${row.decision.reason}`)));
}
