// What people vouched for: the approvals of a requirement, and the verdicts on it.

const signoffsById = asMap(data.signoffs?.of);
const verdictsOf = (r) => signoffsById.get(r.id)?.verdicts ?? [];
const dayOf = (at) => h("time", { title: at }, /^\d{4}-\d\d-\d\d/.exec(at)?.[0] ?? at);
const verdictState = (name, lead = "") => state(name === "stale" ? "changed" : name, lead + name);

function approvalSection(r) {
  const { approvals = [], lacking = [], diff } = signoffsById.get(r.id) ?? {};
  const row = (x) => h("tr",
    h("td", x.current ? state("current", "current") : state("changed")),
    h("td", x.by, x.role && h("span.muted", ` as ${x.role}`), h("p.muted", dayOf(x.at))),
    h("td", prose(x.reason), h("p.muted", x.signature ?? "not committed")));
  return approvals.length + lacking.length > 0 && section("Approvals", approvals.length,
    lacking.length > 0 && h("p.gap", prose(`It still needs ${lacking.join(" and ")}.`)),
    approvals.length > 0 && [
      h("table.signoffs.stacks", tableHead("State", "By", "Reason"), h("tbody", approvals.map(row))),
      diff && diffFigure(diff, "Changed since"),
      h("p.note", data.signoffs.caveat),
    ]);
}

function verdictSection(r) {
  const row = (x) => h("tr",
    h("td", verdictState(x.state, `${x.method} `)),
    h("td", x.by, x.at && h("p.muted", dayOf(x.at))),
    h("td", x.reason && prose(x.reason), x.evidence?.map((path) => h("p.mono.muted", path)), x.changes.map((text) => h("p.reason", text))));
  return verdictsOf(r).length > 0 && section("Verification", verdictsOf(r).length,
    h("table.signoffs.stacks", tableHead("Verdict", "By", "Reason and evidence"), h("tbody", verdictsOf(r).map(row))));
}
