// Contracts and the calls that lack one, as a map and a table.

const partyNames = new Map();
const partyName = (key) => partyNames.get(key) ?? key;
const pairOf = (from, to) => JSON.stringify([from, to]);

// The first spelling of a name stands for all.
function party([key, name]) {
  if (!partyNames.has(key)) partyNames.set(key, name);
  return key;
}

// The gravest come first.
function allCalls() {
  data.contracts?.components.forEach(party);
  const call = (row, marks) => {
    const [from, to] = row.ends.map(party);
    return { ...row, from, to, pair: pairOf(from, to), marks };
  };
  const gravity = ({ marks }) => (marks.length ? GRAVITY.indexOf(marks[0].tone) : GRAVITY.length);
  return [
    ...(data.contracts?.rows ?? []).map((row) => call(row, marksOf(row.id))),
    ...(data.boundaries?.uncovered ?? []).map((row) => call(row, [{ kind: "uncovered", tone: "warning" }])),
  ].sort((a, b) => gravity(a) - gravity(b));
}

function contractsView(parameters) {
  const calls = allCalls();
  const connected = new Set(calls.flatMap((call) => [call.from, call.to]));
  const alone = [...partyNames].filter(([key]) => !connected.has(key)).map(([, name]) => name);
  const unmarked = [data.contracts, data.boundaries, data.freshness, data.changes].flatMap((part) => part?.notes ?? []);
  return [
    heading("Contracts", "Live contracts, and calls in the code that have none. Arrows run from caller to callee."),
    gaps("contracts", "boundaries", "maps", "freshness", "changes"),
    unmarked.length > 2
      ? fold("details.note", "unmarked", h("summary", `${counted(unmarked.length, "note")} on what the map cannot show`), h("div"), () => notes(unmarked))
      : notes(unmarked),
    data.contracts && listing({
      view: "contracts", parameters, noun: "call", items: calls,
      textOf: (call) => [call.id, partyName(call.from), partyName(call.to), call.signature, call.operation].join("\n"),
      facets: [
        { name: "component", label: "Component", valuesOf: (call) => distinct([call.from, call.to]), wordFor: partyName },
        { name: "caller", label: "Caller", valuesOf: (call) => [call.from], wordFor: (key) => `from ${partyName(key)}`, onlyByLink: true },
        { name: "callee", label: "Callee", valuesOf: (call) => [call.to], wordFor: (key) => `to ${partyName(key)}`, onlyByLink: true },
        { name: "fault", label: "Fault", valuesOf: (call) => distinct(call.marks.map((mark) => stateWord(mark.kind))) },
      ],
      above: (found, chosen) => contractMap(calls, found, chosen.component),
      draw: (page) => h("table.calls.stacks", tableHead("Contract", "Caller → callee", "Signature", "State"), h("tbody", page.map(callRow))),
    }),
    alone.length > 0 && h("p.note", `No known call leads to or from ${alone.join(", ")}.`),
  ];
}

function callRow(call) {
  const changes = changesById.get(call.id) ?? [];
  const freshness = freshnessById.get(call.id);
  // A review says nothing against a finding, so a tick never stands beside one.
  const showsReview = ["current", "never_reviewed"].includes(freshness) && !call.marks.length;
  const markLine = ({ finding, ...mark }) => h("div.mark", finding
    ? [h("a", { href: address("findings", { id: finding.id }) }, markLabel(mark)), " ", h("span.muted", prose(shorten(finding.message, 140), String))]
    : markLabel(mark));
  return h("tr",
    h("td", call.id ? rowLink(call.id) : h("span.muted", "none")),
    h("td", partyName(call.from), " → ", partyName(call.to)),
    h("td.mono", shorten(call.signature ?? call.operation ?? "", 160),
      call.sites?.map((site) => h("p.muted", site)), call.more > 0 && h("p.muted", `and ${number(call.more)} more`)),
    h("td",
      call.marks.map(markLine),
      changes.length > 0 && h("div.mark", h("a", { href: requirementAddress(call.id) }, counted(changes.length, "API change"))),
      requirementById.get(call.id)?.repository && h("p.mark.muted", `Its own checks run in ${requirementById.get(call.id).repository}.`),
      showsReview && state(freshness)));
}
