// The list of requirements.

const LONGEST_LISTED = 5000;
const REQUIREMENT_FACETS = [
  { name: "type", label: "Type", valuesOf: (r) => [r.type] },
  { name: "level", label: "Level", valuesOf: (r) => [r.level] },
  { name: "component", label: "Component", valuesOf: (r) => [r.component] },
  { name: "status", label: "Status", valuesOf: (r) => [r.status] },
  { name: "repository", label: "Repository", valuesOf: (r) => [r.repository] },
];

const requirementText = (r) =>
  [r.id, r.title, r.text, r.rationale, r.component, ...r.criteria.flat(), ...r.fields.map(([, value]) => value)].join("\n");

// Whoever types an id wants that requirement, before those that mention it.
function idsFirst(found, words) {
  if (words.length !== 1) return found;
  const closeness = (id) => (id === words[0] ? 0 : id.includes(words[0]) ? 1 : 2);
  const ranks = groupBy(found, (r) => [closeness(r.id.toLowerCase())]);
  return [0, 1, 2].flatMap((rank) => ranks.get(rank) ?? []);
}

function requirementsView(parameters) {
  return [
    heading("Requirements"),
    h("label.whole", h("input", { type: "checkbox", checked: recall("whole", false), onchange: ({ target }) => remember("whole", target.checked) }), "Whole statements"),
    listing({
      view: "requirements", parameters, noun: "requirement", items,
      textOf: requirementText, facets: REQUIREMENT_FACETS, arrange: idsFirst,
      draw: (page) => h("table.requirements.stacks",
        tableHead("Id", "Statement", "Component", "Status", "Findings"),
        h("tbody", page.map((r) => h("tr",
          h("td", rowLink(r.id), typeOf(r)),
          h("td", h("p.clamped", r.title && h("b", r.title, " "), prose(shorten(r.text, LONGEST_LISTED), String))),
          h("td.muted", r.component),
          h("td.muted", r.status),
          h("td", findingCount(r)))))),
    }),
  ];
}

const typeOf = (r) => r.type && r.type !== "requirement" && h("p.type", fieldName(r.type));
const rowLink = (id) => fill(idLink(id), { "data-row": true }, []);

function findingCount(requirement) {
  const all = findingsOf(requirement);
  const worst = all.filter((finding) => finding.state === all[0].state);
  return worst.length > 0 && state(worst[0].state, [number(worst.length), h("span.unseen", ` ${worst[0].state}`)]);
}

const requirementTable = (ids) =>
  paged(ids, (page) => h("table.relatives.stacks", h("tbody", page.map((id) => {
    const found = requirementById.get(id);
    return h("tr", h("td", rowLink(id), found && typeOf(found)), h("td", found && prose(summaryOf(found, 150), String)), h("td", found && findingCount(found)));
  }))), 10);
